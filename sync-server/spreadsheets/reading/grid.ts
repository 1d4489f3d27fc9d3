import { Refusal } from '#shared-types/commands/refusal.ts';
import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { HttpError } from '../../http/errors.ts';

/** Only a workbook's cells can be numbers, and those need no guess about their decimal mark. */
export type Cell = string | number;

export interface GridRow {
  /** As a spreadsheet shows it. */
  number: number;
  cells: Cell[];
}

/** The rows of a file that hold anything, before any is given a meaning. */
export interface Grid {
  rows: GridRow[];
  /** What parts the cells of a text file. */
  separator?: string;
}

/** How far down the headings may be. */
export const HEADER_SEARCH_ROWS = 50;

export function isFilled(cell: Cell): boolean {
  return cell !== '';
}

export function unreadable(message: string): Refusal {
  return new Refusal('invalid', message, 'file');
}

export function beyondLimit(limit: 'rows' | 'columns' | 'cells'): HttpError {
  const most = `${formatCount(IMPORT_LIMITS[limit])} ${limit}`;
  const remedy = limit === 'columns' ? 'Remove those that are not needed.' : 'Split it into smaller files.';
  return new HttpError(413, 'too_large', `The file must have at most ${most}. ${remedy}`, 'file');
}

/** Adds a row unless it is empty, and stops a file that is plainly beyond the limits. */
export function addRow(rows: GridRow[], number: number, cells: Cell[]): void {
  const trimmed = cells.map((cell) => (typeof cell === 'string' ? cell.trim() : cell));
  const width = trimmed.findLastIndex(isFilled) + 1;
  if (width === 0) return;
  if (width > IMPORT_LIMITS.columns) throw beyondLimit('columns');
  if (rows.push({ number, cells: trimmed }) > IMPORT_LIMITS.rows + HEADER_SEARCH_ROWS)
    throw beyondLimit('rows');
}
