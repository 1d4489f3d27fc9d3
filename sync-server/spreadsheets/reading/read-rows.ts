import { Refusal } from '#shared-types/commands/refusal.ts';
import {
  columnsFor,
  type Column,
  type RowValues,
  type SheetKind,
} from '#shared-types/spreadsheets/columns.ts';
import type { DateOrder } from '#shared-types/spreadsheets/import-protocol.ts';
import { inChunks } from '../../chunks.ts';
import type { Findings } from '../findings.ts';
import { conventionsOf, type Conventions } from './conventions.ts';
import { withoutNumberFormat } from './formatted-number.ts';
import type { Cell, GridRow } from './grid.ts';
import { figureIn } from '#shared-types/values/numbers.ts';
import { doseUnitOf, readCell } from './read-cell.ts';
import { readTable, type TableColumn } from './read-table.ts';

/** The values of a row, and its number in the file. */
export type FileRow<Kind extends SheetKind> = RowValues<Kind> & { row: number };

/** Without these, whatever else could be said of a row would mislead. */
const IDENTIFYING = new Set([
  'name',
  'peptideName',
  'dose',
  'doseUnit',
  'batchCode',
  'batchNumber',
  'orderNumber',
]);

/** Reads a whole file. A cell that cannot be read is left out, and its problem goes into `findings`. */
export async function readRows<Kind extends SheetKind>(
  bytes: Buffer,
  kind: Kind,
  dateOrder: DateOrder | undefined,
  findings: Findings,
): Promise<FileRow<Kind>[]> {
  const table = await readTable(bytes, kind, findings);
  const shown = await conventionsOf(table, kind);
  const conventions = { ...shown, dateOrder: dateOrder ?? shown.dateOrder };
  if (shown.twoWayDate) findings.twoWayDate(shown.twoWayDate, conventions.dateOrder);

  const rows: FileRow<Kind>[] = [];
  for await (const chunk of inChunks(table.rows)) {
    for (const row of chunk) {
      if (findings.hasSeenEnough) return rows;
      const values = readRow(row, table.columns, columnsFor(kind), conventions, findings);
      if (values) rows.push(values as FileRow<Kind>);
    }
  }
  return rows;
}

function readRow(
  { number: row, cells }: GridRow,
  present: TableColumn[],
  columns: Record<string, Column>,
  conventions: Conventions,
  findings: Findings,
): object | undefined {
  const values: Record<string, unknown> = { row };
  let isIdentified = true;
  let unitOfDose: string | undefined;
  for (const { name, index, heading } of present) {
    const [cell = '', column] = [cells[index], columns[name]];
    if (cell === '' || !column) continue;
    try {
      values[name] = checked(readCell(cell, column, conventions), column);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      findings.problem({
        row,
        column: name,
        message: `${error.message} (found “${String(cell).slice(0, 60)}”).`,
      });
      isIdentified &&= !IDENTIFYING.has(name);
    }
    const value = values[name];
    if (column.type === 'code' && typeof value === 'string')
      values[name] = judgeNumberFormat(value, { row, column: name }, findings);
    if (column.type === 'dose') unitOfDose = unitBeside(cell, heading);
    if (column.type === 'money' && /[€£]|eur|gbp/i.test(`${cell} ${heading}`))
      findings.noteOnce({
        row,
        column: name,
        message: 'Amounts are not converted: the shop shows them as dollars.',
      });
  }
  if (unitOfDose && (values.doseUnit ??= unitOfDose) !== unitOfDose) {
    findings.problem({
      row,
      column: 'doseUnit',
      message: `The dose is in ${unitOfDose}, but its unit is given as ${String(values.doseUnit)}.`,
    });
    return undefined;
  }
  return isIdentified ? values : undefined;
}

/** An order number loses a spreadsheet's formatting. A code must match its label, so it is only pointed out. */
function judgeNumberFormat(text: string, place: { row: number; column: string }, findings: Findings): string {
  const plain = withoutNumberFormat(text);
  if (plain === text) return text;
  const isOrderNumber = place.column === 'orderNumber';
  const message = isOrderNumber
    ? `Numbers like ${text} are read as ${plain}. To keep one as it is written, put # before it.`
    : `Codes like ${text} are kept as they are written. If the label says ${plain}, correct the file.`;
  findings.noteOnce({ ...place, message }, `format of ${place.column}`);
  return isOrderNumber ? plain : text;
}

function checked(value: unknown, { rule }: Column): unknown {
  if (value === undefined || !rule) return value;
  const { data, error } = rule.safeParse(value);
  if (error) throw new Refusal('invalid', error.issues[0]?.message ?? 'This value is not allowed');
  return data;
}

/** From `10 mg`, or from a heading such as `Dose (mg)`. */
function unitBeside(cell: Cell, heading: string): string | undefined {
  const inHeading = /(\p{L}+)[)\]]*$/u.exec(heading)?.[1] ?? '';
  return doseUnitOf(figureIn(String(cell))?.unit || inHeading);
}
