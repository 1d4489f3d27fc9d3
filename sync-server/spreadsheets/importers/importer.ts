import type { Command, InputOf } from '#shared-types/commands/command.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { ColumnName, SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { RunOptions, Writer } from '../../data/writer.ts';
import type { Findings } from '../findings.ts';
import type { FileRow } from '../reading/read-rows.ts';

/** Rows of a file that have one key. No other rows touch their records, so a file can be cut between groups. */
export type Group<Kind extends SheetKind> = [FileRow<Kind>, ...FileRow<Kind>[]];

/** One chunk's work. While a file is only checked, the writer's changes are thrown away. */
export interface ImportJob {
  writer: Writer;
  findings: Findings;
}

export interface Importer<Kind extends SheetKind> {
  /** Fills in what a row leaves to its other cells, or to the row above. */
  complete?(rows: FileRow<Kind>[], findings: Findings): void;
  /** Undefined, having reported it, if the row does not say which record it is about. */
  keyOf(row: FileRow<Kind>, findings: Findings): string | undefined;
  /** Reads ahead for a chunk, and returns what imports each of its groups. */
  prepare(job: ImportJob, groups: Group<Kind>[]): Promise<(group: Group<Kind>) => Promise<void>>;
}

/** Whatever a screen would have asked the person to confirm becomes a note. */
export async function runForRow<Given extends Command>(
  { writer, findings }: ImportJob,
  row: number,
  command: Given,
  input: InputOf<Given>,
  options?: RunOptions,
): Promise<void> {
  try {
    const { questions } = await writer.run(command, input, options);
    for (const message of questions) findings.note({ row, message });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const column = error.field && findings.headings.has(error.field) ? error.field : undefined;
    findings.problem({ row, column, message: `${error.message.replace(/\.$/, '')}.` });
  }
}

export function leaveAlone({ findings }: ImportJob, row: number, why: string): void {
  findings.counts.unchanged++;
  findings.note({ row, message: why });
}

/** Reports each of the columns that the row leaves blank. */
export function hasValues<Kind extends SheetKind>(
  findings: Findings,
  row: FileRow<Kind>,
  columns: ColumnName<Kind>[],
): boolean {
  const blank = columns.filter((column) => row[column] === undefined);
  for (const column of blank) findings.missing(row.row, column);
  return blank.length === 0;
}

/** Rows that each describe a whole record, and so add nothing by being repeated. */
export function noteRepeats(findings: Findings, record: string, [first, ...others]: { row: number }[]): void {
  for (const { row } of others)
    findings.note({ row, message: `${record} is also on row ${first?.row}, and is imported once.` });
}

/** Rows about one record, as one. They may fill each other's blanks, but not disagree. */
export function combined<Values extends { row: number }>(
  findings: Findings,
  record: string,
  [first, ...others]: [Values, ...Values[]],
  mayDiffer: (keyof Values)[],
): Values {
  const merged = { ...first };
  for (const other of others) {
    for (const column of Object.keys(other) as (keyof Values & string)[]) {
      if (other[column] === undefined) continue;
      merged[column] ??= other[column];
      if (column === 'row' || mayDiffer.includes(column) || isSame(merged[column], other[column])) continue;
      findings.problem({
        row: other.row,
        column,
        message: `${record} is also on row ${first.row}, with a different value here.`,
      });
    }
  }
  return merged;
}
