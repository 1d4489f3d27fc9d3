import type { StoreLine } from '../store/store-order.ts';

/* Links are stored under these doses. So this reading never changes, however titles come to be read elsewhere. */

const MICROGRAMS: Record<string, number> = { g: 1_000_000, mg: 1000, mcg: 1, ug: 1 };
const DOSE =
  /(\d{1,3}(?:,\d{3})+|\d{1,7}(?:[.,]\d{1,6})?|(?<![\p{L}\d])\.\d{1,6})\s?(mcg|ug|mg|g|iu|ml)(?!\p{L})/gu;
const PACK =
  /(?:\bx ?|(?<![\p{L}\d.,-]))([1-9]\d?|100)(?:[ -]?(?:vials|pack|pk)\b| ?x(?= ?\d))|\b(?:(?:pack|kit|box) of |(?<=g )x ?)([1-9]\d?)\b|(?<=^|g |g - |\()(1) vial\b/u;
const SPELLINGS: Record<string, string> = { α: 'alpha', β: 'beta', γ: 'gamma', μ: 'u', '×': 'x' };

/** The part of a link's key that tells doses apart: "5000mcg/5000mcg". */
export function keyDosesOf({ name, attributes }: StoreLine): string {
  const named = dosesIn(name);
  const others = attributes
    .flatMap(dosesIn)
    .filter(([amount, unit]) => !named.some((dose) => dose[1] === unit && Math.abs(dose[0] - amount) < 1e-6));
  return [...named, ...others].map((dose) => dose.join('')).join('/');
}

function dosesIn(text: string): [amount: number, unit: string][] {
  const plain = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[αβγμ×]/g, (letter) => SPELLINGS[letter] ?? letter);
  return [...plain.replace(PACK, ' ').matchAll(DOSE)].map(([, written = '', unit = '']) => {
    const isThousands = /^[1-9]\d{0,2}(,\d{3})+$/.test(written);
    const amount = Number(isThousands ? written.replaceAll(',', '') : written.replace(',', '.'));
    const micrograms = MICROGRAMS[unit];
    return micrograms ? [amount * micrograms, 'mcg'] : [amount, unit];
  });
}
