import { Refusal } from '../commands/refusal.ts';
import { parseCents } from './money.ts';
import { figureIn, UNITS_BESIDE, valueOf } from './numbers.ts';

/*
 * Numbers as people type them into forms. What is no number is NaN, which the field's schema refuses in its own
 * words. What could be either of two numbers is refused, with both.
 */

function read(typed: string, fitsUnit: (unit: string) => boolean, isCount = false): number {
  // Text copied from a page or a message can hold marks that nobody sees.
  const figure = figureIn(typed.replace(/\p{Cf}/gu, '').trim());
  if (!figure || !fitsUnit(figure.unit)) return Number.NaN;
  return valueOf(figure, { subject: `“${figure.digits}”`, isCount }) ?? Number.NaN;
}

/** `1,200` and `12 vials` are counts. `50-2` is not. */
export function asWhole(typed: string): number {
  return read(typed, (unit) => UNITS_BESIDE.whole.test(unit), true);
}

/** `12.5`, `12,50` and `$12.50` are all 1250. */
export function asCents(typed: string): number {
  return parseCents(String(read(typed, (unit) => UNITS_BESIDE.money.test(unit))));
}

/** A measure in `unit`, which may be typed after it. Any other unit would make it another amount. */
export function asDecimal(typed: string, unit: string): number {
  const value = read(typed, (beside) => beside === '' || beside === unit.toLowerCase());
  if (!Number.isNaN(value) || Number.isNaN(read(typed, () => true))) return value;
  throw new Refusal('invalid', `“${typed.trim()}” is not a number of ${unit}`);
}

/** `95`, `97,5` and `95 %`. */
export function asPercent(typed: string): number {
  return read(typed.replace(/%\s*$/, ''), (unit) => unit === '');
}

/** For a hint that follows the typing, where there is nothing to refuse yet. */
export function orNaN(attempt: () => number): number {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Refusal) return Number.NaN;
    throw error;
  }
}
