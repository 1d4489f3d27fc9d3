import { setImmediate as nextTurn } from 'node:timers/promises';
import { zipSync } from 'fflate';
import { HttpError } from '../../http/errors.ts';
import { withoutEmptyTail } from '../limits/empty-tail.ts';
import { measureWorkbook } from '../limits/measure-workbook.ts';
import { unpackWorkbook } from '../limits/unpack-workbook.ts';
import { NOT_A_SPREADSHEET } from './decode-text.ts';
import { rowAdder, unreadable, type Cell, type Grid, type GridRow } from './grid.ts';
import { shownFormats, withCellsAsShown } from './workbook-cells.ts';
import { readSheetsInThread } from './workbook-thread.ts';

export interface Sheet extends Grid {
  name: string;
}

export async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  const sheets: Sheet[] = [];
  const addRow = rowAdder();
  for (const { sheet, data } of await parse(bytes)) {
    const rows: GridRow[] = [];
    for (const [index, cells] of data.entries()) {
      addRow(rows, index + 1, cells.map(cellOf));
      if (index % 5000 === 0) await nextTurn();
    }
    sheets.push({ name: sheet, rows });
  }
  return sheets;
}

async function parse(bytes: Buffer): ReturnType<typeof readSheetsInThread> {
  try {
    const parts: Record<string, Uint8Array> = await unpackWorkbook(bytes);
    if (!parts['xl/workbook.xml']) throw new HttpError(400, 'invalid', NOT_A_SPREADSHEET, 'file');
    for (const [path, part] of Object.entries(parts)) parts[path] = withoutEmptyTail(part);
    await measureWorkbook(parts);
    const formats = shownFormats(Buffer.from(parts['xl/styles.xml'] ?? []).toString());
    for (const [path, part] of Object.entries(parts)) {
      if (!/styles|sharedStrings|workbook/.test(path)) parts[path] = await withCellsAsShown(part, formats);
    }
    // Packed again, so that the reader meets only what was measured here.
    return await readSheetsInThread(zipSync(parts, { level: 0 }));
  } catch (error) {
    if (error instanceof HttpError) throw error;
    throw unreadable('This .xlsx file is damaged or incomplete. Save it again, or save it as CSV.');
  }
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? '#VALUE!';
  // A spreadsheet shows 15 digits, which hides the noise of binary fractions.
  if (typeof value === 'number') return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  return typeof value === 'string' || typeof value === 'boolean' ? String(value) : '';
}
