import type { Cell } from '../cells/cell.ts';
import { splitProductName } from '../cells/doses.ts';
import type { Findings } from '../findings.ts';
import { excerptOf, isFilled, type GridRow } from './grid.ts';

const UNIT =
  /^[([]?(mg|mcg|iu|ml|usd|eur|[$€£%-]|pcs|units?|vials?|each|count|text|date|[ymd]{1,4}([-/.][ymd]{1,4}){2})[)\]]?$/i;
const TOTAL = /^((grand |sub-?)?totals?|sum)( (peptides|batches|orders|items|vials|stock|value|rows))?:?$/i;
const FIGURE = /^[$€£]?\s?-?\d[\d.,\s]*(%|[$€£]| ?[a-z]+)?$/i;
const NOTE =
  /^(notes?:|source:|(exported|generated|printed|created) (on|by|at|from|\d)|page \d|end of |\*|# |[^\p{L}\p{N}]+$)/iu;

export function isUnitsRow(cells: Cell[]): boolean {
  return cells.filter(isFilled).every((cell) => UNIT.test(String(cell)));
}

/** Every skipped row is reported through this. */
export function reportSkipped({ number, cells }: GridRow, why: string, findings: Findings): void {
  findings.note({ row: number, message: `Skipped as ${why}: “${excerptOf(cells.find(isFilled) ?? '')}”.` });
}

/** The rows beneath the headings, less those that are no record or are not wanted, each of which is reported. */
export function dataRows(
  header: GridRow,
  below: GridRow[],
  unwanted: Set<number>,
  findings: Findings,
): GridRow[] {
  const width = header.cells.length;
  const lastData = below.findLastIndex((row) => !isTotal(row) && !isNote(row, header));
  const typeColumn = header.cells.indexOf('Type');
  function whySkipped(row: GridRow, index: number): string | undefined {
    if (unwanted.has(row.number)) return 'asked';
    if (isTotal(row)) return 'a total';
    if (index > lastData || isLabelledNote(row, header)) return 'a note';
    // WooCommerce lists such a product, and then each of its sizes.
    if (/^(variable|grouped)\b/.test(String(row.cells[typeColumn]))) return 'a group of products';
    return row.cells.every((cell, column) => cell === header.cells[column])
      ? 'the headings again'
      : undefined;
  }
  const rows = below.filter((row, index) => {
    const why = whySkipped(row, index);
    if (why) reportSkipped(row, why, findings);
    else if (row.isHidden)
      findings.noteOnce({
        row: row.number,
        message: 'This row is hidden in the sheet, and is read all the same.',
      });
    return !why;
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
  return isLabel(first) && rest.every((cell) => typeof cell !== 'string' || FIGURE.test(cell));
}

/** A lone code or name is a row with cells missing, and must be judged as one. */
function isNote({ cells }: GridRow, header: GridRow): boolean {
  const filled = cells.filter(isFilled);
  const [first] = filled;
  if (typeof first !== 'string' || splitProductName(first)) return false;
  if (filled.length === 1 && header.cells.length > 1)
    return NOTE.test(first) || /: |(\S+\s+){3}\S/.test(first.slice(0, 200));
  return cells.length < header.cells.length && /^\p{L}/u.test(first) && NOTE.test(first);
}

/** Among the data, only a row that says what it is counts as a note. */
function isLabelledNote(row: GridRow, header: GridRow): boolean {
  const first = row.cells.find(isFilled);
  return typeof first === 'string' && /^\p{L}/u.test(first) && NOTE.test(first) && isNote(row, header);
}
