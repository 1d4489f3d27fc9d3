import { exportUnsentWork, importUnsentWork, readUnsentWork, type UnsentWork } from '../sync/unsent-work.ts';
import { useLocalState, useTablet } from './tablet-context.ts';

export { readUnsentWork, type UnsentWork };

export interface UnsentWorkHandle {
  commandCount: number;
  fileCount: number;
  toFile(): Promise<File>;
  /** False if this tablet already held all of it. */
  load(work: UnsentWork): Promise<boolean>;
}

/** Carries work from a tablet that cannot sync to one that can. It needs no session. */
export function useUnsentWork(): UnsentWorkHandle {
  const tablet = useTablet();
  const { meta, outbox, uploads } = useLocalState();
  return {
    commandCount: outbox.filter(({ isResent }) => !isResent).length,
    fileCount: uploads.length,
    async toFile() {
      const name = `Unsent work from ${meta.device?.name ?? 'a tablet'}.json`;
      return new File([await exportUnsentWork(tablet.db)], name, { type: 'application/json' });
    },
    async load(work) {
      const added = await importUnsentWork(tablet.db, work);
      await tablet.view.refresh();
      tablet.requestSync();
      return added.commands + added.files > 0;
    },
  };
}
