import { z } from 'zod';
import { parseCents } from '#shared-types/values/money.ts';

/*
 * A multipart form sends every value as text, and JSON callers send either. These only convert: the command's
 * own schema then judges the value, and words the refusal.
 */

const numberOrText = z.union([z.number(), z.string()], 'Invalid input: expected a number');
const isBlank = (value: unknown): boolean =>
  value === null || (typeof value === 'string' && value.trim() === '');

export const textField = z
  .union([z.string(), z.number()], 'Invalid input: expected text')
  .nullable()
  .transform((value) => String(value ?? ''))
  .optional();

const asNumber = (value: unknown): number =>
  /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(String(value)) ? Number(value) : Number.NaN;

export const numberField = numberOrText
  .nullable()
  .transform((value) => (isBlank(value) ? undefined : asNumber(value)))
  .optional();

/** For a number that can be cleared: blank is null. */
export const nullableNumberField = numberOrText
  .nullable()
  .transform((value) => (isBlank(value) ? null : asNumber(value)))
  .optional();

/** An amount of money, read as cents. */
export const moneyField = numberOrText
  .nullable()
  .transform((value) => (isBlank(value) ? undefined : parseCents(String(value))))
  .optional();

export const flagField = z
  .union([z.boolean(), z.enum(['true', 'false'])], 'Invalid input: expected true or false')
  .transform((value) => value === true || value === 'true')
  .optional();

/** Blank is null. A date that a JavaScript client sent as a full timestamp keeps the day as written. */
export const dateField = z
  .string()
  .nullable()
  .transform((value) =>
    value === null || isBlank(value)
      ? null
      : value.trim().replace(/T\d\d:\d\d[\d:.]*(Z|[+-]\d\d:\d\d)?$/, ''),
  )
  .optional();

export function requestBody<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.object(shape, 'The request body must be an object');
}
