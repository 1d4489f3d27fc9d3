import { startScanSession, type ScanState } from '../../scanner/scan-session.ts';
import { byId } from './by-id.ts';

/** Opens the scanner dialog, which closes at its first read. */
export function openScanner(onScan: (text: string) => void): void {
  const dialog = byId<HTMLDialogElement>('scanner');
  const photoInput = byId<HTMLInputElement>('scanner-photo');
  const session = startScanSession({
    video: byId('scanner-video'),
    isContinuous: false,
    onState: show,
    onScan(text) {
      dialog.close();
      onScan(text);
    },
  });
  dialog.onclose = session.stop;
  byId('scanner-retry').onclick = session.retry;
  byId('scanner-torch').onclick = session.toggleTorch;
  byId('scanner-use-photo').onclick = () => photoInput.click();
  photoInput.onchange = () => {
    const [file] = photoInput.files ?? [];
    if (file) session.readPhoto(file);
    photoInput.value = '';
  };
  dialog.showModal();
}

function show({ phase, error = '', isTorchOn, photoNote = '' }: ScanState): void {
  for (const part of document.querySelectorAll<HTMLElement>('[data-phases]'))
    part.hidden = !part.dataset.phases?.includes(phase);
  byId('scanner-error').textContent = error;
  Object.assign(byId('scanner-note'), { textContent: photoNote, hidden: photoNote === '' });
  byId('scanner-torch').hidden = isTorchOn === undefined;
  byId('scanner-torch').setAttribute('aria-pressed', String(isTorchOn === true));
}
