import type { Findings } from '../findings.ts';
import { isFilled, type Cell, type GridRow } from './grid.ts';

const UNIT =
  /^[([]?(mg|mcg|iu|ml|usd|eur|[$€£%-]|pcs|units?|vials?|each|count|text|date|[ymd]{1,4}([-/.][ymd]{1,4}){2})[)\]]?$/i;
const TOTAL = /^((grand |sub-?)?totals?|sum)( (peptides|batches|orders|items|vials|stock|value|rows))?:?$/i;
const FIGURE = /^[$€£]?\s?-?\d[\d.,\s]*(%|[$€£]| ?[a-z]+)?$/i;
const NOTE =
  /^(notes?:|source:|(exported|generated|printed|created) (on|by|at|from|\d)|page \d|end of |\*|# |[^\p{L}\p{N}]+$)/iu;

export function isUnitsRow(cells: Cell[]): boolean {
  return cells.filter(isFilled).every((cell) => UNIT.test(String(cell)));
}

/** The rows beneath the headings, less totals, repeated headings and closing notes, each of which is reported. */
export function dataRows(header: GridRow, below: GridRow[], findings: Findings): GridRow[] {
  const width = header.cells.length;
  const lastData = below.findLastIndex((row) => !isTotal(row) && !isNote(row, header));
  const rows = below.filter((row, index) => {
    const isHeader = row.cells.every((cell, column) => cell === header.cells[column]);
    const what = isTotal(row) ? 'a total' : index > lastData ? 'a note' : isHeader && 'the headings again';
    if (what) {
      const start = String(row.cells.find(isFilled)).slice(0, 60);
      findings.note({ row: row.number, message: `Skipped as ${what}: “${start}”.` });
    }
    return !what;
  });

  // An unquoted separator shifts every later cell. Rows that all end in a spare one have not shifted.
  const allowed = rows.reduce((least, { cells }) => Math.min(least, Math.max(width, cells.length)), Infinity);
  return rows.filter(({ number, cells }) => {
    if (cells.length <= allowed && cells.findLastIndex(isFilled) < width) return true;
    findings.problem({
      row: number,
      message: `This row has ${cells.length} cells, and the headings have ${width}. Put quotes around any value that holds the separator.`,
    });
    return false;
  });
}

function isTotal({ cells }: GridRow): boolean {
  const isLabel = (cell: Cell): boolean => typeof cell === 'string' && TOTAL.test(cell);
  if (!cells.some(isLabel)) return false;
  const [first = '', ...rest] = cells.filter(isFilled);
  return isLabel(first) && rest.every((cell) => FIGURE.test(String(cell)));
}

/** A lone code or name is a row with cells missing, and must be judged as one. */
function isNote({ cells }: GridRow, header: GridRow): boolean {
  const filled = cells.filter(isFilled);
  const first = String(filled[0]);
  if (filled.length === 1 && header.cells.length > 1)
    return NOTE.test(first) || /: |(\S+\s+){3}\S/.test(first.slice(0, 200));
  return cells.length < header.cells.length && /^\p{L}/u.test(first) && NOTE.test(first);
}
