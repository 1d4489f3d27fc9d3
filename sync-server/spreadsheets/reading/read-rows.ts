import { Refusal } from '#shared-types/commands/refusal.ts';
import {
  columnsFor,
  type Column,
  type RowValues,
  type SheetKind,
} from '#shared-types/spreadsheets/columns.ts';
import type { ReadingChoices } from '#shared-types/spreadsheets/import-protocol.ts';
import { withoutInvisibles } from '#shared-types/values/invisible-characters.ts';
import { inChunks } from '../../chunks.ts';
import { invalid } from '../cells/cell-context.ts';
import type { Cell } from '../cells/cell.ts';
import { conventionsOf, type Conventions } from '../cells/conventions.ts';
import { doseUnitOf } from '../cells/doses.ts';
import { doseUnitInHeading } from '../cells/measures.ts';
import { readCell } from '../cells/read-cell.ts';
import { unitIn } from '../cells/read-number.ts';
import type { Findings } from '../findings.ts';
import { fillDittoMarks } from './ditto-marks.ts';
import { excerptOf, type GridRow } from './grid.ts';
import type { TableColumn } from './match-columns.ts';
import { readTable } from './read-table.ts';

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
/** Vials that would be counted again for each row that a merged cell covers. */
const COUNTS = new Set(['quantity', 'stockLevel']);

/** Reads a whole file. A cell that cannot be read is left out, and its problem goes into `findings`. */
export async function readRows<Kind extends SheetKind>(
  bytes: Buffer,
  kind: Kind,
  choices: ReadingChoices,
  findings: Findings,
): Promise<FileRow<Kind>[]> {
  const table = await readTable(bytes, kind, choices, findings);
  if (table.columns.length === 0) return [];
  fillDittoMarks(table, findings);
  const shown = await conventionsOf(table, kind);
  const conventions = { ...shown, dateOrder: choices.dateOrder ?? shown.dateOrder };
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
  { number: row, cells, mergedColumns }: GridRow,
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
    const note = (topic: string, message: string): void =>
      findings.noteOnce({ row, column: name, message }, `${topic} in ${name}`);
    try {
      if (COUNTS.has(name) && mergedColumns?.includes(index))
        throw invalid(
          'This cell is merged with the one above, and could be for each row or for all. Give each its own',
        );
      values[name] = checked(readCell(cell, { name, column, conventions, note }), column);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      findings.problem({ row, column: name, message: `${error.message} (found “${excerptOf(cell)}”).` });
      isIdentified &&= !IDENTIFYING.has(name);
    }
    if (values[name] === undefined) continue;
    if (column.type === 'dose') unitOfDose = unitBeside(cell, heading);
    if (column.type === 'money' && /[€£]|eur|gbp/i.test(`${String(cell)} ${heading}`))
      note('currency', 'Amounts are not converted: the shop shows them as dollars.');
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

function checked(value: unknown, { rule }: Column): unknown {
  if (value === undefined || !rule) return value;
  const { data, error } = rule.safeParse(value);
  if (error) throw invalid(error.issues[0]?.message ?? 'This value is not allowed');
  return data;
}

/** From `10 mg`, or else from the heading. */
function unitBeside(cell: Cell, heading: string): string | undefined {
  return doseUnitOf(unitIn(withoutInvisibles(String(cell)))) ?? doseUnitInHeading(heading);
}
