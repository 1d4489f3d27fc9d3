import type { Recall } from '#shared-types/recalls/recall.ts';
import { newId } from '#shared-types/values/random.ts';
import { commandsOfRecall } from './storage/queue-recalls.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/**
 * A recall must not wait for the end of a long pull, and the confirmed rows change only then. So it is queued as if it
 * were made here: it shows at once, outlives a restore, and changes nothing on a server that has it. True if any was new.
 */
export async function queueRecallsAhead(db: TabletDb, recalls: Recall[]): Promise<boolean> {
  if (recalls.length === 0) return false;
  return db.transaction('rw', db.tables, async () => {
    const meta = await db.readMeta();
    const batchIds = recalls.map(({ batchId }) => batchId);
    const [held, batches, queued] = await Promise.all([
      db.confirmed.rows('recalls', 0, meta),
      db.confirmed.find('batches', 'id', batchIds, meta),
      db.outbox.filter(({ envelope }) => envelope.name === 'recalls.create').toArray(),
    ]);
    const known = [...held, ...queued.map(({ envelope }) => envelope.input as Recall)];
    const fresh = recalls.filter(
      (recall) =>
        batches.some(({ id }) => id === recall.batchId) && !known.some(({ id }) => id === recall.id),
    );
    const envelopes = fresh.flatMap((recall) => commandsOfRecall(recall, newId()));
    await db.outbox.bulkAdd(envelopes.map((envelope) => ({ envelope })));
    return envelopes.length > 0;
  });
}
