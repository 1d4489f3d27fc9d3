import { columnsFor, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { DateOrder, DateQuestion } from '#shared-types/spreadsheets/import-protocol.ts';
import { markShownBy, type DecimalMark } from '#shared-types/values/numbers.ts';
import { inChunks } from '../../chunks.ts';
import type { Table } from '../reading/read-table.ts';
import { dateReadings, spellDate } from './dates.ts';

/** How a file writes its numbers and dates, as far as its own cells prove. */
export interface Conventions {
  decimalMark: DecimalMark | undefined;
  dateOrder: DateOrder | undefined;
  /** The first date that depends on the order. */
  twoWayDate: DateQuestion | undefined;
}

export async function conventionsOf(table: Table, kind: SheetKind): Promise<Conventions> {
  const ofType = (...types: string[]): number[] =>
    table.columns
      .filter(({ name }) => types.includes(columnsFor(kind)[name]?.type ?? ''))
      .map(({ index }) => index);
  const [numberColumns, dateColumns] = [ofType('whole', 'dose', 'money'), ofType('date')];
  const marks = new Set<DecimalMark>();
  const orders = new Set<DateOrder>();
  let twoWayDate: DateQuestion | undefined;

  for await (const rows of inChunks(table.rows)) {
    for (const { number, cells } of rows) {
      for (const index of numberColumns) {
        const mark = markShownBy(cells[index] ?? '');
        if (mark) marks.add(mark);
      }
      for (const index of dateColumns) {
        const written = cells[index];
        // A workbook holds a date as a number, which reads one way only.
        if (typeof written !== 'string') continue;
        const { mdy, dmy } = dateReadings(written);
        if (mdy === dmy) continue;
        if (!mdy || !dmy) orders.add(mdy ? 'mdy' : 'dmy');
        else
          twoWayDate ??= {
            row: number,
            written,
            mdy: spellDate(mdy),
            dmy: spellDate(dmy),
          };
      }
    }
  }
  // A spreadsheet parts its cells with commas only where the decimal mark is a point.
  if (marks.size === 0 && table.separator === ',') marks.add('.');
  return { decimalMark: theOnly(marks), dateOrder: theOnly(orders), twoWayDate };
}

function theOnly<Value>(values: Set<Value>): Value | undefined {
  return values.size === 1 ? [...values][0] : undefined;
}
