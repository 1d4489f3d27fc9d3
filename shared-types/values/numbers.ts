import { Refusal } from '../commands/refusal.ts';

export type DecimalMark = '.' | ',';

/** A number as it is written, and the currency or unit beside it. */
interface Figure {
  digits: string;
  unit: string;
}

const FIGURE =
  /^(-?)((?:us)?\$|[€£]|usd|eur|gbp)? ?([-+]?[\d.,](?:[\d.,' ]*\d)?(?:e[-+]?\d+)?) ?([$€£]|[a-zμ. ]*)$/;
const SHAPES: Record<DecimalMark, RegExp> = {
  '.': /^[-+]?(\d*|[1-9]\d{0,2}([,' ]\d{3})+)(\.\d+)?(e[-+]?\d+)?$/,
  ',': /^[-+]?(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d+)?(e[-+]?\d+)?$/,
};

/** What may stand beside a count, and beside an amount of money. */
export const UNITS_BESIDE = {
  whole: /^(|vials?|bottles?|pcs?|pieces?|units?|ea|each|x)$/,
  money: /^(|(us)?\$|[€£]|usd|eur|gbp)$/,
};

export function figureIn(cell: string): Figure | undefined {
  if (cell.length > 60) return undefined;
  const match = FIGURE.exec(cell.normalize('NFKC').toLowerCase().replace('−', '-').replaceAll('’', "'"));
  if (!match) return undefined;
  const [, sign = '', currency, digits = '', unit = ''] = match;
  return currency && unit && !/^(usd|eur|gbp)$/.test(unit)
    ? undefined
    : { digits: sign + digits, unit: currency ?? unit.replace(/\.$/, '') };
}

/** The value of the digits if `mark` is their decimal mark, and undefined if it cannot be. */
export function valueUnder(mark: DecimalMark, digits: string): number | undefined {
  if (!SHAPES[mark].test(digits)) return undefined;
  const value = Number(digits.replace(mark === '.' ? /[,' ]/g : /[.' ]/g, '').replace(',', '.'));
  return Number.isNaN(value) ? undefined : value;
}

interface Clues {
  /** What a refusal calls the number. */
  subject: string;
  isCount?: boolean;
  /** The one that the other numbers of its file have. */
  decimalMark?: DecimalMark;
}

/** Undefined if it is no number. What could be either of two numbers is refused, with both. */
export function valueOf(
  { digits, unit }: Figure,
  { subject, isCount, decimalMark }: Clues,
): number | undefined {
  const [withPoint, withComma] = [valueUnder('.', digits), valueUnder(',', digits)];
  if (withPoint === undefined || withComma === undefined || withPoint === withComma)
    return withPoint ?? withComma;

  // Only numbers such as 1,200 and 1.200 are still ambiguous here.
  const [small, large] = [Math.min(withPoint, withComma), Math.max(withPoint, withComma)];
  if (unit === 'iu') return large;
  if (decimalMark) return decimalMark === '.' ? withPoint : withComma;
  if (unit.includes('$')) return withPoint;
  // Nobody counts to three decimal places, though a program may write 5 as 5.000.
  if (isCount && !digits.endsWith('.000')) return large;
  const plainly = decimalText(small).replace(/\.\d$/, '$&0');
  throw new Refusal('invalid', `${subject} could mean ${large} or ${small}. Write ${large}, or ${plainly}`);
}

/** A number written so that it reads back as itself: 1.125 alone could be 1125. */
export function decimalText(value: number): string {
  return String(value).replace(/^[1-9]\d{0,2}\.\d{3}$/, '$&0');
}

/** The mark that a cell can only be read with, such as the comma of `12,50`. */
export function markShownBy(cell: unknown): DecimalMark | undefined {
  const digits = typeof cell === 'string' && /[.,]/.test(cell) && figureIn(cell)?.digits;
  if (!digits) return undefined;
  const marks = (['.', ','] as const).filter((mark) => valueUnder(mark, digits) !== undefined);
  return marks.length === 1 ? marks[0] : undefined;
}
