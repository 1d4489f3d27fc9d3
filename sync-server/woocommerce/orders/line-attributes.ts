import { isBareNumber } from '#shared-types/product-matching/line-text.ts';
import type { StoreLine } from '#shared-types/store/store-order.ts';
import { counted } from '#shared-types/values/words.ts';
import { textOfHtml } from './plain-text.ts';

const MAX_ATTRIBUTES = 20;
const MAX_LENGTH = 100;

export interface RawAttribute {
  name: unknown;
  value: unknown;
}

/** The values stay as the store gives them, because links are stored under them. */
export function attributesOf(raw: RawAttribute[]): Pick<StoreLine, 'attributes' | 'withUnits'> {
  const given = raw
    .map(({ name, value }) => ({ name: textOfHtml(name, MAX_LENGTH), value: textOfHtml(value, MAX_LENGTH) }))
    .filter(({ value }) => value !== '')
    .slice(0, MAX_ATTRIBUTES);
  const attributes = given.map(({ value }) => value);
  const withUnits = given.map(({ name, value }) => (isBareNumber(value) ? withUnit(value, name) : value));
  return withUnits.some((value, index) => value !== attributes[index])
    ? { attributes, withUnits }
    : { attributes };
}

/** "MG per vial" is a dose, "Vials per kit" a count of vials, and "Kits" a count of something larger. */
function withUnit(number: string, attributeName: string): string {
  const words: string[] =
    attributeName
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  const units = words.filter((word) => /^(?:mg|mcg|[uμ]g|iu|ml)$/.test(word));
  // The sum over a kit is not a vial's dose.
  if (units.length > 0) return words.includes('total') ? number : number + units.join('/');
  if (words.includes('kits') || words.includes('boxes')) return `${number} kits`;
  const isOfPills = words.some((word) => /^(?:capsule|tablet|pill)s?$/.test(word));
  if (isOfPills || !/^\d+$/.test(number)) return number;
  // "Vial size" could as well be a dose.
  if (words.includes('vials') || words.includes('pack')) return counted(Number(number), 'vial');
  return words.some((word) => ['quantity', 'qty', 'count'].includes(word)) ? `x${number}` : number;
}
