import { codeStem } from '../batches/batch-code.ts';
import type { Peptide } from '../peptides/peptide.ts';
import type { StoreLine } from '../store/store-order.ts';
import { doseOf, isSameDose, totalOf } from './doses.ts';
import { readLine, type LineText } from './line-text.ts';
import { nameFitOf, spellsOut } from './name-fit.ts';
import { isCountUnsure } from './pack-size.ts';
import { readProductText, type ProductText } from './product-text.ts';

/**
 * What a line's own words say about one peptide.
 * - `certain`: that name and that dose, and nothing else.
 * - `likely`: close, but a person should confirm it.
 * - `unrelated`: nothing links them, though the store may have its own name for it.
 * - `near-miss`: that name, but another dose or form, or a blend that holds it.
 */
type Fit = 'certain' | 'likely' | 'unrelated' | 'near-miss';

const names = new WeakMap<Peptide, ProductText>();

function nameOf(peptide: Peptide): ProductText {
  const name = names.get(peptide) ?? readProductText(peptide.name);
  names.set(peptide, name);
  return name;
}

export function fitOf(line: StoreLine, peptide: Peptide): Fit {
  const text = readLine(line);
  const name = nameOf(peptide);
  const nameFit = nameFitOf(text, name);
  if (nameFit === 'unrelated' && !skuSpellsOut(line, peptide)) return 'unrelated';
  const isInBundle = text.isBundle && text.doses.length > 1 && !name.isBundle;
  if (nameFit === 'other' || isInBundle || !allowsDose(text, peptide)) return 'near-miss';
  // A shop may keep its kits as a product of their own, and count them whole.
  const isCounted = isCountUnsure(text) === isCountUnsure(name);
  const saysNoMore = text.doses.length === 1 && text.otherWords.length === 0;
  return nameFit === 'same' && isCounted && saysNoMore ? 'certain' : 'likely';
}

/** A blend's "5mg/5mg" may be on file as 5 mg or as 10 mg. A line that gives no dose allows any. */
export function allowsDose({ doses }: Pick<LineText, 'doses'>, peptide: Peptide): boolean {
  const total = totalOf(doses);
  const own = doseOf(peptide);
  return doses.length === 0 || [...doses, ...(total ? [total] : [])].some((dose) => isSameDose(dose, own));
}

/** The catalogue tells its products apart: a line that is one of them is none of those with names like it. */
export function unlessAnother(line: StoreLine, likely: Peptide[], catalogue: readonly Peptide[]): Peptide[] {
  const text = readLine(line);
  const hasSameName = (peptide: Peptide): boolean => nameFitOf(text, nameOf(peptide)) === 'same';
  if (catalogue.some(hasSameName))
    return likely.filter((peptide) => hasSameName(peptide) || skuSpellsOut(line, peptide));
  // "Semax Selank" is a blend, though nothing joins the two.
  const named = catalogue.map(nameOf).filter((name) => spellsOut(text, name));
  const isBesideAnother = (name: ProductText): boolean =>
    !name.isBlend &&
    named.includes(name) &&
    named.some(({ words }) => !words.some((word) => name.words.includes(word)));
  return likely.filter((peptide) => !isBesideAnother(nameOf(peptide)));
}

/** Two products can share a prefix, so this only chooses among those that the name already fits. */
export function skuPointsTo(line: StoreLine, peptide: Peptide): boolean {
  return skuSpellsOut(line, peptide) || bare(line.sku) === bare(codeStem(peptide));
}

/** The same product entered twice. */
export function isSameProduct(a: Peptide, b: Peptide): boolean {
  if (a.id === b.id) return true;
  return bare(a.name) === bare(b.name) && isSameDose(doseOf(a), doseOf(b));
}

export function mentionsWater({ name }: { name: string }): boolean {
  return /\bwater\b|bacteriostatic|\bbac\b/i.test(name);
}

/** "BPC-157-10" or "BPC157-10MG" for BPC-157 10 mg. */
function skuSpellsOut({ sku }: StoreLine, { name, dose, doseUnit }: Peptide): boolean {
  return [`${name}${dose}`, `${name}${dose}${doseUnit}`].some((spelt) => bare(spelt) === bare(sku));
}

function bare(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d.]/gu, '');
}
