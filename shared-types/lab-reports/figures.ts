import { valueUnder } from '../values/numbers.ts';

/** All that a written figure could be: ">98" has no top, and "94-96" is a span. */
export interface Span {
  low: number;
  high: number;
}

interface Figure extends Span {
  unit: string;
  /** The text between the figure before it and itself. */
  lead: string;
}

const NUMBER = String.raw`\d+(?:[.,]\d+)*|\.\d+`;
const SIGN = String.raw`[<>]=?|[≤≥]|(?:not )?(?:less|more|greater) than|below|under|above|over|nlt|nmt`;
const UNIT = String.raw`%|eu ?/ ?[\p{L}]+|(?:mcg|[uμ]g|mg|g|iu|ml)(?!\p{L}| ?/ ?(?:ml|m?g)\b)`;
const FIGURE = new RegExp(
  String.raw`(${SIGN})? ?(?<![\p{L}\d.,]|\p{L}-)(?:(${NUMBER}) ?(?:\p{Pd}|to) ?)?(${NUMBER}) ?(${UNIT})`,
  'gu',
);
const IS_FLOOR = /^(>|≥|not less|more|greater|above|over|nlt)/;
const EXCLUDES_ITSELF = /^([<>]$|less|more|greater|below|under|above|over)/;
const HAIR = 1e-6;

const NUMBERED_VIAL = /\b(?:vial|sample|run|rep(?:licate)?)s? ?#?\d{1,2}(?![.,]?\d| ?(?:%|m?c?g))/g;
const TOLERANCE = /(?:±|\+\/?-) ?[\d.,]*\d(?: ?%)?/g;
/** A comma between digits belongs to the number. */
const CLAUSE_END = /[;()[\]|]|(?<!\d),|,(?!\d)|(?<!eu) \/ |(?<=\d)\/(?=\d)| and /;
const AMOUNT = String.raw`(?:(?:${NUMBER}) ?(?:\p{Pd}|to) ?)?(?:${NUMBER}) ?(?:${UNIT})?`;
const A_LIMIT = 'limit|spec(?!imen)|requir|accept|claim|nominal|expect|target|label|declared|stated';
const OTHER_MEASURE = String.raw`impurit|water|moisture|peptide content(?=[^\d]*[\d.,]+ ?%)|\b(?:tfa|r?sd|lo[dq])\b`;
/** Figures that are not the result: a limit, the label, another measure, a wavelength, a count of vials. */
const ASIDES = [
  String.raw`${AMOUNT} (?:${A_LIMIT})\p{L}*(?= ?[:/(][^\d]*\d)`,
  String.raw`(?<!of (?:the )?)(?:${A_LIMIT})[^\d,;%]{0,20}?${AMOUNT}`,
  String.raw`(?:${OTHER_MEASURE})[^\d,;()]{0,20}?${AMOUNT}`,
  String.raw`${AMOUNT} (?:total )?(?:${OTHER_MEASURE})`,
  String.raw`\d+ ?nm\b|\bn ?= ?\d+`,
].map((source) => new RegExp(source, 'gu'));
/** A number that is no part of a name such as BPC-157. */
const LOOSE_NUMBER = /(?<![\p{L}\d]|\p{L}-)\d/u;
const BARE_NUMBER = /^(?:vial|[ :])*[\d.,]*\d(?=[ .]*$)/;
const BARE_PERCENTAGE = /^(?:vial|purity|hplc|[ :<>=≤≥~])*[1-9]\d[\d.,]*(?<=\d)(?=[ .]*$)/;
/** A higher figure has lost its decimal point, and could be anything. */
const MOST_PURITY = 110;

/** So that every figure counts, whichever one a word such as "limit" was about. */
export function withoutLimitWords(result: string): string {
  return result.replace(new RegExp(String.raw`(?<!of (?:the )?)(?:${A_LIMIT})\p{L}*`, 'giu'), ' ');
}

/** A result's parts, without its asides. A unit that is written once, after a list, goes to each number. */
export function clausesOf(result: string): string[] {
  const plain = result
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/per ?cent|area ?%/g, '%')
    .replace(TOLERANCE, '')
    .replace(NUMBERED_VIAL, 'vial ');
  const text = ASIDES.reduce((left, aside) => left.replace(aside, ''), plain);
  const unit =
    [...text.matchAll(FIGURE)].map((match) => match[4]).findLast((each) => each !== '%') ??
    (text.includes('%') ? '%' : '');
  return text.split(CLAUSE_END).map((clause) => clause.replace(BARE_NUMBER, `$&${unit}`));
}

/** A number that was not understood could be the worst vial. So it can be anything, and nothing passes by itself. */
export function doubtsIn(clauses: string[]): Span[] {
  return clauses.some((clause) => LOOSE_NUMBER.test(clause.replace(FIGURE, ' ')))
    ? [{ low: 0, high: Infinity }]
    : [];
}

/** "1,200" is a thousand and more only in the small units, and "1,200 mg" could be either. */
function spanOf(digits: string, unit: string): Span {
  const values = [valueUnder('.', digits), valueUnder(',', digits)].filter((value) => value !== undefined);
  if (values.length === 0) return { low: -Infinity, high: Infinity };
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (unit === 'iu') return { low: high, high };
  if (unit === '%' || !digits.includes(',')) return { low, high: low };
  return unit === 'mcg' ? { low: high, high } : { low, high };
}

export function figuresIn(clause: string): Figure[] {
  let end = 0;
  return [...clause.matchAll(FIGURE)].map((match) => {
    const [whole, sign, from, to = '', written = ''] = match;
    const lead = clause.slice(end, match.index);
    end = match.index + whole.length;
    const unit = written.replaceAll(' ', '').replace(/^[uμ]g$/, 'mcg');
    const [first, last] = [spanOf(from ?? to, unit), spanOf(to, unit)];
    // In "BPC 157 - 5 mg" the first number belongs to the name.
    const span = first.low < last.low ? { low: first.low, high: last.high } : last;
    return { ...(sign ? signed(sign, span) : span), unit, lead };
  });
}

function signed(sign: string, { low, high }: Span): Span {
  const hair = EXCLUDES_ITSELF.test(sign) ? HAIR : 0;
  return IS_FLOOR.test(sign) ? { low: low + hair, high: Infinity } : { low: 0, high: high - hair };
}

/** A figure for each vial or analyte. A number from 10 up needs no percent sign. */
export function puritiesIn(result: string): Span[] {
  const clauses = clausesOf(result).map((clause) => clause.replace(BARE_PERCENTAGE, '$&%'));
  const purities = clauses
    .flatMap(figuresIn)
    .filter(({ unit }) => unit === '%')
    .map(({ low, high }) => ({ low: low > MOST_PURITY ? 0 : low, high }));
  return [...purities, ...doubtsIn(clauses)];
}

/** Empty if any is in another unit than the limit's. */
export function endotoxinsIn(result: string, unit: string): Span[] {
  const clauses = clausesOf(result);
  const figures = clauses.flatMap(figuresIn);
  return figures.every((figure) => figure.unit === unit.toLowerCase())
    ? [...figures, ...doubtsIn(clauses)]
    : [];
}
