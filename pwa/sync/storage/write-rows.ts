import type { Row, TableName } from '#shared-types/commands/tables.ts';
import {
  BLOCK_ROWS,
  keyFieldsOf,
  keyHashOf,
  keyOf,
  locate,
  type Block,
  type BlockId,
  type BlockKeys,
} from './block.ts';
import type { TabletDb } from './tablet-db.ts';

/** Few enough that storing them never freezes typing. */
const ROWS_AT_ONCE = 2000;

/** Within a transaction: puts each row in the slot that it has, or in a new one. `stored` is the table's directory. */
export async function writeRows(
  db: TabletDb,
  table: TableName,
  rows: Row[],
  { stored, revision }: { stored: readonly BlockKeys[]; revision: number },
): Promise<void> {
  const directory = [...stored];
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    const unplaced = new Map(rows.slice(start, start + ROWS_AT_ONCE).map((row) => [row.id, row]));
    const candidates = locate(directory, 'id', [...unplaced.keys()]);
    const numbers = new Set([...candidates.keys(), ...directory.slice(-1).map(({ number }) => number)]);
    const held = await db.blocks.bulkGet([...numbers].map((number): BlockId => [table, number]));
    const blocks = new Map((held as Block[]).map((block) => [block.number, block]));
    const written = new Map<Block, BlockKeys>();

    function put(block: Block, slot: number, row: Row): void {
      // A copy, because this tab's directory must not change unless the transaction commits.
      const hashes = written.get(block)?.hashes ?? structuredClone(directory[block.number]?.hashes ?? {});
      for (const field of keyFieldsOf(table)) (hashes[field] ??= [])[slot] = keyHashOf(keyOf(row, field));
      block.rows[slot] = JSON.stringify(row);
      block.revisions[slot] = revision;
      written.set(block, { table, number: block.number, revision, hashes });
      unplaced.delete(row.id);
    }

    for (const [number, slots] of candidates) {
      const block = blocks.get(number) as Block;
      for (const slot of slots) {
        const row = unplaced.get((JSON.parse(block.rows[slot] as string) as Row).id);
        if (row) put(block, slot, row);
      }
    }
    let last = blocks.get(directory.length - 1);
    for (const row of unplaced.values()) {
      if (!last || last.rows.length >= BLOCK_ROWS)
        last = { table, number: last ? last.number + 1 : 0, rows: [], revisions: [] };
      put(last, last.rows.length, row);
    }

    for (const keys of written.values()) directory[keys.number] = keys;
    await Promise.all([db.blocks.bulkPut([...written.keys()]), db.blockKeys.bulkPut([...written.values()])]);
  }
}
