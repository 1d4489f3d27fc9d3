import { clearItem } from '../attention/state-items.ts';
import { productName } from '../peptides/peptide.ts';
import { isLive } from './row-source.ts';
import type { Row, TableName } from './tables.ts';
import type { CommandTransaction, RecordTable } from './transaction.ts';

export function deleteRow<Table extends TableName>(
  tx: CommandTransaction,
  table: Table,
  row: Row<Table>,
): void {
  if (isLive(row)) tx.put(table, { ...row, deletedAt: tx.at });
}

/**
 * Brings a deleted record back, with its peptide. `cause` is given when work reached the record after it was
 * deleted, and nobody asked for it back: that goes under the bell.
 */
export async function restoreRow<Table extends RecordTable>(
  tx: CommandTransaction,
  table: Table,
  row: Row<Table>,
  cause?: { title: string; because: string },
): Promise<Row<Table>> {
  if (isLive(row)) return row;
  const restored = { ...row, deletedAt: null };
  tx.put(table, restored);
  await clearItem(tx, row.id, 'deleted');
  if (cause) {
    const message = `${cause.title} had been deleted. It is back, because ${cause.because}.`;
    tx.flag({ kind: 'restored', table, rowId: row.id, message });
  }
  const peptide = 'peptideId' in row ? await tx.get('peptides', row.peptideId as string) : undefined;
  if (peptide) await restorePeptideIfDeleted(tx, peptide);
  return restored;
}

/** A live batch or stock item needs a live peptide. */
export async function restorePeptideIfDeleted(
  tx: CommandTransaction,
  peptide: Row<'peptides'>,
): Promise<void> {
  const cause = { title: productName(peptide), because: 'a batch or stock of it was recorded' };
  await restoreRow(tx, 'peptides', peptide, cause);
}
