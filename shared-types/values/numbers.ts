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

/** The mark that a cell can only be read with, such as the comma of `12,50`. */
export function markShownBy(cell: unknown): DecimalMark | undefined {
  const digits = typeof cell === 'string' && /[.,]/.test(cell) && figureIn(cell)?.digits;
  if (!digits) return undefined;
  const marks = (['.', ','] as const).filter((mark) => valueUnder(mark, digits) !== undefined);
  return marks.length === 1 ? marks[0] : undefined;
}
