import { codeStem } from '../batches/batch-code.ts';
import type { Peptide } from '../peptides/peptide.ts';
import type { StoreLine } from '../store/store-order.ts';
import { readLine, type LineText } from './line-text.ts';
import { doseOfPeptide, isSameDose, readProductText, type ProductText } from './product-text.ts';

/**
 * What a line's own words say about one peptide.
 * - `certain`: that name and that dose, and nothing else.
 * - `likely`: close, but a person should confirm it.
 * - `unrelated`: nothing links them, though the store may have its own name for it.
 * - `near-miss`: that name, but another dose, or a blend that holds it.
 */
type Fit = 'certain' | 'likely' | 'unrelated' | 'near-miss';

const MIN_ABBREVIATION = 3;
const names = new WeakMap<Peptide, ProductText>();

function nameOf(peptide: Peptide): ProductText {
  const name = names.get(peptide) ?? readProductText(peptide.name);
  names.set(peptide, name);
  return name;
}

export function fitOf(line: StoreLine, peptide: Peptide): Fit {
  const text = readLine(line);
  const name = nameOf(peptide);
  const [lineKey, nameKey] = [text.words.join(''), name.words.join('')];
  if (nameKey === '') return 'unrelated';

  const isSameName = lineKey === nameKey;
  const isNamed =
    isSameName ||
    holdsRun(text.words, nameKey) ||
    text.words.toSorted().join() === name.words.toSorted().join();
  const isShortened = lineKey.length >= MIN_ABBREVIATION && nameKey.startsWith(lineKey) && !name.isBlend;
  if (!isNamed && !isShortened && !skuSpellsOut(line, peptide)) return 'unrelated';

  const isPartOfBlend = text.isBlend && !name.isBlend && lineKey.length > nameKey.length;
  if (isPartOfBlend || !allowsDose(text, peptide)) return 'near-miss';
  return isSameName && text.doses.length === 1 && text.otherWords.length === 0 ? 'certain' : 'likely';
}

/** A blend's "5mg/5mg" may be on file as 5 mg or as 10 mg. A line that gives no dose allows any. */
export function allowsDose({ doses }: LineText, peptide: Peptide): boolean {
  const [first] = doses;
  if (!first) return true;
  const total = { ...first, amount: doses.reduce((sum, { amount }) => sum + amount, 0) };
  return [...doses, total].some((dose) => isSameDose(dose, doseOfPeptide(peptide)));
}

/** Two products can share a prefix, so this only chooses among those that the name already fits. */
export function skuPointsTo(line: StoreLine, peptide: Peptide): boolean {
  return skuSpellsOut(line, peptide) || bare(line.sku) === bare(codeStem(peptide));
}

/** The same product entered twice. */
export function isSameProduct(a: Peptide, b: Peptide): boolean {
  if (a.id === b.id) return true;
  return bare(a.name) === bare(b.name) && isSameDose(doseOfPeptide(a), doseOfPeptide(b));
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

/** Whether some neighbouring words spell `key` exactly. */
function holdsRun(words: string[], key: string): boolean {
  return words.some((_, start) => {
    let run = '';
    for (let end = start; end < words.length && run.length < key.length; end++) run += words[end];
    return run === key;
  });
}
