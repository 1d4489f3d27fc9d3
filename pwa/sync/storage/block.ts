import { LOOKUPS, type LookupField, type Row, type TableName } from '#shared-types/commands/tables.ts';
import { hashOf } from '#shared-types/values/hash.ts';

/* IndexedDB charges by the record, so confirmed rows are stored many to one. A row keeps its slot, since a delete is a
   tombstone. Only a packer's tablet drops rows, and it then stores their table anew. All of this file is the stored format. */

/** With rows of up to 500 bytes a block stays under 64 kB, above which Chromium gives a record a file of its own. */
export const BLOCK_ROWS = 128;

export type BlockId = [table: TableName, number: number];

export interface Block {
  table: TableName;
  number: number;
  /** As JSON, so that reading or replacing one costs nothing for the others. */
  rows: string[];
  /** For each row, the revision that last wrote it. */
  revisions: number[];
}

/** What screens load a part of a large table by, besides what commands look rows up by. */
const SCREEN_KEYS = {
  orders: ['slipToken', 'storeStatus'],
  allocations: ['batchId', 'packedOn'],
} as const;
type ScreenKeys = typeof SCREEN_KEYS;

export type KeyField<Table extends TableName = TableName> =
  'id' | LookupField<Table> | ScreenKeys[Table & keyof ScreenKeys][number];

/** What a block holds, small enough to keep in memory for a whole table. It stands in for IndexedDB's indexes. */
export interface BlockKeys {
  table: TableName;
  number: number;
  /** The revision that last wrote the block. */
  revision: number;
  /** For each row, the hash of each key. */
  hashes: Partial<Record<KeyField, number[]>>;
}

export function keyFieldsOf(table: TableName): KeyField[] {
  const more: Partial<Record<TableName, readonly KeyField[]>> = SCREEN_KEYS;
  return ['id', ...LOOKUPS[table], ...(more[table] ?? [])];
}

/** `storeStatus` is empty for an order that was entered by hand, and for a tombstone. */
export function keyOf(row: Row, field: KeyField): string {
  if (field !== 'storeStatus') return String(Reflect.get(row, field));
  return (row.deletedAt === null && (row as Row<'orders'>).store?.status) || '';
}

/** Cut to 30 bits, so that an array of them holds small integers. Different keys can share one. */
export function keyHashOf(key: string): number {
  return hashOf(key) >>> 2;
}

/** The slots that may hold one of these keys, by block number. */
export function locate(
  directory: readonly BlockKeys[],
  field: KeyField,
  keys: string[],
): Map<number, number[]> {
  const wanted = new Set(keys.map(keyHashOf));
  // Most searches are for one key, and comparing is many times quicker than asking a set.
  const [only] = wanted.size === 1 ? wanted : [];
  const slotsByBlock = new Map<number, number[]>();
  for (const { number, hashes } of directory) {
    const column = hashes[field] ?? [];
    if (only !== undefined && !column.includes(only)) continue;
    const slots: number[] = [];
    for (let slot = 0; slot < column.length; slot++) if (wanted.has(column[slot] as number)) slots.push(slot);
    if (slots.length > 0) slotsByBlock.set(number, slots);
  }
  return slotsByBlock;
}
