import type { Command, InputOf } from '#shared-types/commands/command.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import type { ColumnName, SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { RunOptions, Writer } from '../../data/writer.ts';
import type { Findings } from '../findings.ts';
import type { FileRow } from '../reading/read-rows.ts';

/** Rows of a file that have one key. No other rows touch their records, so a file can be cut between groups. */
export type Group<Kind extends SheetKind> = [FileRow<Kind>, ...FileRow<Kind>[]];

/** One chunk's work. */
export interface ImportJob {
  writer: Writer;
  findings: Findings;
  /** The file is only being checked, and the writer's changes are thrown away. */
  isCheck: boolean;
}

export interface Importer<Kind extends SheetKind> {
  /** Fills in what a row leaves to its other cells, or to the row above. */
  complete?(rows: FileRow<Kind>[], findings: Findings): void;
  /** Undefined, having reported it, if the row does not say which record it is about. */
  keyOf(row: FileRow<Kind>, findings: Findings): string | undefined;
  /** Groups that change the same stored row are saved together, so that few commits have to rewrite it. */
  sharedRowOf?(group: Group<Kind>): string | undefined;
  /** Reads ahead for a chunk, and returns what imports each of its groups. */
  prepare(job: ImportJob, groups: Group<Kind>[]): Promise<(group: Group<Kind>) => Promise<void>>;
}

interface RowOptions extends RunOptions {
  /** No stored row can stop the command and no later row needs its result, so a check looks only at its input. */
  standsAlone?: boolean;
}

/** Whatever a screen would have asked the person to confirm becomes a note. */
export async function runForRow<Given extends Command>(
  { writer, findings, isCheck }: ImportJob,
  row: number,
  command: Given,
  input: InputOf<Given>,
  { standsAlone = false, ...options }: RowOptions = {},
): Promise<void> {
  try {
    if (isCheck && standsAlone) return void parseOrRefuse(command.input, input);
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
  const merged = Object.assign({}, first);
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
