import { Refusal } from '../commands/refusal.ts';
import { parseCents } from './money.ts';
import { figureIn, valueUnder } from './numbers.ts';

/*
 * Numbers as people type them into forms. What is no number is NaN, which the field's schema refuses in its own
 * words. What could be either of two numbers is refused here, with both.
 */

const COUNTED_IN = /^(|vials?|bottles?|pcs?|pieces?|units?|ea|each|x)$/;
const CURRENCY = /^(|(us)?\$|[€£]|usd|eur|gbp)$/;

interface Readings {
  withPoint: number | undefined;
  withComma: number | undefined;
  digits: string;
  unit: string;
}

function readingsOf(typed: string): Readings {
  // Text copied from a page or a message can hold marks that nobody sees.
  const { digits = '?', unit = '' } = figureIn(typed.replace(/\p{Cf}/gu, '').trim()) ?? {};
  return { withPoint: valueUnder('.', digits), withComma: valueUnder(',', digits), digits, unit };
}

function onlyValueOf({ withPoint, withComma, digits }: Readings): number {
  if (withPoint === undefined || withComma === undefined || withPoint === withComma)
    return withPoint ?? withComma ?? Number.NaN;
  const [small, large] = [Math.min(withPoint, withComma), Math.max(withPoint, withComma)];
  throw new Refusal(
    'invalid',
    `“${digits}” could mean ${large} or ${small}. Write ${large}, or ${decimalText(small).replace(/\.\d$/, '$&0')}`,
  );
}

/** `1,200` and `12 vials` are counts. `50-2` is not. */
export function asWhole(typed: string): number {
  const readings = readingsOf(typed);
  const { withPoint, withComma, digits, unit } = readings;
  if (!COUNTED_IN.test(unit)) return Number.NaN;
  // Nobody counts to three decimal places, though a program may write 5 as 5.000.
  if (withPoint !== undefined && withComma !== undefined && !digits.endsWith('.000'))
    return Math.max(withPoint, withComma);
  return onlyValueOf(readings);
}

/** `12.5`, `12,50` and `$12.50` are all 1250. */
export function asCents(typed: string): number {
  const readings = readingsOf(typed);
  if (!CURRENCY.test(readings.unit)) return Number.NaN;
  const inDollars = readings.unit.includes('$') ? readings.withPoint : undefined;
  return parseCents(String(inDollars ?? onlyValueOf(readings)));
}

/** A measure in `unit`, which may be typed after it. Any other unit would make it another amount. */
export function asDecimal(typed: string, unit: string): number {
  const readings = readingsOf(typed);
  const value = onlyValueOf(readings);
  if (Number.isNaN(value) || readings.unit === '' || readings.unit === unit.toLowerCase()) return value;
  throw new Refusal('invalid', `“${typed.trim()}” is not a number of ${unit}`);
}

/** A number as a field shows it, so that it reads back as itself: 1.125 alone could be 1125. */
export function decimalText(value: number): string {
  return String(value).replace(/^[1-9]\d{0,2}\.\d{3}$/, '$&0');
}

/** For a hint that follows the typing, where there is nothing to refuse yet. */
export function orNaN(read: () => number): number {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return Number.NaN;
    throw error;
  }
}
