import { DOSE_UNITS } from '../peptides/peptide.ts';
import { fold } from './fold.ts';

/** Says whether a record, given as its `searchTextOf`, is one that was asked for. */
export type Matcher = (searchText: string) => boolean;

/** Keeps the patterns small when a whole page is pasted in. */
const MAX_SEARCH_LENGTH = 300;

const UNIT = `(?:${DOSE_UNITS.join('|').toLowerCase()})(?![a-z])`;
const DOSE = `\\d+(?:\\.\\d+)?${UNIT}`;
const IS_DOSE = new RegExp(`^${DOSE}$`);
const SPACE_BEFORE_UNIT = new RegExp(`(?<=\\d) +(?=${UNIT})`, 'g');

/** A space, and all punctuation but the `@` of an email. */
const GAP = '[ -/:-?[-`{-~]';
/** Within a number. "25mg" is not in "2.5mg", nor "15mg" in "GLP-1 5mg", nor order 5710 in "BPC-157 10mg". */
const NUMBER_GAP = `(?:(?!(?<=\\d)\\.\\d| [\\d.]+ ?${UNIT})${GAP})`;
/** What of a typed word is left out: every gap but a leading `#` and a decimal point. */
const TYPED_GAP = new RegExp(`(?!^#.|(?<=\\d)\\.\\d)${GAP}`, 'g');

/** What a record can be found by. Work it out once for a record, and not for each keystroke. */
export function searchTextOf(...fields: string[]): string {
  return fold(fields.join('\n'));
}

/**
 * Wants all the words, in any order, whatever the case, accents, dashes and spaces. A word lies within one field.
 * Gaps are stepped over here rather than taken out of the records, which would run their numbers together.
 */
export function matcherOf(typed: string): Matcher {
  const words = wordsOf(typed);
  if (words.length === 0) {
    const punctuation = fold(typed).trim();
    return (searchText) => searchText.includes(punctuation);
  }
  // The longest is likely the rarest, and spares the others their turn.
  return words
    .sort((a, b) => b.length - a.length)
    .map(wordMatcher)
    .reduce((first, next) => (searchText) => first(searchText) && next(searchText));
}

/** Whether all that `typed` finds is among what `earlier` found, as it mostly is after one more keystroke. */
export function isNarrower(typed: string, earlier: string): boolean {
  const [words, earlierWords] = [wordsOf(typed), wordsOf(earlier)];
  const isKept = (old: string): boolean =>
    IS_DOSE.test(old) ? words.includes(old) : words.some((word) => word.startsWith(old));
  return earlierWords.length > 0 && earlierWords.every(isKept);
}

/** A number or code that was copied with its caption: "Order #1001" is "#1001", and "Batch no. 77" is "77". */
export function withoutCaption(text: string): string {
  return text.replace(/^(?:order|batch)(?: +(?:number|code|no|id))?(?:[ .:]+|(?=#))(?=\S*\d|# *\d)/i, '');
}

function wordsOf(typed: string): string[] {
  return withoutCaption(fold(typed.slice(0, MAX_SEARCH_LENGTH)).trim())
    .replace(/(?<=\d),(?=\d\d?(?!\d))/g, '.')
    .replace(SPACE_BEFORE_UNIT, '')
    .split(/\s+/)
    .map((word) => word.replace(TYPED_GAP, ''))
    .filter(Boolean);
}

function wordMatcher(word: string): Matcher {
  const startsWithDigit = /^\d/.test(word);
  const source = Array.from(word).reduce((pattern, character) => {
    const isWithinNumber = startsWithDigit && /\d$/.test(pattern) && /\d/.test(character);
    const gap = pattern === '' ? '' : `${isWithinNumber ? NUMBER_GAP : GAP}*`;
    return character === '.' ? `${pattern}[.,]` : pattern + gap + character;
  }, '');
  // "5mg" is not the end of "15mg" or of "2.5mg".
  const isDose = IS_DOSE.test(word);
  const pattern = new RegExp(isDose ? `(?<!\\d[.,]?)${source}` : source);
  // The plain test is twice as fast, and settles the first keystrokes, which most records match.
  return (searchText) => (!isDose && searchText.includes(word)) || pattern.test(searchText);
}
