import { DOSE, doseOf, isSameDose, UNIT, writtenDosesIn, type Dose } from './doses.ts';
import { readPack, type Pack } from './pack-size.ts';

/** What a product's name says, with spelling, punctuation and sales talk taken out. */
export interface ProductText extends Pack {
  /** Runs of letters and runs of digits: "BPC-157" and "bpc157" are both `bpc`, `157`. */
  words: string[];
  /** The words outside brackets, then those of each aside, such as another name for it. Each is split as a blend is. */
  phrases: string[][][];
  doses: Dose[];
  /** It calls itself a blend, a stack or the like, or joins several names. */
  isBlend: boolean;
  /** Its products come in vials of their own. */
  isBundle: boolean;
  /** The text as it was written, without its pack and its sales talk. */
  written: string;
}

const JOINER = /&|\s\+\s|(?<=\d)\+\s|[+/](?=\s?\p{L})|\s\/\s|\b(?:and|plus|with)\b/iu;
export const BLEND = /\b(?:blend|stack|combo|mix)\b/i;
/** The words for with and without DAC, which are different products. */
export const DAC = new Set(['dac', 'nodac']);
const ASIDE = /[([]([^()[\]]*)[)\]]|(?:\s\p{Pd}\s|[:|])([^([]*)/gu;
/** No aside, but the end of a name, as in "GLP-1 (S)". */
const LETTER_IN_BRACKETS = /\((\p{L})\)/gu;
/** A sign that follows a dose, and comes before another name with a dose of its own. */
const NEXT_PRODUCT = new RegExp(
  String.raw`(?<=\d ?${UNIT}[^+&]{0,20}?)\s*(?:[+&]|,\s|\b(?:and|plus|with)\b)\s*(?=[^+&,]*\p{L}[^+&,]*\d ?${UNIT})(?![\d.]+ ?${UNIT}\s*(?:$|[+&,)]))`,
  'iu',
);
/** A blend's "5/5mg" or "5+5mg". */
const SHARED_UNIT = new RegExp(
  String.raw`(?<=^|[\s(])(?:[1-9]\d?(?:\.\d)? ?[/+] ?)+[\d.]+ ?(${UNIT})`,
  'giu',
);
const SALES_TALK =
  /(?:\b(?:for )?(?:lab(?:oratory)? )?research(?: use| purposes)?(?: only| grade)?|\b(?:high[ -]purity|lyophili[sz](?:ed|[eé])|powder|per vial|vial|single|on sale|sale|new|ruo|buy|online|in stock|pre-?order|best ?seller|clearance))(?!\p{L})|[>≥]? ?\b9\d(?:\.\d+)? ?%\+?(?: purity| pure)?|(?:\bwith )?\b0\.9 ?% benzyl alcohol/giu;
const SPELLINGS: Record<string, string> = { α: 'alpha', β: 'beta', γ: 'gamma', μ: 'u' };
const SYNONYMS = new Map(
  Object.entries({ i: '1', ii: '2', iii: '3', bac: 'bacteriostatic', frag: 'fragment' }),
);

/** Words that never tell one product from another. */
const FILLER = new Set(['and', 'blend', 'lyophilise', 'peptide', 'peptides']);

export function readProductText(text: string): ProductText {
  const plain = tidied(text);
  const { rest, ...pack } = readPack(plain);
  const written = rest.replace(SALES_TALK, ' ');
  const name = withDacAsOneWord(written.replace(DOSE, ' ')).replace(LETTER_IN_BRACKETS, ' $1 ');
  const asides = [...name.matchAll(ASIDE)].map(([, inBrackets, afterDash]) => inBrackets ?? afterDash ?? '');
  const phrases = [name.replace(ASIDE, ' '), ...asides]
    .map((phrase) => phrase.split(JOINER).map(wordsIn).filter(hasAny))
    .filter(hasAny);
  const counts = splitProducts(plain).map((part) => readPack(part).packSize);
  const isEachCounted = counts.length > 1 && !counts.includes(undefined);
  return {
    ...pack,
    ...(isEachCounted && {
      packSize: counts.reduce<number>((sum, count = 0) => sum + count, 0),
      isMuddled: false,
    }),
    words: wordsIn(name),
    phrases,
    doses: withoutPackTotal(writtenDosesIn(written).map(doseOf), pack),
    isBlend: BLEND.test(name) || phrases.some((parts) => parts.length > 1),
    isBundle: isEachCounted || /\bbundle\b/i.test(name),
    written,
  };
}

/** "BPC-157 5mg + TB-500 5mg" as its two halves. Whether they share a vial is another matter. */
export function splitProducts(text: string): string[] {
  return tidied(text).split(NEXT_PRODUCT);
}

function tidied(text: string): string {
  return text
    .replace(/[™®©\p{Cf}]/gu, '')
    .normalize('NFKC')
    .replace(/\s*[×✕]\s*|\s*\*\s*(?=\d)|(?<=\d ?(?:mg|mcg|iu|ml))x(?= ?\d)/giu, ' x ')
    .replace(SHARED_UNIT, (doses, unit: string) => doses.replace(/ ?[/+] ?/g, `${unit}/`))
    .trim();
}

/** In brackets or not, it is part of the name, and "no DAC" must never be found to hold "DAC". */
function withDacAsOneWord(name: string): string {
  return name
    .replace(/\b(?:no|non|without|w\/o)[ -]?dac\b/gi, 'nodac')
    .replace(/\b(?:with|w\/)[ -]?dac\b/gi, 'dac')
    .replace(/\(\s*((?:no)?dac)\s*\)|[\p{Pd}+]\s*((?:no)?dac)\b/giu, ' $1$2 ');
}

function wordsIn(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[αβγμ]/g, (letter) => SPELLINGS[letter] ?? letter);
  return (plain.match(/\p{L}+|\d+/gu) ?? [])
    .filter((word) => !FILLER.has(word))
    .map((word) => SYNONYMS.get(word) ?? word);
}

/** In "100mg (10 x 10mg)" no vial holds 100 mg. */
function withoutPackTotal(doses: Dose[], { packSize = 1 }: Pack): Dose[] {
  const isTotal = (total: Dose): boolean =>
    doses.some((dose) => isSameDose({ ...dose, amount: dose.amount * packSize }, total));
  return doses.length === 2 && packSize > 1 ? doses.filter((dose) => !isTotal(dose)) : doses;
}

function hasAny(list: unknown[]): boolean {
  return list.length > 0;
}
