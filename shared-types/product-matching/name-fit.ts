import { BLEND, DAC, type ProductText } from './product-text.ts';

/**
 * What a title says about a product's name, whatever the dose.
 * - `same`: that name and nothing else.
 * - `close`: that name among other words, shortened or misspelt.
 * - `other`: a product that is made from it, such as a blend, a spray or an analogue.
 */
type NameFit = 'same' | 'close' | 'other' | 'unrelated';

/** Words that make another product of a peptide. Those in one group mean the same. */
const FORMS = [
  'capsule capsules caps tablet tablets tabs pills oral troche troches sublingual drops strips',
  'spray nasal intranasal',
  'pen pens cartridge cartridges',
  'cream serum gel topical patch patches lotion shampoo',
].map((group) => group.split(' '));
const CHEMISTRY = [['acetyl', 'na'], ['amidate'], ['peg', 'pegylated']];

const MIN_ABBREVIATION = 3;
const MAX_CODE_LETTERS = 3;

export function nameFitOf(title: ProductText, name: ProductText): NameFit {
  if (name.words.length === 0) return 'unrelated';
  if (title.words.join('') === name.words.join('')) return 'same';
  // A quick way past most of a catalogue.
  if (!title.words.some((word) => word[0] === name.words[0]?.[0])) return 'unrelated';

  const [[main = []], [titleMain = []]] = [name.phrases, title.phrases];
  // Where both have an aside, it may be all that differs: "GLP-1 (Sema)" is not "GLP-1 (Tirz)".
  const isWhole = name.phrases.length > 1 && title.phrases.length > 1;
  const wanted = isWhole ? [name.words] : main;
  const phrases = [...(isWhole ? [] : title.phrases), ...(title.phrases.length > 1 ? [[title.words]] : [])];
  const phrase = phrases.find((parts) => names(parts.flat(), wanted));
  if (!phrase)
    return titleMain.length > 1 && titleMain.some((part) => names(part, wanted)) ? 'other' : 'unrelated';

  const saysMore = phrase.flat().filter((word) => !BLEND.test(word)).length > name.words.length;
  const isPartOfBlend = phrase.length > wanted.length || (title.isBlend && !name.isBlend && saysMore);
  const isFragment = (words: string[]): boolean => words.includes('fragment');
  const isOther =
    isPartOfBlend ||
    isFragment(phrase.flat()) !== isFragment(wanted.flat()) ||
    new Set([...title.words, ...name.words].filter((word) => DAC.has(word))).size > 1 ||
    [...FORMS, ...CHEMISTRY].some((group) => holdsAny(title, group) !== holdsAny(name, group));
  if (isOther) return 'other';
  return isFollowedByCode(phrase.flat(), name.words) ? 'unrelated' : 'close';
}

/** Whether it is sold as something other than a vial. */
export function namesAForm(text: ProductText): boolean {
  return FORMS.some((group) => holdsAny(text, group));
}

/** Whether the title, outside its asides, holds the whole of this name. */
export function spellsOut({ phrases: [main = []] }: ProductText, name: ProductText): boolean {
  return endOfRun(main.flat(), name.words.join('')) !== undefined;
}

function holdsAny({ words }: ProductText, group: string[]): boolean {
  return words.some((word) => group.includes(word));
}

/** A blend's parts may come in any order, and each may be shortened. */
function names(allWords: string[], allParts: string[][]): boolean {
  const words = allWords.filter((word) => !DAC.has(word));
  const parts = allParts.map((part) => part.filter((word) => !DAC.has(word)));
  const [only = []] = parts;
  if (parts.length === 1) return isNameOf(words, only) || words.toSorted().join() === only.toSorted().join();
  const starts = parts.map(([head = '']) => words.findIndex((word) => resembles(word, head)));
  if (starts.includes(-1) || new Set(starts).size < starts.length) return false;
  return parts.every((part, index) => {
    const start = starts[index] ?? 0;
    const end = Math.min(words.length, ...starts.filter((other) => other > start));
    const own = words.slice(start, end);
    // The blend's own name can follow its last part.
    return isNameOf(own, part) || (!own.some(isNumber) && isNameOf(own.slice(0, 1), part));
  });
}

function isNameOf(words: string[], name: string[]): boolean {
  return endOfRun(words, name.join('')) !== undefined || shortens(words, name) || isInitialsOf(words, name);
}

/** Where some neighbouring words that spell `key` exactly end. */
function endOfRun(words: string[], key: string): number | undefined {
  for (let start = 0; start < words.length; start++) {
    let [run, end] = ['', start];
    while (end < words.length && run.length < key.length) run += words[end++];
    if (run === key && key !== '') return end;
  }
  return undefined;
}

/** "Thy Alpha 1" or "BPC": it starts as the name does, and each later word is one of the name's, in order. */
function shortens([first = '', ...others]: string[], [head = '', ...tail]: string[]): boolean {
  let from = 0;
  return (
    resembles(first, head) &&
    others.every((word) => {
      const fits = (own: string): boolean => (isNumber(word) ? own === word : own.startsWith(word));
      from = tail.findIndex((own, index) => index >= from && fits(own)) + 1;
      return from > 0;
    })
  );
}

/** "MT-2" or "TA1": a few of its letters, and its number. */
function isInitialsOf([letters = '', number, ...others]: string[], name: string[]): boolean {
  if (others.length > 0 || number !== name.at(-1) || !/^[a-z]{2,3}$/.test(letters)) return false;
  const spelt = name.slice(0, -1).join('');
  return spelt.length > 2 * letters.length && new RegExp(`^${letters.split('').join('.*')}`).test(spelt);
}

function resembles(word: string, own: string): boolean {
  if (word === own) return true;
  if (isNumber(word) || word.length < MIN_ABBREVIATION) return false;
  if (own.startsWith(word)) return true;
  // Many peptides share an ending, so a slip counts only after the same start.
  const slips = own.length >= 10 ? 2 : own.length >= 7 ? 1 : 0;
  return own.startsWith(word.slice(0, MIN_ABBREVIATION)) && isWithinEdits(word, own, slips);
}

function isWithinEdits(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (edits === 0) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const [restA, restB] = [a.slice(same + 1), b.slice(same + 1)];
  return (
    isWithinEdits(restA, restB, edits - 1) ||
    isWithinEdits(a.slice(same), restB, edits - 1) ||
    isWithinEdits(restA, b.slice(same), edits - 1)
  );
}

/** "IGF-1 LR3" is not IGF-1. A code that only shortens the name, or gives its class, changes nothing. */
function isFollowedByCode(words: string[], name: string[]): boolean {
  const end = endOfRun(words, name.join(''));
  const [letters = '', number = ''] = end === undefined ? [] : words.slice(end);
  const isCode = isNumber(number) && !isNumber(letters) && letters.length <= MAX_CODE_LETTERS;
  return isCode && letters !== 'glp' && !isInitialsOf([letters, number], name);
}

function isNumber(word: string): boolean {
  return /^\d/.test(word);
}
