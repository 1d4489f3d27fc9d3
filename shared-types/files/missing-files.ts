import { clearItem, type StateNotice } from '../attention/state-items.ts';
import type { Row } from '../commands/tables.ts';
import type { CommandResult } from '../commands/transaction.ts';

/** The fields that name a file, in words, by table. */
const FILE_FIELDS = {
  batches: { coaFile: 'COA', qrFile: 'QR code image' },
  labReports: { coaFile: 'COA' },
  peptides: { imageFile: 'picture' },
  settings: { logoFile: 'logo' },
};
export type TableWithFiles = keyof typeof FILE_FIELDS;
export const TABLES_WITH_FILES = Object.keys(FILE_FIELDS) as TableWithFiles[];

/** The files that customers should be able to see, each with what it is. */
export function filesOf(table: TableWithFiles, row: Row | undefined): Map<string, string> {
  if (row?.deletedAt !== null || ('withdrawnAt' in row && row.withdrawnAt !== null)) return new Map();
  return new Map(
    Object.entries(FILE_FIELDS[table]).flatMap(([field, label]) => {
      const hash = Reflect.get(row, field) as string | null;
      return hash === null ? [] : [[hash, label]];
    }),
  );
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
  const [named, kept] = [new Set<string>(), new Set<string>()];
  for (const table of TABLES_WITH_FILES) {
    for (const row of written(table).values()) {
      for (const hash of filesOf(table, await before.get(table, row.id)).keys()) named.add(hash);
      for (const hash of filesOf(table, row).keys()) kept.add(hash);
    }
  }
  // A COA that gives way to a newer one is still the file of its own report.
  for (const { batchId } of written('labReports').values())
    for (const report of await tx.findBy('labReports', 'batchId', batchId))
      for (const hash of filesOf('labReports', report).keys()) kept.add(hash);
  for (const hash of [...written('storedFiles').keys(), ...[...named].filter((each) => !kept.has(each))])
    await clearItem(tx, hash, 'missing');
}
