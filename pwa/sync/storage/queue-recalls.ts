import type { Table } from 'dexie';
import type { Recall } from '#shared-types/recalls/recall.ts';
import { commandsOfRecall } from '#shared-types/recalls/repeat-recall.ts';
import type { Block } from './block.ts';
import type { OutboxEntry } from './stored-records.ts';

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
    rows.flatMap((json) => commandsOfRecall(JSON.parse(json) as Recall)),
  );
  const firstSeq = Math.min(0, (await outbox.toCollection().first())?.seq ?? 0) - envelopes.length;
  await outbox.bulkPut(
    envelopes.map((envelope, index) => ({ seq: firstSeq + index, envelope, isResent: true })),
  );
}
