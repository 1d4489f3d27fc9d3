import { Refusal } from '#shared-types/commands/refusal.ts';
import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { withoutInvisibles } from '#shared-types/values/invisible-characters.ts';
import type { Cell } from '../cells/cell.ts';
import { beyondLimit, checkFilledRows } from '../limits/beyond-limit.ts';

export const NOT_A_SPREADSHEET =
  'This is not a CSV, TSV or .xlsx file. Save it as one of those and try again.';

export interface GridRow {
  /** As a spreadsheet shows it. */
  number: number;
  cells: Cell[];
  isHidden?: boolean;
  /** Its cells that are merged with the one above, and so repeat it. */
  mergedColumns?: number[];
}

/** The rows of a file that hold anything, before any is given a meaning. */
export interface Grid {
  rows: GridRow[];
  /** What parts the cells of a text file. */
  separator?: string;
}

/** How well a row would do as the headings. */
export type ScoreAsHeader = (cells: Cell[]) => number;

export function isFilled(cell: Cell): boolean {
  return cell !== '';
}

/** The start of what a cell shows, for a message. */
export function excerptOf(cell: Cell): string {
  return String(cell).slice(0, 60).toWellFormed();
}

export function unreadable(message: string): Refusal {
  return new Refusal('invalid', message, 'file');
}

export type AddRow = (rows: GridRow[], row: GridRow) => void;

/** One to a file. It adds a row to a sheet unless it is empty, and stops a file that is plainly beyond the limits. */
export function rowAdder(): AddRow {
  let cellCount = 0;
  return (rows, row) => {
    const cells = row.cells.map(trimmed);
    const width = cells.findLastIndex(isFilled) + 1;
    if (width === 0) return;
    if (width > IMPORT_LIMITS.columns) throw beyondLimit('columns');
    if (cells.some((cell) => typeof cell === 'string' && cell.length > IMPORT_LIMITS.cellCharacters))
      throw beyondLimit('cellCharacters', row.number);
    if ((cellCount += cells.length) > IMPORT_LIMITS.cells) throw beyondLimit('cells');
    checkFilledRows(rows.push({ ...row, cells }));
  };
}

function trimmed(cell: Cell): Cell {
  return typeof cell === 'string' ? cell && withoutInvisibles(cell) && cell.trim() : cell;
}
