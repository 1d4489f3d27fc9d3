import { DOSE_UNITS, type Peptide } from '#shared-types/peptides/peptide.ts';
import { withoutInvisibles } from '#shared-types/values/invisible-characters.ts';

export type Product = Pick<Peptide, 'name' | 'dose' | 'doseUnit'>;

const DOSE = String.raw`(\d+(?:[.,]\d+)?) ?(mg|mcg|[uµμ]g|iu|ml)`;
/** A name, then a dash, a bracket or a space, then a dose, and perhaps the word for what holds it. */
const NAME_AND_DOSE = new RegExp(
  String.raw`^(.*?[\p{L}\d+)])(?:[\s,:(\[\p{Pd}]+|(?<=\p{L}))${DOSE}(?:[ /]?(?:per )?(?:vial|bottle))?[)\]]?$`,
  'iu',
);
/** The name holds a dose of its own, or ends in the first half of a sum or a product. */
const MORE_THAN_ONE = new RegExp(String.raw`${DOSE}\b|\s\d+ ?[x+]$`, 'iu');

export function doseUnitOf(word: string): Product['doseUnit'] | undefined {
  const keyword = word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\.$/, '')
    .replace(/^[μu]g$/, 'mcg');
  return DOSE_UNITS.find((unit) => unit.toLowerCase() === keyword);
}

/** "Selank 10mg" as a name and a dose. Undefined if it ends in none, or in one that is unsure, as a blend's is. */
export function splitProductName(written: string): Product | undefined {
  if (written.length > 250) return undefined;
  const [, name = '', digits = '', unit = ''] = NAME_AND_DOSE.exec(withoutInvisibles(written)) ?? [];
  const doseUnit = doseUnitOf(unit);
  // `000` is the end of a number that has a space between its thousands.
  if (!doseUnit || MORE_THAN_ONE.test(name) || /^0\d/.test(digits)) return undefined;
  if (!/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits))
    return { name, dose: Number(digits.replace(',', '.')), doseUnit };
  const isThousands = digits.includes(',') || doseUnit === 'IU' || doseUnit === 'mcg';
  return isThousands ? { name, dose: Number(digits.replace(/\D/, '')), doseUnit } : undefined;
}
