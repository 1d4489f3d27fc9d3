import type { Row, TableName } from '#shared-types/commands/tables.ts';
import type { RowsState } from './stored-records.ts';
import type { TabletDb } from './tablet-db.ts';
import { writeRows } from './write-rows.ts';

/** By id. Null for a row that must go. */
export type TableChanges = Map<string, Row | null>;

/**
 * Within a transaction, which must go on to raise the revision. `at` is undefined if it has cleared the rows.
 * True if rows were dropped, and so the generation must change too.
 */
export async function storeTable(
  db: TabletDb,
  table: TableName,
  changes: TableChanges,
  { at, revision }: { at: RowsState | undefined; revision: number },
): Promise<boolean> {
  const rows = [...changes.values()].filter((row) => row !== null);
  const goneIds = [...changes.keys()].filter((id) => changes.get(id) === null);
  if (!at || goneIds.length === 0 || (await db.confirmed.find(table, 'id', goneIds, at)).length === 0) {
    await writeRows(db, table, rows, { stored: at ? await db.confirmed.directory(table, at) : [], revision });
    return false;
  }
  const unchanged = (await db.confirmed.rows(table, 0, at)).filter(({ id }) => !changes.has(id));
  for (const store of [db.blocks, db.blockKeys])
    await store.where('[table+number]').between([table, 0], [table, Infinity]).delete();
  await writeRows(db, table, [...unchanged, ...rows], { stored: [], revision });
  return true;
}
