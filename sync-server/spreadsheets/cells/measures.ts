import type { Column } from '#shared-types/spreadsheets/columns.ts';
import { wordsOf } from '../reading/headings.ts';
import { doseUnitOf } from './doses.ts';

const OF_SEVERAL =
  /\b((kit|pack|package|case|carton|tray|dozen|bundle|set|hundred|thousand|000)s?|box(es)?|(?<!as )(of|per|x) ?\d{1,3}|\d+ ?(x|vials?|pk))\b/;
const NOT_OF_A_VIAL = /\b(total|subtotal|cents?|per (g|grams?))\b/;
const OTHER_DOSE_UNIT = /\b(g|grams?|kg|ng|l|[mμn]?mol|(mg|mcg|iu)( per)? ml)\b/;

/** Why the figures under a heading are not what the shop keeps, such as kits where it counts vials. */
export function wrongMeasure(heading: string, { type }: Column): string | undefined {
  const words = wordsOf(heading.replace('×', ' x '));
  const text = words.join(' ');
  const isOtherThanVials = OF_SEVERAL.test(text) || words.some(doseUnitOf);
  if (type === 'whole' && isOtherThanVials)
    return `“${heading}” does not count single vials, as the shop does. Give the number of vials, under a heading that says so.`;
  if (type === 'money' && (isOtherThanVials || NOT_OF_A_VIAL.test(text)))
    return `“${heading}” is not the price of one vial in dollars, which the shop keeps. Give that, under a heading that says so.`;
  if (type === 'dose' && (OTHER_DOSE_UNIT.test(text) || heading.includes('%')))
    return `“${heading}” is not in mg, mcg, IU or mL. Give the dose in one of those.`;
  return undefined;
}

/** The unit of a heading such as `Dose (mg)`. */
export function doseUnitInHeading(heading: string): string | undefined {
  return wordsOf(heading).map(doseUnitOf).find(Boolean);
}

/** A column such as "Vials per kit" hints that the file's other figures are of kits. */
export function givesPackSize(heading: string): boolean {
  return /\b((vials|units|qty|quantity)( per)? (kit|pack|box|case)|(kit|pack|box|case) size)\b/.test(
    wordsOf(heading).join(' '),
  );
}
