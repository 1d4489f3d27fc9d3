import type { Transaction } from 'dexie';
import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import type { Envelope } from '#shared-types/commands/command.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import { numberKeyOf } from '#shared-types/orders/order.ts';
import { contentsOfOne } from '#shared-types/product-matching/link-product.ts';
import type { Recall } from '#shared-types/recalls/recall.ts';
import { commandsOfRecall } from '#shared-types/recalls/repeat-recall.ts';
import { newId } from '#shared-types/values/random.ts';
import { keyFieldsOf, keyHashOf, keyOf, type Block, type BlockKeys } from './block.ts';
import { queueRecalls } from './queue-recalls.ts';
import type { Meta, OutboxEntry } from './stored-records.ts';

type Fields = Record<string, unknown>;

/** With no stamps, work done on these rows counts as crossed. The next pull replaces them. */
const ROW_UPGRADES: Partial<Record<TableName, (row: Fields) => Fields>> = {
  productLinks: ({ peptideId, ...row }) => ({
    ...row,
    title: '',
    contents: contentsOfOne(peptideId as string | null),
    stamps: {},
  }),
  batches: (row) => ({ ...row, stamps: {}, unreturnedQuantity: 0 }),
  codeClaims: (row) => ({ ...row, codeKey: codeKeyOf(String(row.codeKey)) }),
  inventoryItems: (row) => ({ ...row, batchKey: codeKeyOf(String(row.batchNumber)) }),
  orders: (row) => ({
    ...row,
    numberKey: numberKeyOf(String(row.orderNumber)),
    stamps: {},
    clash: null,
    packedFor: null,
    staffNote: '',
  }),
  allocations: (row) => ({ ...row, isRecordDeleted: row.isUnreturned }),
  // Only the server knows whether the zone was chosen.
  settings: (row) => ({ ...row, timeZoneSource: 'chosen' }),
  attentionItems: ({ fix, ...row }) => ({ ...row, fixes: fix ? [fix] : [], facts: null, groupId: null }),
};

export async function upgradeFromFormat1(transaction: Transaction): Promise<void> {
  await moveJournalToOutbox(transaction);
  // No log holds the recalls of release 1.0.
  await queueRecalls(transaction);
  for (const [table, upgrade] of Object.entries(ROW_UPGRADES)) await upgradeRows(transaction, table, upgrade);
  // Other tabs must read the rows and the outbox afresh.
  await transaction
    .table<Meta>('meta')
    .toCollection()
    .modify((meta) => void Object.assign(meta, { revision: meta.revision + 1, generation: newId() }));
}

/** The journal's commands keep their places, ahead of the unsent ones. They go out only if the server was restored. */
async function moveJournalToOutbox(transaction: Transaction): Promise<void> {
  const [journal, outbox] = [
    transaction.table<OutboxEntry>('journal'),
    transaction.table<OutboxEntry>('outbox'),
  ];
  const confirmed = (await journal.toArray()).map(({ seq, envelope }) => ({ seq, envelope, isResent: true }));
  await outbox.bulkPut(
    [...confirmed, ...(await outbox.toArray())].flatMap((entry) =>
      // A command that is upgraded into two keeps its position in the queue.
      upgradeEnvelope(entry.envelope).map((envelope, index) => ({
        ...entry,
        envelope,
        seq: entry.seq + index / 2,
      })),
    ),
  );
  await journal.clear();
}

async function upgradeRows(
  transaction: Transaction,
  table: string,
  upgrade: (row: Fields) => Fields,
): Promise<void> {
  const [blocks, blockKeys] = [transaction.table<Block>('blocks'), transaction.table<BlockKeys>('blockKeys')];
  for (const keys of await blockKeys
    .where('[table+number]')
    .between([table, 0], [table, Infinity])
    .toArray()) {
    const block = (await blocks.get([table, keys.number])) as Block;
    const rows = block.rows.map((json) => upgrade(JSON.parse(json) as Fields));
    await blocks.put({ ...block, rows: rows.map((row) => JSON.stringify(row)) });
    const hashes = keyFieldsOf(keys.table).map(
      (field) => [field, rows.map((row) => keyHashOf(keyOf(row as Row, field)))] as const,
    );
    await blockKeys.put({ ...keys, hashes: Object.fromEntries(hashes) });
  }
}

/** Release 1.0 handed back a whole recall in one command. It becomes the recall, and its withdrawal if it had one. */
export function upgradeEnvelope(envelope: Envelope): Envelope[] {
  return envelope.name === 'recalls.reassert'
    ? commandsOfRecall((envelope.input as { recall: Recall }).recall, envelope.id)
    : [envelope];
}
