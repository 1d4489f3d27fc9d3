import type { Knex } from 'knex';
import { describeValue, editOf, isSame, type Edit } from '#shared-types/commands/edit.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import type { RowHistory } from '../../data/history.ts';
import { selectForEach } from '../../data/rows.ts';
import { plainText } from '../cells/read-cell.ts';
import type { ImportJob } from './importer.ts';

/** Ends the author's name in the history of what an import did. */
export const BY_IMPORT = ' (file import)';

/** The values that a field of a record had before someone edited it. */
export type FormerValues = (id: string, field: string) => unknown[];

/** A change to a lab report is an edit of its batch. Edits by an earlier import do not count, so that a wrong file can be put right with another. */
export async function formerValuesOf(db: Knex, records: { id: string }[]): Promise<FormerValues> {
  const edits = db('receipts')
    .select('changes')
    .whereRaw('"subjectId" = wanted.value')
    .whereRaw('(name like ? or name like ?) and "authorName" not like ?', [
      '%.edit',
      'labReports.%',
      `%${BY_IMPORT}`,
    ]);
  const ids = records.map(({ id }) => id);
  const receipts = await selectForEach<{ changes: RowHistory[] }>(db, ids, edits);
  const histories = groupBy(
    receipts.flatMap(({ changes }) => changes),
    ({ id }) => id,
  );
  return (id, field) =>
    (histories.get(id) ?? []).map(({ from }) => from?.[field]).filter((value) => value !== undefined);
}

export function saysTheSame(a: unknown, b: unknown): boolean {
  return typeof a === 'string' && typeof b === 'string' ? plainText(a) === plainText(b) : isSame(a, b);
}

interface Update<Fields> {
  row: number;
  record: string;
  stored: Fields & { id: string };
  /** A blank cell is undefined here, and erases nothing. */
  wanted: Partial<Fields>;
  labels: Record<keyof Fields, string>;
  formerValues: FormerValues;
  /** Why a file may not make this change at all. */
  forbids?(field: keyof Fields): string | undefined;
}

/** The edit that a row asks for, less whatever would undo later work, and the edit in words. */
export function editFor<Fields extends object>(
  { findings }: ImportJob,
  { row, record, stored, wanted, labels, formerValues, forbids }: Update<Fields>,
): { edit: Edit<Fields>; details: string[] } {
  const allowed: Partial<Fields> = {};
  const details: string[] = [];
  for (const field of Object.keys(wanted) as (keyof Fields & string)[]) {
    const value = wanted[field];
    if (value === undefined || saysTheSame(value, stored[field])) continue;
    const [now, inFile] = [describeValue(field, stored[field]), describeValue(field, value)];
    const isStale = formerValues(stored.id, field).some((former) => saysTheSame(former, value));
    const reason = forbids?.(field) ?? (isStale ? 'someone has changed it since' : undefined);
    if (reason) {
      findings.note({
        row,
        message: `${record}: ${labels[field]} stays ${now}, not ${inFile}, because ${reason}.`,
      });
      continue;
    }
    allowed[field] = value;
    details.push(`${labels[field]}: ${now} → ${inFile}`);
  }
  return { edit: editOf<Fields>(stored, allowed), details };
}

export function countUpdate({ findings }: ImportJob, row: number, record: string, details: string[]): void {
  if (details.length === 0) findings.counts.unchanged++;
  else findings.change({ row, action: 'update', record, details: details.join('; ') });
}
