import { useEffect } from 'react';
import { useNavigate } from 'react-router-dom';
import { Signal } from '../../data/tablet-context.ts';
import { useIsOwner } from '../../data/use-person.ts';

const PATH = '/batches/certificates';

/** Files that were dropped on the app, until the screen for lab reports takes them. */
export const droppedFiles = new Signal<File[]>([]);

/** Takes certificates that an owner drops on any screen to the one that reads them. */
export function CertificateDrop(): null {
  const navigate = useNavigate();
  const isOwner = useIsOwner();
  useEffect(() => {
    const isOurs = ({ dataTransfer, target }: DragEvent): boolean =>
      dataTransfer?.types.includes('Files') === true &&
      !(target instanceof HTMLInputElement && target.type === 'file');
    // Left alone, the browser would open the file in place of the app.
    function allow(event: DragEvent): void {
      if (isOurs(event)) event.preventDefault();
    }
    function take(event: DragEvent): void {
      if (!isOurs(event) || event.defaultPrevented) return;
      event.preventDefault();
      if (!isOwner) return;
      const files = [...(event.dataTransfer?.files ?? [])];
      const isThere = location.pathname === PATH;
      if (!isThere && !files.some(({ type }) => /^(application\/pdf|image\/)/.test(type))) return;
      droppedFiles.set(files);
      if (!isThere) void navigate(PATH);
    }
    addEventListener('dragover', allow);
    addEventListener('drop', take);
    return () => {
      removeEventListener('dragover', allow);
      removeEventListener('drop', take);
    };
  }, [isOwner, navigate]);
  return null;
}
