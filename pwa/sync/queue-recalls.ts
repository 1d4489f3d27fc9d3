import type { Table } from 'dexie';
import type { Envelope } from '#shared-types/commands/command.ts';
import type { Recall } from '#shared-types/recalls/recall.ts';
import { newId } from '#shared-types/values/random.ts';
import type { Block } from './blocks/block.ts';
import type { OutboxEntry, TabletDb } from './tablet-db.ts';

/**
 * For recalls that no log can bring back, of which this tablet's rows may be the last copy. They go out only if the
 * server was restored. Call it within a transaction.
 */
export async function queueRecalls(storage: { table<Value>(name: string): Table<Value> }): Promise<void> {
  const outbox = storage.table<OutboxEntry>('outbox');
  const blocks = await storage
    .table<Block>('blocks')
    .where('[table+number]')
    .between(['recalls', 0], ['recalls', Infinity])
    .toArray();
  const envelopes = blocks.flatMap(({ rows }) =>
    rows.flatMap((json) => commandsOfRecall(JSON.parse(json) as Recall, newId())),
  );
  const firstSeq = Math.min(0, (await outbox.toCollection().first())?.seq ?? 0) - envelopes.length;
  await outbox.bulkPut(
    envelopes.map((envelope, index) => ({ seq: firstSeq + index, envelope, isResent: true })),
  );
}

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

export function commandsOfRecall(recall: Recall, commandId: string): Envelope[] {
  const { id, batchId, reason, publicNotice, recalledOn, createdAt, withdrawnAt } = recall;
  const input = { id, batchId, reason, publicNotice, recalledOn };
  const create = { id: commandId, name: 'recalls.create', at: createdAt, input };
  return withdrawnAt
    ? [create, { id: newId(), name: 'recalls.withdraw', at: withdrawnAt, input: { id } }]
    : [create];
}
