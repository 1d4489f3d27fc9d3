import { UNIT } from './doses.ts';

/** How many vials one unit of a product holds. */
export interface Pack {
  /** Where the text says "3 vials" or the like. */
  packSize: number | undefined;
  /** It says "kit", "box" or "vials", with a count or without. */
  isPack: boolean;
  /** Its count is a bare "x2", which does not say of what. */
  isMultiplier: boolean;
  /** It gives counts that disagree, or that may multiply. */
  isMuddled: boolean;
}

const NUMBER_WORDS = new Map(
  Object.entries({
    one: 1,
    single: 1,
    two: 2,
    twin: 2,
    three: 3,
    four: 4,
    five: 5,
    six: 6,
    ten: 10,
    twelve: 12,
  }),
);
const WORD = [...NUMBER_WORDS.keys()].join('|');
/** Above 100, a number before "vials" is more likely the end of a name, as in "TB 500 vials". */
const COUNT = String.raw`(100|[1-9]\d?|${WORD})`;
const ALONE = String.raw`(?<![\p{L}\d.-]|\d,)`;
const ENDS = String.raw`(?![\p{L}\d%]|[.,]\d| ?${UNIT})`;
/** Where a number cannot be part of a name: at the start, in brackets, or after the dose. */
const APART = String.raw`(?<=^|[(\[|,] ?|\s\p{Pd} |\d ?${UNIT}[\s)/:\p{Pd}]*)(?<!\d[.,]?)`;
const BOX = 'kit|pack|box|set|case|tray';
const VIALS = 'vials|bottles|ampoules|ampules|amps';

const patternOf = (source: string): RegExp => new RegExp(source, 'giu');

/** Below this, the number in "Kit x2" more likely counts kits than vials. */
const SMALLEST_KIT = 5;

const BEFORE_DOSE = String.raw`${ALONE}${COUNT} ?x ?(?=[\d.,]+ ?${UNIT})`;

/** Each takes out what it has read, so the order counts. */
const COUNTS = [
  String.raw`\b(?:${BOX}|bundle) of ${COUNT}${ENDS}(?: (?:${VIALS}|vial)\b)?(?: ?x\b)?`,
  String.raw`(?:${APART}|\bx ?)([1-9]\d{0,2}|${WORD}) ?x?[ -]?(?:${VIALS}|vial|bottle)\b(?: ?x\b)?`,
  String.raw`(?:\bx ?|${APART}|${ALONE})${COUNT} ?x?[ -]?(?:${VIALS}|pack|pk|pcs|pieces|ct|count)\b(?: ?x\b)?`,
  // In "Melanotan 2 vial" the number is part of the name.
  String.raw`${ALONE}(?:${COUNT}-?|(${WORD}) )vial\b`,
  BEFORE_DOSE,
  String.raw`${APART}${COUNT} ?(?:x\b|(?:/|per) ?(?:${BOX})\b)`,
  String.raw`\bx ?${COUNT}${ENDS}`,
  String.raw`\b(?:${BOX}|qty):? ?\(?${COUNT}\)?$`,
].map(patternOf);
/** Any other number in such a title counts the pills. */
const BOTTLE_COUNTS = [patternOf(String.raw`(?:\bx ?|${ALONE})${COUNT}[ -]?(?:bottles?|pack)\b`)];
const PILLS = /\b(?:\d*(?:capsules?|caps|tablets?|tabs|softgels?|troches?|strips))\b/i;
const PACK_WORDS = patternOf(
  String.raw`(?:\b(?:${APART}1|one|full|half|per)[ -])?\b(?:${BOX}|kits|packs|boxes|multipack|bulk|${VIALS})\b`,
);
const MULTIPLIED = new RegExp(
  String.raw`\b(?:kits|boxes)\b|vials\)? ?x ?\d+${ENDS}|${APART}\d+ ?x ?\d+[ -]?(?:vial|pack)`,
  'iu',
);

/** What a text says of its pack, and the rest of the text. */
export function readPack(text: string): Pack & { rest: string } {
  const counts = new Set<number>();
  let [rest, isMultiplier] = [text, true];
  for (const pattern of PILLS.test(text) ? BOTTLE_COUNTS : COUNTS) {
    rest = rest.replace(pattern, (found, first?: string, second?: string) => {
      const written = first ?? second ?? '';
      counts.add(NUMBER_WORDS.get(written.toLowerCase()) ?? Number(written));
      isMultiplier &&= pattern.source !== BEFORE_DOSE && /^(?:x ?\d+|\d+ ?x)$/i.test(found);
      return ' ';
    });
  }
  const isMuddled = counts.size > 1 || MULTIPLIED.test(text);
  return {
    packSize: isMuddled ? undefined : [...counts][0],
    isPack: rest.search(PACK_WORDS) >= 0,
    isMultiplier: isMultiplier && counts.size > 0,
    isMuddled,
    rest: rest.replace(PACK_WORDS, ' '),
  };
}

/** What several texts about one product say together, such as its name and its attributes. */
export function packOfAll(packs: readonly Pack[]): Pack {
  const sizes = new Set(packs.flatMap(({ packSize }) => packSize ?? []));
  return {
    packSize: [...sizes].at(-1),
    isPack: packs.some(({ isPack }) => isPack),
    isMultiplier: packs.some(({ isMultiplier }) => isMultiplier),
    isMuddled: sizes.size > 1 || packs.some(({ isMuddled }) => isMuddled),
  };
}

/** It may hold several vials, and only a person can say how many. */
export function isCountUnsure({ packSize = 1, isPack, isMultiplier, isMuddled }: Pack): boolean {
  return isMuddled || (isPack && (packSize === 1 || (isMultiplier && packSize < SMALLEST_KIT)));
}

/** The vials in one unit. Undefined if a person must say. */
export function vialsEachIn(pack: Pack): number | undefined {
  return isCountUnsure(pack) ? undefined : (pack.packSize ?? 1);
}
