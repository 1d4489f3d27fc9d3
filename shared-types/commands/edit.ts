import { z } from 'zod';
import type { Notice } from '../attention/attention-item.ts';
import { labOutcome, type LabTest } from '../batches/lab-tests.ts';
import { formatDate, isCalendarDate } from '../values/calendar-date.ts';
import { rowId } from '../values/fields.ts';
import { formatMoney } from '../values/money.ts';
import { isLive } from './row-source.ts';
import { stampsField, type Stamps } from './stamps.ts';
import type { CommandTransaction, RecordTable } from './transaction.ts';

/** The changed fields alone, and what the form showed for them when it opened. */
export interface Edit<Fields> {
  id: string;
  changes: Partial<Fields>;
  base: Record<string, unknown>;
  stamps?: Stamps;
}

export function editInput<Shape extends z.ZodRawShape>(
  fields: z.ZodObject<Shape>,
): z.ZodObject<{
  id: typeof rowId;
  changes: z.ZodObject<{ -readonly [Field in keyof Shape]: z.ZodOptional<Shape[Field]> }>;
  base: z.ZodRecord<z.ZodString, z.ZodUnknown>;
  stamps: z.ZodOptional<typeof stampsField>;
}> {
  return z.object({
    id: rowId,
    changes: fields.partial(),
    base: z.record(z.string(), z.unknown()),
    stamps: stampsField.optional(),
  });
}

/** The edit that turns `shown` into `wanted`. Fields that `wanted` leaves out are left alone. */
export function editOf<Fields extends object>(
  shown: NoInfer<Fields> & { id: string; stamps?: Stamps },
  wanted: Partial<Fields>,
): Edit<Fields> {
  const edit: Edit<Fields> = { id: shown.id, changes: {}, base: {}, stamps: shown.stamps };
  for (const field of Object.keys(wanted) as (keyof Fields & string)[]) {
    if (wanted[field] === undefined || isSame(wanted[field], shown[field])) continue;
    edit.changes[field] = wanted[field];
    edit.base[field] = shown[field];
  }
  return edit;
}

export function changesOnly<Fields extends object>(changes: Fields, field: keyof Fields): boolean {
  return Object.entries(changes).every(([changed, value]) => changed === field || value === undefined);
}

/** Deep equality of JSON values, whatever the order of their keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length &&
    entries.every(([key, value]) => isSame(value, Reflect.get(b, key)))
  );
}

export interface EditTarget<Fields> {
  table: RecordTable | 'settings';
  /** The record in words, such as "Batch BPC010K7M2". */
  title: string;
  labels: Record<keyof Fields, string>;
  /** The guarded fields that another write crossed, even if it left them as the form showed them. */
  crossed?: string[];
  /** Lets the arriving value win a clash. Otherwise the stored one stays. */
  prefersArriving?(field: keyof Fields, arriving: unknown): boolean;
}

/**
 * Different fields merge. Where both sides changed one field, the value that loses goes under the bell.
 * An edit applies to a deleted record too, so that it holds if the record comes back.
 */
export function mergeEdit<
  Fields extends object,
  Merged extends Fields & { id: string; deletedAt: string | null },
>(tx: CommandTransaction, row: Merged, edit: Edit<Fields>, target: EditTarget<Fields>): Merged {
  const merged = { ...row };
  for (const [field, arriving] of Object.entries(edit.changes) as [keyof Fields & string, unknown][]) {
    const stored = row[field];
    if (arriving === undefined || isSame(stored, arriving)) continue;
    const clashes = target.crossed?.includes(field) || !isSame(stored, edit.base[field]);
    const arrivingWins = !clashes || target.prefersArriving?.(field, arriving) === true;
    if (arrivingWins) Reflect.set(merged, field, arriving);
    if (clashes)
      tx.flag(clashNotice(target, row.id, field, arrivingWins ? [arriving, stored] : [stored, arriving]));
  }
  if (!isLive(row)) tx.flag(editOfDeletedNotice(edit, target, row.id));
  return merged;
}

export function clashNotice<Fields>(
  target: EditTarget<Fields>,
  id: string,
  field: keyof Fields & string,
  [kept, other]: [unknown, unknown],
): Notice {
  const input = { id, changes: { [field]: other }, base: { [field]: kept } };
  const [keptText, otherText] = [describeValue(field, kept), describeValue(field, other)];
  return {
    kind: 'conflict',
    topic: field,
    table: target.table,
    rowId: id,
    message:
      `${target.title}: ${target.labels[field]} was changed in two places. ` +
      (field.endsWith('File')
        ? 'The file that arrived first was kept.'
        : `${keptText} was kept; the other was ${otherText}.`),
    fixes: [
      {
        label: field.endsWith('File')
          ? 'Use the other file'
          : `Use ${otherText.length > 40 ? 'the other value' : otherText}`,
        steps: [{ name: commandName(target.table, 'edit'), input }],
      },
    ],
  };
}

function editOfDeletedNotice<Fields>(edit: Edit<Fields>, target: EditTarget<Fields>, id: string): Notice {
  const changed = Object.keys(edit.changes).map((field) => target.labels[field as keyof Fields]);
  return {
    kind: 'deleted',
    standsFor: 'deleted',
    table: target.table,
    rowId: id,
    message: `${target.title} was deleted before an edit (${changed.join(', ')}) arrived.`,
    fixes: [{ label: 'Restore', steps: [{ name: commandName(target.table, 'restore'), input: { id } }] }],
  };
}

function commandName(table: string, verb: 'edit' | 'restore'): string {
  return `${table === 'inventoryItems' ? 'inventory' : table}.${verb}`;
}

/** A stored value as a person would read it. */
export function describeValue(field: string, value: unknown): string {
  if (value === null || value === undefined || value === '') return 'empty';
  if (typeof value === 'number') return field.endsWith('Cents') ? formatMoney(value) : String(value);
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value === 'string') return isCalendarDate(value) ? formatDate(value) : `“${value}”`;
  if (Array.isArray(value)) return `“${value.join(', ')}”`;
  const test = value as LabTest;
  const outcome = { passed: 'passed', failed: 'failed', untested: 'not tested' }[labOutcome(test)];
  return test.result ? `“${test.result}” (${outcome})` : outcome;
}
