import { agreed, type Field } from './fields.ts';
import { figuresIn, isLimit, type Figure, type Unit } from './figures.ts';
import { rowOf, type Row } from './rows.ts';
import { VIAL } from './tables.ts';

/* What purity and content have in common: finding a test's figures, and making one list of them. */

const METHOD_OR_UNIT = /lc\b|\b(?:uv|ms|area|nm|mg|mcg|iu|usp|net|per|by|assay|as is)\b|%/i;
const SUMMARY = /\b(?:average|avg|mean|total|overall)\b/i;

/** Each label's figures. Rows that each name a vial or an analyte make one list. */
export function listsOf(fields: Field[], unit: Unit): Figure[][] {
  const named = new Map<string, Figure>();
  const lists: Figure[][] = [];
  for (const field of fields) {
    const [name, figures] = [nameOf(field), figuresOf(field, unit)];
    const [only] = figures;
    if (name && only && figures.length === 1 && !named.has(name)) named.set(name, { ...only, name });
    else lists.push(figures);
  }
  return [...lists, [...named.values()]].filter((list) => list.length > 0);
}

/** The vial or analyte in a label such as "Purity (Vial 2)" or "Quantity: KPV". */
export function nameOf({ words, rest }: Field): string {
  const names = [...words.matchAll(/[([]([^)\]]+)/g)].map(([, name = '']) => name);
  if (!/\d ?(?:%|mg|mcg|iu)|^[\d.,]+$/i.test(rest)) names.push(rest);
  return names.find((name) => name && !METHOD_OR_UNIT.test(name) && !SUMMARY.test(name)) ?? '';
}

/** A result is often printed twice, or as a list and its average. Any other difference leaves it unread. */
export function settle(lists: Figure[][], summariesOf: (values: number[]) => number[]): Figure[] {
  const valuesOf = (list: Figure[]): number[] => list.map(({ value }) => value).sort((a, b) => a - b);
  const [longest = []] = lists.toSorted((a, b) => b.length - a.length);
  const values = valuesOf(longest);
  const isSummary = ([only, ...others]: Figure[]): boolean =>
    only !== undefined &&
    others.length === 0 &&
    values.length > 1 &&
    summariesOf(values).some((summary) => Math.abs(summary - only.value) < 0.06);
  return lists.every((list) => agreed([values, valuesOf(list)]) || isSummary(list)) ? longest : [];
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** One failed row fails the test. */
export function markAmong(fields: Field[], unit: Unit): Row['mark'] {
  const marks = fields.flatMap((field) => measuredRow(field, unit).mark ?? []);
  return marks.includes('failed') ? 'failed' : marks[0];
}

function measuredRow(field: Field, unit: Unit): Row {
  return rowOf(field, (text) => figuresIn(text, unit, field.words.includes(unit)).length > 0);
}

function figuresOf(field: Field, unit: Unit): Figure[] {
  if (isLimit(field.words)) return [];
  const { values, isResult, unitWords } = measuredRow(field, unit);
  const isUnitKnown =
    unit === '%'
      ? isResult || unitWords.includes('%')
      : new RegExp(`\\b${unit}\\b(?!/ml)`, 'i').test(unitWords);
  const cells = values.flatMap(({ text, y }) => {
    const figures = figuresIn(text, unit, isUnitKnown).filter(
      (figure) => isResult || !looksLikeLimit(figure, unit),
    );
    return figures.length > 0 ? { y, figures } : [];
  });
  const areSideBySide = cells.some(({ y }, index) => Math.abs(y - (cells[index - 1]?.y ?? Infinity)) < 2);
  const figures = cells.flatMap((cell) => cell.figures);
  // Unless each is a vial's, nothing says which of them is the result.
  if (areSideBySide && !figures.every(({ name }) => VIAL.test(name))) return [];
  const parts = figures.filter(({ name }) => !SUMMARY.test(name));
  if (figures.length === 1) return figures;
  // One part beside a total means that the others were missed.
  return parts.length > 1 ? parts : [];
}

/** ">98%", "≥99.0%" and a bare "98%" are what was asked for. ">99.80%" is what was found. */
function looksLikeLimit({ isBound, text }: Figure, unit: Unit): boolean {
  return isBound ? !/^>\d+\.(?!00|50)\d\d/.test(text) : unit === '%' && /^9[5-9]$/.test(text);
}
