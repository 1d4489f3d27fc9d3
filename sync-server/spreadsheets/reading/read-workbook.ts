import { setImmediate as nextTurn } from 'node:timers/promises';
import { unzipSync, zipSync, type Unzipped } from 'fflate';
import { IMPORT_LIMITS, MEGABYTE } from '#shared-types/spreadsheets/import-protocol.ts';
import { HttpError } from '../../http/errors.ts';
import { NOT_A_SPREADSHEET } from './decode-text.ts';
import { addRow, unreadable, type Cell, type Grid, type GridRow } from './grid.ts';
import { shownFormats, withCellsAsShown } from './workbook-cells.ts';
import { readSheetsInThread } from './workbook-thread.ts';

export interface Sheet extends Grid {
  name: string;
}

export async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  const sheets: Sheet[] = [];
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
    const parts: Record<string, Uint8Array> = unpack(bytes);
    if (!parts['xl/workbook.xml']) throw new HttpError(400, 'invalid', NOT_A_SPREADSHEET, 'file');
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

/** A part never unpacks to more than the size that it declares, so the sizes are judged first. */
function unpack(bytes: Buffer): Unzipped {
  const isNeeded = (name: string): boolean => /^xl\/.*\.(xml|rels)$/.test(name);
  let size = 0;
  unzipSync(bytes, {
    filter(part) {
      if (isNeeded(part.name)) size += Math.max(part.originalSize, part.size);
      return false;
    },
  });
  if (size > IMPORT_LIMITS.unpackedMegabytes * MEGABYTE) {
    const message = `An .xlsx file must unpack to at most ${IMPORT_LIMITS.unpackedMegabytes}MB. Save it as CSV, or split it.`;
    throw new HttpError(413, 'too_large', message, 'file');
  }
  return unzipSync(bytes, { filter: ({ name }) => isNeeded(name) });
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? '#VALUE!';
  // A spreadsheet shows 15 digits, which hides the noise of binary fractions.
  if (typeof value === 'number') return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  return typeof value === 'string' || typeof value === 'boolean' ? String(value) : '';
}
