import { setImmediate as nextTurn } from 'node:timers/promises';
import { IMPORT_LIMITS, MEGABYTE } from '#shared-types/spreadsheets/import-protocol.ts';
import { beyondLimit, checkFilledRows } from './beyond-limit.ts';

const SLICE_BYTES = 512 * 1024;
/** An opening tag that bears on a limit, its attributes, and the text after it. */
const TAG = /<(?:\w+:)?(row|c|v|t|si|sheet)([\s/][^<>]*)?>([^<]*)/g;
const ADDRESS = /\sr\s*=\s*["']([A-Z]*)(\d+)/;
const IS_SHARED = /\st\s*=\s*["']s["']/;
/** More than Excel's longest cell takes, however its characters are escaped. */
const MAX_TEXT_BYTES = IMPORT_LIMITS.cellCharacters * 10;

interface Totals {
  spannedRows: number;
  cells: number;
  sheets: number;
  /** A shared string is stored once, and takes memory each time a cell shows it. */
  shownBytes: number;
}

/**
 * Refuses a workbook by its shape, giving no cell a meaning. It counts what a reader would build: every row and
 * cell up to the farthest one, in every sheet.
 */
export async function measureWorkbook(parts: Record<string, Uint8Array>): Promise<void> {
  const totals: Totals = { spannedRows: 0, cells: 0, sheets: 0, shownBytes: 0 };
  const sharedLengths: number[] = [];
  const isStrings = (path: string): number => Number(/sharedStrings/i.test(path));
  for (const [, part] of Object.entries(parts).sort(([a], [b]) => isStrings(b) - isStrings(a))) {
    await measurePart(part, totals, sharedLengths);
    for (const limit of ['cells', 'spannedRows', 'sheets'] as const)
      if (totals[limit] > IMPORT_LIMITS[limit]) throw beyondLimit(limit);
    if (totals.shownBytes > IMPORT_LIMITS.unpackedMegabytes * MEGABYTE)
      throw beyondLimit('unpackedMegabytes');
  }
}

async function measurePart(part: Uint8Array, totals: Totals, sharedLengths: number[]): Promise<void> {
  let [row, lastRow, lastFilledRow, filledRows, lastColumn] = [0, 0, 0, 0, 0];
  /** The attributes of the cell in hand. */
  let cell: string | undefined;
  let isInStrings = false;

  function measureText(text: string): void {
    if (text.length > MAX_TEXT_BYTES) throw beyondLimit('cellCharacters', row || undefined);
    if (isInStrings) sharedLengths.push((sharedLengths.pop() ?? 0) + text.length);
    if (cell === undefined || text === '') return;
    totals.shownBytes += IS_SHARED.test(cell) ? (sharedLengths[Number(text)] ?? 0) : text.length;
    lastColumn = Math.max(lastColumn, columnNumber(ADDRESS.exec(cell)?.[1] ?? ''));
    if (lastColumn > IMPORT_LIMITS.columns) throw beyondLimit('columns');
    if (row !== lastFilledRow) checkFilledRows(++filledRows);
    lastFilledRow = row;
  }

  for await (const slice of slicesOf(part)) {
    for (const [, name, attributes = '', text = ''] of slice.matchAll(TAG)) {
      if (name === 'c') cell = attributes;
      else if (name === 'sheet') totals.sheets++;
      else if (name === 'si') {
        isInStrings = true;
        if (sharedLengths.push(0) > IMPORT_LIMITS.cells) throw beyondLimit('cells');
      } else if (name === 'row') {
        row = Number(ADDRESS.exec(attributes)?.[2] ?? row + 1);
        lastRow = Math.max(lastRow, row);
      } else measureText(text);
    }
    if (lastRow > IMPORT_LIMITS.spannedRows) break;
  }
  totals.spannedRows += lastRow;
  totals.cells += lastFilledRow * lastColumn;
}

/** Cut between tags. Other requests are served between slices. */
async function* slicesOf(part: Uint8Array): AsyncGenerator<string> {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
  for (let start = 0; start < xml.length; await nextTurn()) {
    const next = xml.indexOf('<', start + SLICE_BYTES);
    const end = next === -1 ? xml.length : next;
    yield xml.toString('latin1', start, end);
    start = end;
  }
}

function columnNumber(letters: string): number {
  let number = 0;
  for (const letter of letters) number = number * 26 + letter.charCodeAt(0) - 64;
  return number;
}
