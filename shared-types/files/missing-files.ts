import { clearItem, type StateNotice } from '../attention/state-items.ts';
import type { Row } from '../commands/tables.ts';
import type { CommandResult } from '../commands/transaction.ts';

/** The fields that name a file, in words, by table. */
export const FILE_FIELDS = {
  batches: { coaFile: 'COA', qrFile: 'QR code image' },
  peptides: { imageFile: 'picture' },
  settings: { logoFile: 'logo' },
};
export type TableWithFiles = keyof typeof FILE_FIELDS;
export const TABLES_WITH_FILES = Object.keys(FILE_FIELDS) as TableWithFiles[];

function filesOf(table: TableWithFiles, row: Row | undefined): string[] {
  if (row?.deletedAt !== null) return [];
  return Object.keys(FILE_FIELDS[table]).flatMap((field) => (Reflect.get(row, field) as string | null) ?? []);
}

/** Its id follows from the file, so that the file's return finds it. */
export function missingFileNotice(hash: string, description: string): StateNotice {
  return {
    kind: 'not-restored',
    rowId: hash,
    standsFor: 'missing',
    facts: hash,
    message: `${description} did not come back after the restore, and customers cannot see it. If it was added on a tablet, sign that tablet in. Otherwise attach it again.`,
  };
}

/** Clears the item about a missing file once it has arrived, or its record has another. */
export async function reviewMissingFiles({ tx, before, written }: CommandResult): Promise<void> {
  const settled = [...written('storedFiles').keys()];
  for (const table of TABLES_WITH_FILES) {
    for (const row of written(table).values()) {
      const kept = filesOf(table, row);
      settled.push(...filesOf(table, await before.get(table, row.id)).filter((hash) => !kept.includes(hash)));
    }
  }
  for (const hash of settled) await clearItem(tx, hash, 'missing');
}
