import type { Field } from './fields.ts';
import type { Figure } from './figures.ts';
import { partsOfBlend, type Identity } from './identity.ts';
import { listsOf, markAmong, settle, sum } from './measures.ts';
import type { Row } from './rows.ts';
import { isInResultsTable, VIAL } from './tables.ts';

const UNITS = ['mg', 'mcg', 'IU'] as const;

/** More than this many times the label, a "quantity" is the weight of the powder with its filler. */
const MAX_OVERFILL = 2.5;

export function contentOf(
  fields: Field[],
  identity: Identity,
): { milligrams: number[]; text: string; mark: Row['mark'] } {
  const contents = fields.filter(({ kind }) => kind === 'content');
  const quantities = fields.filter((field) => field.kind === 'quantity' && isInResultsTable(field));
  for (const unit of UNITS) {
    const dose = identity.labelledDose?.unit === unit ? identity.labelledDose.value : undefined;
    const rows = listsOf(contents, unit).length > 0 ? contents : quantities;
    const lists = listsOf(rows, unit).filter(
      (list) => !list.some(({ isBound }) => isBound) && !isVialsByAnalytes(list),
    );
    const figures = settle(lists, (values) => [sum(values) / values.length, sum(values)]);
    const isPowder =
      rows === quantities && figures.some(({ value }) => value > MAX_OVERFILL * (dose ?? Infinity));
    if (figures.length === 0 || isPowder || lacksAnAnalyte(figures, identity.product)) continue;
    return {
      milligrams: unit === 'IU' ? [] : figures.map(({ value }) => (unit === 'mcg' ? value / 1000 : value)),
      text: figures.map(({ text }) => `${text} ${unit}`).join(jointOf(figures, identity.product, dose)),
      mark: markAmong(rows, unit),
    };
  }
  return { milligrams: [], text: '', mark: undefined };
}

/** Their sum would be too low. */
function lacksAnAnalyte(figures: Figure[], product: string | null): boolean {
  const parts = partsOfBlend(product).map((part) => part.toLowerCase());
  return figures.length < parts.length && figures.every(({ name }) => parts.includes(name.toLowerCase()));
}

/** No one list can hold these, so the lab's averages are read if it prints them. */
function isVialsByAnalytes(list: Figure[]): boolean {
  const names = list.map(({ name }) => name);
  return (
    names.some((name) => VIAL.test(name)) && names.some((name) => /[a-z]{3}/i.test(name.replace(VIAL, '')))
  );
}

function jointOf(figures: Figure[], product: string | null, dose: number | undefined): string {
  if (figures.every(({ name }) => VIAL.test(name))) return '; ';
  const names = new Set(figures.map(({ name }) => name).filter((name) => /[a-z]{2}/i.test(name)));
  if (names.size === figures.length) return ' + ';
  // Parts of a blend add up to its dose. Vials each come near it.
  const areEachNearDose = dose !== undefined && figures.every(({ value }) => value >= 0.8 * dose);
  return areEachNearDose && partsOfBlend(product).length === 1 ? '; ' : ', ';
}
