import type { Field } from './fields.ts';
import type { Figure } from './figures.ts';
import { listsOf, markAmong, nameOf, settle, sum } from './measures.ts';
import type { Row } from './rows.ts';

/** No two vials or analytes differ by this many points: the lower figure is something else. */
const MAX_SPREAD = 50;

export function purityOf(
  fields: Field[],
  product: string | null,
): { values: number[]; text: string; mark: Row['mark'] } {
  const all = fields.filter(({ kind }) => kind === 'purity');
  // An impurity may have a row of "purity" too, beside the product's own.
  const own = all.filter((field) => nameOf(field).toLowerCase() === product?.toLowerCase());
  const rows = own.length > 0 ? own : all;
  const settled = settle(listsOf(rows, '%'), (values) => [sum(values) / values.length, Math.min(...values)]);
  const highest = Math.max(...settled.map(({ value }) => value));
  const isOdd = ({ value, name }: Figure): boolean =>
    value > 100 || highest - value > MAX_SPREAD || /impur/i.test(name);
  const figures = settled.some(isOdd) ? [] : settled;
  return {
    values: figures.map(({ value }) => value),
    text: figures.map(({ text }) => `${text}%`).join('; '),
    mark: markAmong(rows, '%'),
  };
}
