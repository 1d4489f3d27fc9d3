import { clearItem } from '../attention/standing-items.ts';
import { productName } from '../peptides/peptide.ts';
import { isLive } from './row-source.ts';
import type { CommandStore, RecordTable } from './store.ts';
import type { Row, TableName } from './tables.ts';

export function deleteRow<Table extends TableName>(store: CommandStore, table: Table, row: Row<Table>): void {
  if (isLive(row)) store.put(table, { ...row, deletedAt: store.at });
}

/**
 * Brings a deleted record back, with its peptide. `cause` is given when work reached the record after it was
 * deleted, and nobody asked for it back: that goes under the bell.
 */
export async function restoreRow<Table extends RecordTable>(
  store: CommandStore,
  table: Table,
  row: Row<Table>,
  cause?: { title: string; because: string },
): Promise<Row<Table>> {
  if (isLive(row)) return row;
  const restored = { ...row, deletedAt: null };
  store.put(table, restored);
  await clearItem(store, row.id, 'deleted');
  if (cause) {
    const message = `${cause.title} had been deleted. It is back, because ${cause.because}.`;
    store.flag({ kind: 'restored', table, rowId: row.id, message });
  }
  const peptide = 'peptideId' in row ? await store.get('peptides', row.peptideId as string) : undefined;
  if (peptide) await keepPeptideAlive(store, peptide);
  return restored;
}

/** A live batch or stock item needs a live peptide. */
export async function keepPeptideAlive(store: CommandStore, peptide: Row<'peptides'>): Promise<void> {
  const cause = { title: productName(peptide), because: 'a batch or stock of it was recorded' };
  await restoreRow(store, 'peptides', peptide, cause);
}
