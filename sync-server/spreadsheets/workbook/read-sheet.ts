import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { FormattedNumber, showAs, UncalculatedFormula, type Cell } from '../cells/cell.ts';
import { beyondLimit } from '../limits/beyond-limit.ts';
import type { WorkbookMeter } from '../limits/workbook-meter.ts';
import { isFilled, type AddRow, type GridRow } from '../reading/grid.ts';
import { addressOf, positionOf } from './addresses.ts';
import { fillMergedCells } from './merged-cells.ts';
import { isSet, readXml, type Attributes } from './read-xml.ts';
import { RichText, unescaped } from './rich-text.ts';
import type { WorkbookParts } from './workbook-parts.ts';

const DAYS_FROM_1900_TO_1904 = 1462;

/** A cell as the sheet writes it. */
interface WrittenCell {
  attributes: Attributes;
  value?: string;
  hasFormula?: boolean;
}

export async function readSheet(
  xml: Uint8Array,
  parts: WorkbookParts,
  meter: WorkbookMeter,
  addRow: AddRow,
): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  const mergedRanges: string[] = [];
  const inlineText = new RichText();
  let row = { number: 0, isHidden: false, cells: [] as Cell[] };
  let written: WrittenCell = { attributes: {} };
  let [column, width] = [-1, 0];

  function takeCell(): void {
    const cell = cellOf(written, parts) ?? new UncalculatedFormula(addressOf(row.number, column));
    if (!isFilled(cell)) return;
    if (column >= IMPORT_LIMITS.columns) throw beyondLimit('columns');
    const length = typeof cell === 'string' ? cell.length : 1;
    meter.show(length);
    if (written.attributes.t !== 's') meter.holdValue(length);
    row.cells[column] = cell;
  }

  function takeRow(): void {
    if (row.cells.length === 0) return;
    meter.holdRow(row.cells.length);
    width = Math.max(width, row.cells.length);
    addRow(rows, { ...row, cells: Array.from(row.cells, (cell: Cell | undefined) => cell ?? '') });
  }

  await readXml(xml, {
    row: () => row.number,
    open(tag, attributesOf) {
      if (tag === 'c') {
        written = { attributes: attributesOf() };
        column = positionOf(written.attributes.r)?.column ?? column + 1;
      } else if (tag === 'row') {
        const { r, hidden } = attributesOf();
        row = { number: Number(r) || row.number + 1, isHidden: isSet(hidden), cells: [] };
        column = -1;
      } else if (tag === 'mergeCell') {
        const { ref = '' } = attributesOf();
        meter.holdValue(ref.length);
        mergedRanges.push(ref);
      }
    },
    close(tag, text) {
      if (tag === 'v') written.value = text;
      else if (tag === 'f') written.hasFormula = true;
      else if (tag === 'is') written.value = inlineText.take();
      else if (tag === 'c') takeCell();
      else if (tag === 'row') takeRow();
      else inlineText.close(tag, text);
    },
  });
  meter.span(rows.at(-1)?.number ?? 0, width);
  fillMergedCells(rows, mergedRanges, meter);
  return rows;
}

/** Undefined for a formula that has no result. */
function cellOf({ attributes, value, hasFormula }: WrittenCell, parts: WorkbookParts): Cell | undefined {
  const { t: type = 'n', s: style } = attributes;
  // Where a program must write some result, it writes 0.
  const isPlaceholder = value === '0' && type === 'n' && parts.awaitsCalculation;
  if (hasFormula && (value === undefined || (value === '' && type !== 'str') || isPlaceholder))
    return undefined;
  if (!value) return '';
  if (type === 'b') return String(isSet(value));
  const format = parts.formats[Number(style ?? 0)];
  if (type === 'n' && Number.isFinite(Number(value))) {
    // A spreadsheet shows 15 digits, which hides the noise of binary fractions.
    const number = Number(Number(value).toPrecision(15));
    if (!format) return number;
    const shift = format.isDate && parts.countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0;
    return new FormattedNumber(number + shift, format);
  }
  const text = type === 's' ? parts.strings[Number(value)] : type === 'inlineStr' ? value : unescaped(value);
  if (text === undefined) throw new Error('A cell names a string that the workbook lacks');
  return format && text !== '' && type !== 'e' ? showAs(format, text) : text;
}
