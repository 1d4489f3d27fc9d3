import type { Peptide } from '../peptides/peptide.ts';

/** What a product's name says, with spelling, punctuation and sales talk taken out. */
export interface ProductText {
  /** Runs of letters and runs of digits: "BPC-157" and "bpc157" are both `bpc`, `157`. */
  words: string[];
  doses: Dose[];
  isBlend: boolean;
  /** The vials in one unit, where the text says "3 vials" or the like. */
  packSize: number | undefined;
}

/** Weights are in micrograms, so that 0.5 mg is 500 mcg. */
export interface Dose {
  amount: number;
  unit: string;
}

const MICROGRAMS: Record<string, number> = { g: 1_000_000, mg: 1000, mcg: 1, ug: 1 };
const DOSE =
  /(\d{1,3}(?:,\d{3})+|\d{1,7}(?:[.,]\d{1,6})?|(?<![\p{L}\d])\.\d{1,6})\s?(mcg|ug|mg|g|iu|ml)(?!\p{L})/gu;
/** "3 vials", "3-pack", "3 x 5mg", "pack of 3" or "5mg x3". In "Melanotan 2 vial" the number is part of the name. */
const PACK =
  /(?:\bx ?|(?<![\p{L}\d.,-]))([1-9]\d?|100)(?:[ -]?(?:vials|pack|pk)\b| ?x(?= ?\d))|\b(?:(?:pack|kit|box) of |(?<=g )x ?)([1-9]\d?)\b|(?<=^|g |g - |\()(1) vial\b/u;
const BLEND = /&|\s\+\s|[\p{L}\d][+/]\p{L}|\s\/\s|\b(?:and|blend|stack|combo|mix)\b/u;
const SPELLINGS: Record<string, string> = { α: 'alpha', β: 'beta', γ: 'gamma', μ: 'u', '×': 'x' };
const SYNONYMS = new Map(Object.entries({ i: '1', ii: '2', iii: '3', bac: 'bacteriostatic' }));

/** Words that never tell one product from another. */
const FILLER = new Set(
  'and blend lyophilise lyophilised lyophilized new peptide peptides powder research sale single vial vials'.split(
    ' ',
  ),
);

export function readProductText(text: string): ProductText {
  const plain = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[αβγμ×]/g, (letter) => SPELLINGS[letter] ?? letter);
  const pack = PACK.exec(plain);
  const withoutPack = plain.replace(PACK, ' ');
  const name = withoutPack.replace(DOSE, ' ');
  return {
    words: (name.match(/\p{L}+|\d+/gu) ?? [])
      .filter((word) => !FILLER.has(word))
      .map((word) => SYNONYMS.get(word) ?? word),
    doses: [...withoutPack.matchAll(DOSE)].map(([, amount = '', unit = '']) =>
      doseOf(numberIn(amount), unit),
    ),
    isBlend: BLEND.test(name),
    packSize: pack ? Number(pack[1] ?? pack[2] ?? pack[3]) : undefined,
  };
}

/** "5,000" is five thousand, and "2,5" is two and a half. */
function numberIn(written: string): number {
  return Number(
    /^[1-9]\d{0,2}(,\d{3})+$/.test(written) ? written.replaceAll(',', '') : written.replace(',', '.'),
  );
}

function doseOf(amount: number, unit: string): Dose {
  const micrograms = MICROGRAMS[unit];
  return micrograms ? { amount: amount * micrograms, unit: 'mcg' } : { amount, unit };
}

export function doseOfPeptide({ dose, doseUnit }: Pick<Peptide, 'dose' | 'doseUnit'>): Dose {
  return doseOf(dose, doseUnit.toLowerCase());
}

export function isSameDose(a: Dose, b: Dose): boolean {
  return a.unit === b.unit && Math.abs(a.amount - b.amount) < 1e-6;
}
