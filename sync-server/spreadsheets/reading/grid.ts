import { Refusal } from '#shared-types/commands/refusal.ts';
import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { beyondLimit, checkFilledRows } from '../limits/beyond-limit.ts';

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

export function isFilled(cell: Cell): boolean {
  return cell !== '';
}

export function unreadable(message: string): Refusal {
  return new Refusal('invalid', message, 'file');
}

/** One to a file. It adds a row to a sheet unless it is empty, and stops a file that is plainly beyond the limits. */
export function rowAdder(): (rows: GridRow[], number: number, cells: Cell[]) => void {
  let cellCount = 0;
  return (rows, number, cells) => {
    const trimmed = cells.map((cell) => (typeof cell === 'string' ? cell.trim() : cell));
    const width = trimmed.findLastIndex(isFilled) + 1;
    if (width === 0) return;
    if (width > IMPORT_LIMITS.columns) throw beyondLimit('columns');
    if (trimmed.some((cell) => typeof cell === 'string' && cell.length > IMPORT_LIMITS.cellCharacters))
      throw beyondLimit('cellCharacters', number);
    if ((cellCount += trimmed.length) > IMPORT_LIMITS.cells) throw beyondLimit('cells');
    checkFilledRows(rows.push({ number, cells: trimmed }));
  };
}
