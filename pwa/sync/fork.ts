import { queueRecalls } from './storage/queue-recalls.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/** The server does not know the tablet's cursor: it has been restored from a backup. */
export class Forked extends Error {
  /** False after a restore that was made to undo a mistake. */
  readonly replay: boolean;
  /** The tablet's revision when it sent that cursor. */
  readonly revision: number;

  constructor(replay: boolean, revision: number) {
    super('The server was restored from a backup');
    this.replay = replay;
    this.revision = revision;
  }
}

/** Once the logs are handed back: resets the cursor. The old rows stay on show until the next pull replaces them whole. */
export function recoverFromFork(db: TabletDb, fork: Forked): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    const { revision, isReady } = await db.readMeta();
    // A first sync changes the revision with every page, and can safely start again.
    if (revision !== fork.revision && isReady) return;
    if (!fork.replay) await dropConfirmedWork(db);
    await db.updateMeta(() => ({ revision: revision + 1, cursor: null, receiptsAfter: 0 }));
  });
}

/** Makes a tablet follow a rebuilt server that has less than it does. Only its recalls, and packers' work, are sent again. */
export function followRebuiltServer(db: TabletDb): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    await queueRecalls(db);
    await db.updateMeta(({ revision }) => ({
      revision: revision + 1,
      cursor: null,
      receiptsAfter: 0,
      stoppedBy: null,
    }));
  });
}

/** Within a transaction on every table, which must go on to raise the revision. Unsent work stays. */
export async function dropConfirmedWork(db: TabletDb): Promise<void> {
  await Promise.all([db.log.clear(), db.sent.clear()]);
  await db.outbox.filter(({ isResent = false }) => isResent).delete();
  await db.updateMeta(() => ({ logs: [], lastLoadedIds: [] }));
}
