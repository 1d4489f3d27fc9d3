import type { Knex } from 'knex';
import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { numberKeyOf } from '#shared-types/orders/order.ts';

const KEYS: [table: string, column: string, source: string, keyOf: (text: string) => string][] = [
  ['codeClaims', 'codeKey', 'codeKey', codeKeyOf],
  ['inventoryItems', 'batchKey', 'batchNumber', codeKeyOf],
  ['orders', 'numberKey', 'orderNumber', numberKeyOf],
];

/** Release 1.0 left characters that cannot be seen in its keys. Its tablets pull every row afresh, so no version moves. */
export async function up(db: Knex): Promise<void> {
  for (const [table, column, source, keyOf] of KEYS) {
    const rows = await db(table)
      .whereRaw(`?? ~ '[^ -~]'`, [column])
      .select<{ id: string; text: string }[]>('id', { text: source });
    for (const { id, text } of rows) await db(table).where({ id }).update(column, keyOf(text));
  }
}
