import { HttpError } from '../../http/errors.ts';
import { unpackWorkbook } from '../limits/unpack-workbook.ts';
import { WorkbookMeter } from '../limits/workbook-meter.ts';
import { NOT_A_SPREADSHEET, rowAdder, unreadable, type Grid } from '../reading/grid.ts';
import { readSheet } from './read-sheet.ts';
import { readWorkbookParts } from './workbook-parts.ts';

export interface Sheet extends Grid {
  name: string;
  isHidden: boolean;
}

/** The sheets that hold anything. */
export async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  try {
    const files = await unpackWorkbook(bytes);
    if (!files['xl/workbook.xml']) throw new HttpError(400, 'invalid', NOT_A_SPREADSHEET, 'file');
    const [meter, addRow] = [new WorkbookMeter(), rowAdder()];
    const parts = await readWorkbookParts(files, meter);
    const sheets: Sheet[] = [];
    for (const { xml, ...sheet } of parts.sheets) {
      if (!xml) throw new Error('A sheet is missing');
      sheets.push({ ...sheet, rows: await readSheet(xml, parts, meter, addRow) });
    }
    return sheets.filter(({ rows }) => rows.length > 0);
  } catch (error) {
    if (error instanceof HttpError) throw error;
    throw unreadable('This .xlsx file is damaged or incomplete. Save it again, or save it as CSV.');
  }
}
