/** A measured number, and what its line says that it was measured on. */
export interface Figure {
  value: number;
  /** As printed, with a decimal point and any sign, but no unit. */
  text: string;
  isBound: boolean;
  /** Such as "Vial 2", "KPV" or "Average". */
  name: string;
}

export type Unit = '%' | 'mg' | 'mcg' | 'IU';

export const NUMBER = String.raw`\d{1,3}(?:,\d{3})+\.\d+|\d{1,6}(?:[.,]\d{1,5})?`;

/** Some labs print ± as an underlined plus. */
const TOLERANCE = new RegExp(String.raw`\(?(?:±|\+/-|(?<=% ?)\+) ?(?:${NUMBER}) ?(?:%|mg)?\)?`, 'gi');
const LIMIT_WORDS =
  /\b(?:nlt|nmt|min(?:imum)?|max(?:imum)?|at least|not less|limit|spec\w*|target|label\w*|claim\w*|nominal|expected)\b/i;
const RANGE = /\d ?(?:%|mg)? ?(?:-|~|to) ?[\d.,]+ ?(?:%|mg)/i;

export function isLimit(text: string): boolean {
  return LIMIT_WORDS.test(text);
}

/** Not a number for "1,250", which is a thousand in one country and one in another. */
export function numberOf(text: string): number {
  if (text.includes('.')) return Number(text.replaceAll(',', ''));
  if (/^[1-9]\d{0,2},000$/.test(text)) return Number(text.replace(',', ''));
  return /^[1-9],\d{3}$/.test(text) ? NaN : Number(text.replace(',', '.'));
}

/** The figures in a cell. A limit, a range or a sentence gives none. `isUnitKnown` lets a bare number count. */
export function figuresIn(cell: string, unit: Unit, isUnitKnown = false): Figure[] {
  const text = cell
    .replace(/(?<![a-z])[μu]g\b/g, 'mcg')
    .replace(/(?<=\d) ?area ?%/gi, '%')
    .replace(TOLERANCE, '')
    .replace(/(?<=\d ?(?:%|mg)) ?\([^)]*\)/gi, '')
    .trim();
  // In "BPC-157 - 5.1 mg" the dash is no range.
  if (isLimit(text) || RANGE.test(text.replace(/[a-z]+[- ]?\d+ - /gi, ''))) return [];
  const isBare = isUnitKnown && new RegExp(`^[>≥]? ?(?:${NUMBER})$`).test(text);
  const pattern = new RegExp(
    String.raw`(?<![\w.,])([<>≤≥]=?)? ?(${NUMBER}) ?${unit}(?![a-z]| ?/ ?(?!vial|\d|\s))`,
    'gi',
  );
  const figures: Figure[] = [];
  let end = 0;
  for (const match of (isBare ? text + unit : text).matchAll(pattern)) {
    const [whole, sign = '', digits = ''] = match;
    const name = text.slice(end, match.index).replace(/^(?:\/vial)?[\s;,+/&]*(?:and )?|[\s:=-]+$/g, '');
    const value = numberOf(digits);
    // "1 250 mg" is not 250 mg.
    if (!(value >= 0) || /[<≤]/.test(sign) || name.length > 40 || /^\d+$/.test(name)) return [];
    if (figures.length > 0 && !name && !/[;,+/&]|and/.test(text.slice(end, match.index))) return [];
    const printed = /^\d+,(?!000$)\d+$/.test(digits) ? digits.replace(',', '.') : digits.replaceAll(',', '');
    figures.push({ value, text: sign + printed, isBound: sign !== '', name });
    end = match.index + whole.length;
  }
  return text.length - end > 20 ? [] : figures;
}
