import { reassertRecall } from '#shared-types/recalls/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import type { OutboxEntry, TabletDb } from './tablet-db.ts';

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

/**
 * Queues every recall that the tablet holds, then its journal, ahead of the outbox, and resets the cursor.
 * The old rows stay on show until the next pull replaces them whole.
 */
export function recoverFromFork(db: TabletDb, fork: Forked, now: Date): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    const { revision, isReady } = await db.readMeta();
    // A first sync moves the revision with every page, and is no worse for starting again.
    if (revision !== fork.revision && isReady) return;
    if (fork.replay) {
      const recalls = await db.confirmed.rows('recalls');
      // Below zero, so that they go first and never enter the journal: the next fork makes its own.
      const firstSeq = Math.min(0, (await db.outbox.toCollection().first())?.seq ?? 0) - recalls.length;
      const reassertions = recalls.map((recall, index) => ({
        seq: firstSeq + index,
        envelope: { id: newId(), name: reassertRecall.name, at: now.toISOString(), input: { recall } },
      }));
      const resent = [...reassertions, ...(await db.journal.toArray())];
      await db.outbox.bulkPut(
        resent.map(({ seq, envelope }): OutboxEntry => ({ seq, envelope, isResent: true })),
      );
    }
    await db.journal.clear();
    await db.uploads.where({ state: 'stored' }).modify({ state: 'waiting' });
    await db.updateMeta(() => ({ revision: revision + 1, cursor: null, receiptsAfter: 0 }));
  });
}
