/** Letters that have no accent to take off, and how people type them without the key. */
const SPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ħ: 'h',
  ı: 'i',
  ς: 'σ',
  α: 'alpha',
  β: 'beta',
  γ: 'gamma',
};

const BEYOND_ASCII = /[^\n -~]/;
const UNSEEN = /[\p{M}\p{Default_Ignorable_Code_Point}]/u;

/** Working a character out is slow, and a shop's names use few. */
const foldedCharacters = new Map<string, string>();

/** Lower case, with no accents or invisible characters, and with every kind of space and dash made the plain one. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  return text.replace(/[^\n -~]/gu, foldCharacter).toLowerCase();
}

function foldCharacter(character: string): string {
  let folded = foldedCharacters.get(character);
  if (folded === undefined) {
    folded = Array.from(character.normalize('NFKD').toLowerCase(), (part) => {
      if (UNSEEN.test(part)) return '';
      if (/[\s\p{Cc}]/u.test(part)) return ' ';
      return /[\p{P}\p{Dash}ʼ]/u.test(part) && part > '~' ? '-' : (SPELLINGS[part] ?? part);
    }).join('');
    foldedCharacters.set(character, folded);
  }
  return folded;
}
