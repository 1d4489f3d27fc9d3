import type { Envelope } from '#shared-types/commands/command.ts';
import type { Recall } from '#shared-types/recalls/recall.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/**
 * A recall must not wait for the end of a long pull, and the confirmed rows change only then. So it is queued as if it
 * were made here: it shows at once, outlives a restore, and changes nothing on a server that has it. True if any was new.
 */
export async function queueRecallsAhead(db: TabletDb, commands: Envelope[]): Promise<boolean> {
  if (commands.length === 0) return false;
  return db.transaction('rw', db.tables, async () => {
    const meta = await db.readMeta();
    const batchIds = commands.map((command) => recallIn(command).batchId);
    const [held, batches, queued] = await Promise.all([
      db.confirmed.rows('recalls', 0, meta),
      db.confirmed.find('batches', 'id', batchIds, meta),
      db.outbox.filter(({ envelope }) => envelope.name === 'recalls.create').toArray(),
    ]);
    const known = [...held, ...queued.map(({ envelope }) => recallIn(envelope))];
    const envelopes = commands.filter((command) => {
      const recall = recallIn(command);
      return batches.some(({ id }) => id === recall.batchId) && !known.some(({ id }) => id === recall.id);
    });
    await db.outbox.bulkAdd(envelopes.map((envelope) => ({ envelope })));
    return envelopes.length > 0;
  });
}

function recallIn({ input }: Envelope): Pick<Recall, 'id' | 'batchId'> {
  return input as Recall;
}
