import { z } from 'zod';
import { isCalendarDate } from './calendar-date.ts';
import { withoutInvisibles } from './invisible-characters.ts';
import { parseUrl } from './parse-url.ts';
import { formatCount } from './words.ts';

export const MAX_QUANTITY = 1_000_000;
export const MAX_CODE_LENGTH = 64;
const MAX_CENTS = 100_000_000_00;

/** PostgreSQL can store neither NUL nor half of a surrogate pair. */
export function isStorable(value: string): boolean {
  return !value.includes('\0') && value.isWellFormed();
}

/** Trimmed text, where the empty string means "not given". */
export function text(label: string, maxLength: number): z.ZodString {
  return z
    .string({ error: (issue) => `${label} ${issue.input === undefined ? 'is required' : 'must be text'}` })
    .trim()
    .max(maxLength, `${label} must be at most ${maxLength} characters`)
    .refine(isStorable, `${label} holds a character that cannot be stored`);
}

export function requiredText(label: string, maxLength: number): z.ZodString {
  return text(label, maxLength).min(1, `${label} is required`);
}

/** A code or a number, which is kept as it looks. */
export function identifier(label: string, maxLength: number): z.ZodString {
  return text(label, maxLength).overwrite(withoutInvisibles).min(1, `${label} is required`);
}

export function wholeNumber(label: string, min: number, max = MAX_QUANTITY): z.ZodNumber {
  const error = `${label} must be a whole number from ${min} to ${formatCount(max)}`;
  return z.number(error).int(error).min(min, error).max(max, error);
}

/** A number of vials that are packed or moved. */
export const vialCount = wholeNumber('Quantity', 1);

export function cents(label: string): z.ZodNumber {
  const error = `${label} must be an amount from 0 to 100,000,000 with at most two decimals`;
  return z.number(error).int(error).min(0, error).max(MAX_CENTS, error);
}

export function calendarDate(label: string): z.ZodString {
  const error = ({ input }: { input?: unknown }): string =>
    typeof input === 'string' && /^(?!(19|2\d)\d\d-)\d{4,}-\d\d-\d\d$/.test(input)
      ? `${label} must be from 1900-01-01 to 2999-12-31`
      : `${label} must be a real date, written YYYY-MM-DD`;
  return z.string({ error }).refine(isCalendarDate, { error });
}

export function link(label: string): z.ZodString {
  return text(label, 2000).refine(
    (value) => value === '' || (/^https?:\/\/\S+$/i.test(value) && parseUrl(value) !== undefined),
    `${label} must be a link that starts with http:// or https://`,
  );
}

export function email(label: string): z.ZodString {
  return text(label, 254).refine(
    (value) => value === '' || /^[^\s@]+@[^\s@]+$/.test(value),
    `${label} must be an email address`,
  );
}

export function oneOf<const Values extends readonly [string, ...string[]]>(
  label: string,
  values: Values,
): z.ZodEnum<{ [Value in Values[number]]: Value }> {
  return z.enum(values, `${label} must be one of: ${values.join(', ')}`);
}

export const rowId = z.string('An id is required').regex(/^[\w.:-]{1,160}$/, 'This is not a valid id');

/** A moment in UTC, as `Date.prototype.toISOString` writes it. */
export const instant = z.iso.datetime({ precision: 3 }).regex(/^(19|2\d)/);

export const fileHash = z.string().regex(/^[0-9a-f]{64}$/, 'This is not the name of a stored file');

/** What every synced row has. A row with `deletedAt` is a tombstone: hidden everywhere, and restorable. */
export const rowBasics = { id: rowId, createdAt: instant, deletedAt: instant.nullable() };
