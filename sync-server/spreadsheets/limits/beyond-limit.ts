import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { HttpError } from '../../http/errors.ts';

/** How far down the headings may be. */
export const HEADER_SEARCH_ROWS = 50;

const SPLIT = 'Split it into smaller files.';
const STRAYS = 'Delete any stray cells far from the data, or split it.';
const AS_CSV = 'Save the sheet as CSV, or split it.';

const MESSAGES = {
  rows: (most) => `The file must have at most ${most} rows. ${SPLIT}`,
  columns: (most) => `The file must have at most ${most} columns. Remove those that are not needed.`,
  spannedRows: (most) =>
    `The file must span at most ${most} rows, counting empty ones and every sheet. ${STRAYS}`,
  cells: (most) => `The file must span at most ${most} cells, counting empty ones and every sheet. ${STRAYS}`,
  sheets: (most) => `The file must have at most ${most} sheets. ${AS_CSV}`,
  cellCharacters: (most) => `A cell must have at most ${most} characters.`,
  rowMegabytes: (most) =>
    `A row must be at most ${most}MB, in at most ${IMPORT_LIMITS.columns} columns. Check that each ends with a line break, and closes its quotation marks.`,
  unpackedMegabytes: (most) => `An .xlsx file must unpack to at most ${most}MB. ${AS_CSV}`,
  workbookMemoryMegabytes: (most) =>
    `An .xlsx file must fit in the server's memory, and take at most ${most}MB of it to read. ${AS_CSV}`,
} satisfies Partial<Record<keyof typeof IMPORT_LIMITS, (most: string) => string>>;

export function beyondLimit(limit: keyof typeof MESSAGES, row?: number): HttpError {
  const message = MESSAGES[limit](formatCount(IMPORT_LIMITS[limit]));
  return new HttpError(413, 'too_large', row === undefined ? message : `Row ${row}: ${message}`, 'file');
}

/** Stops a sheet that is plainly too long, before it is known which of its rows are titles and headings. */
export function checkFilledRows(count: number): void {
  if (count > IMPORT_LIMITS.rows + HEADER_SEARCH_ROWS) throw beyondLimit('rows');
}
