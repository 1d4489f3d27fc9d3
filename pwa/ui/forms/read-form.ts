import type { z } from 'zod';
import { parseOrRefuse, Refusal, type FieldErrors } from '#shared-types/commands/refusal.ts';
import { isCalendarDate, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { FILL_IN_REQUIRED } from '#shared-types/values/words.ts';

/** Turns what a field holds into what its command takes, or throws a `Refusal`. */
export type Reader<Typed, Value> = (typed: Typed) => Value;

type Readers<Values> = { [Name in keyof Values]?: Reader<Values[Name], unknown> };

type Read<Values, Given> = {
  [Name in keyof Values]: Name extends keyof Given
    ? Given[Name] extends Reader<never, infer Value>
      ? Value
      : Values[Name]
    : Values[Name];
};

/** What a `DateField` holds while the browser has part of a date, and calls it empty. */
export const UNFINISHED_DATE = 'unfinished';

/** A field was left empty. Its message is for the toast. */
class Missing extends Refusal {}

/**
 * Reads a whole form, and throws one `Refusal` with every field's fault. `schemas` are the command's own, by field
 * name. A field with no reader goes to the command as it is.
 */
export function readForm<Values extends object, Given extends Readers<Values>>(
  values: Values,
  schemas: Partial<Record<string, z.ZodType>>,
  readers: Given & Readers<Values>,
): Read<Values, Given> {
  const read = { ...values } as Record<string, unknown>;
  const refusals = new Map<string, Refusal>();
  function judge(name: string, reader?: Reader<never, unknown>): void {
    const schema = schemas[name];
    gather(refusals, name, () => {
      if (reader) read[name] = reader(read[name] as never);
      if (schema) parseOrRefuse(schema, read[name]);
    });
  }

  for (const [name, reader] of Object.entries(readers)) judge(name, reader as Reader<never, unknown>);
  if (refusals.size === 0) return read as Read<Values, Given>;
  // The command will not get to judge the other fields.
  for (const name of Object.keys(values)) if (!(name in readers)) judge(name);
  throw allOf(refusals);
}

export function required<Typed, Value>(
  read: Reader<Typed, Value>,
  message = FILL_IN_REQUIRED,
): Reader<Typed, Value> {
  return (typed) => {
    if (isEmpty(typed)) throw new Missing('invalid', message);
    return read(typed);
  };
}

/** Only a field with nothing in it is `whenEmpty`. What cannot be read is still a fault. */
export function optional<Value, const Empty>(
  read: Reader<string, Value>,
  whenEmpty: Empty,
): Reader<string, Value | Empty> {
  return (typed) => (isEmpty(typed) ? whenEmpty : read(typed));
}

/** For a field that holds a list. A line's fault is shown by `form.errorAt(name, line.key)`. */
export function eachLine<Line extends { key: string }, Value>(
  read: Reader<Line, Value>,
): Reader<readonly Line[], Value[]> {
  return (lines) => {
    const refusals = new Map<string, Refusal>();
    const values: Value[] = [];
    for (const line of lines) gather(refusals, line.key, () => values.push(read(line)));
    if (refusals.size > 0) throw allOf(refusals);
    return values;
  };
}

export function asText(typed: string): string {
  return typed;
}

export function asDate(typed: string): CalendarDate {
  if (isCalendarDate(typed)) return typed;
  throw new Refusal(
    'invalid',
    typed === UNFINISHED_DATE
      ? 'This date is unfinished, or there is no such day'
      : 'The year must have four digits, from 1900 to 2999',
  );
}

function isEmpty(typed: unknown): boolean {
  if (Array.isArray(typed)) return typed.length === 0;
  return typeof typed === 'string' ? typed.trim() === '' : typed === null || typed === undefined;
}

function gather(refusals: Map<string, Refusal>, name: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusals.set(name, error);
  }
}

/** The faults of several fields, each under its path in the form. */
class Unreadable extends Refusal {}

function allOf(refusals: Map<string, Refusal>): Refusal {
  const faults: FieldErrors = {};
  for (const [name, refusal] of refusals) {
    if (refusal instanceof Unreadable)
      for (const [part, fault] of Object.entries(refusal.faults)) faults[`${name}.${part}`] = fault;
    else faults[name] = refusal instanceof Missing ? 'This field is required' : refusal.message;
  }
  const all = [...refusals];
  const [name, first] = all.find(([, refusal]) => refusal instanceof Missing) ?? all[0] ?? [];
  return new Unreadable('invalid', first?.message ?? '', name, faults);
}
