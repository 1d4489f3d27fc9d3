import { Refusal } from '#shared-types/commands/refusal.ts';
import { columnsFor, NEEDED_COLUMNS, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { ColumnChoices } from '#shared-types/spreadsheets/import-protocol.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import type { Cell } from '../cells/cell.ts';
import { givesPackSize, wrongMeasure } from '../cells/measures.ts';
import type { Findings } from '../findings.ts';
import { reconsiderColumns, type FileColumn } from './ambiguous-columns.ts';
import { excerptOf, isFilled, type GridRow } from './grid.ts';
import { headingReader, type Meaning } from './headings.ts';

/** A column of the file that is read, and the field that it fills. */
export interface TableColumn {
  name: string;
  index: number;
  heading: string;
}

interface HeadedRows {
  headings: Cell[];
  /** The row beneath the headings, if it gives their units. */
  units: Cell[];
  rows: GridRow[];
}

const SAMPLES = 200;
const VIAL_FIGURES = new Set(['quantity', 'stockLevel', 'price', 'unitCost']);

/** Decides how each column is read, and tells `findings`. What the person chose wins over any heading. */
export function matchColumns(
  kind: SheetKind,
  table: HeadedRows,
  choices: ColumnChoices,
  findings: Findings,
): TableColumn[] {
  const columns = byHeadings(kind, table, choices);
  reconsiderColumns(kind, columns);

  const packSize = columns.find(({ heading }) => givesPackSize(heading));
  const read: TableColumn[] = [];
  for (const [name = '', rivals] of groupBy(columns, ({ meaning }) => meaning?.name)) {
    const field = columnsFor(kind)[name];
    if (!field) continue;
    const rankOf = ({ meaning, heading, isChosen }: FileColumn): number =>
      isChosen ? -1 : (meaning?.rank ?? 0) + (wrongMeasure(heading, field) ? 1000 : 0);
    const [best, ...others] = rivals.toSorted((a, b) => rankOf(a) - rankOf(b));
    if (!best) continue;
    read.push({ name, index: best.index, heading: best.heading });
    findings.headings.set(name, titleOf(best));
    for (const other of others) other.remark = `${field.label} is read from “${titleOf(best)}”.`;

    const twin = others.find((other) => rankOf(other) === rankOf(best));
    const message = twin
      ? `Columns ${best.index + 1} (“${best.heading}”) and ${twin.index + 1} (“${twin.heading}”) mean the same. Choose one, or remove the other.`
      : wrongMeasure(best.heading, field);
    if (message) findings.problem({ column: name, message });
    else if (packSize && VIAL_FIGURES.has(name))
      findings.note({
        column: name,
        message: `It is read as of single vials, and “${packSize.heading}” is not taken into account.`,
      });
  }
  if (read.length === 0) {
    const needed = NEEDED_COLUMNS[kind].map((name) => columnsFor(kind)[name]?.label).join(', ');
    findings.problem({
      message: `No column headings for ${kind} were found. Choose how the columns are read, or give the file a row of headings, with: ${needed}.`,
    });
  }

  findings.reading.columns = columns
    .filter(({ heading, samples }) => heading !== '' || samples.length > 0)
    .map((column) => ({
      number: column.index + 1,
      heading: titleOf(column),
      field: read.find(({ index }) => index === column.index)?.name ?? null,
      example: excerptOf(column.samples[0] ?? ''),
      remark: column.remark,
    }));
  return read;
}

function byHeadings(
  kind: SheetKind,
  { headings, units, rows }: HeadedRows,
  choices: ColumnChoices,
): FileColumn[] {
  checkChoices(kind, headings.length, choices);
  const meaningOf = headingReader(kind);
  return headings.map((cell, index) => {
    const choice = choices[index + 1];
    const chosen: Meaning | undefined = choice ? { name: choice, rank: 0 } : undefined;
    const unit = String(units[index] ?? '');
    return {
      index,
      heading: unit ? `${String(cell)} (${unit})` : String(cell),
      samples: samplesOf(rows, index),
      meaning: choice === undefined ? meaningOf(cell) : chosen,
      isChosen: choice !== undefined,
    };
  });
}

function checkChoices(kind: SheetKind, width: number, choices: ColumnChoices): void {
  const fields = Object.keys(columnsFor(kind));
  for (const [number, field] of Object.entries(choices)) {
    if (Number(number) > width) throw new Refusal('invalid', `The file has no column ${number}`, 'columns');
    if (field !== null && !fields.includes(field))
      throw new Refusal(
        'invalid',
        `A column of ${kind} must be null or one of: ${fields.join(', ')}`,
        'columns',
      );
  }
}

function samplesOf(rows: GridRow[], index: number): string[] {
  const samples: string[] = [];
  for (const { cells } of rows) {
    const cell = cells[index] ?? '';
    if (isFilled(cell) && samples.push(String(cell)) === SAMPLES) break;
  }
  return samples;
}

function titleOf({ heading, index }: FileColumn): string {
  return heading.slice(0, 100).toWellFormed() || `Column ${index + 1} (no heading)`;
}
