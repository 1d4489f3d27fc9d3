import type { Peptide } from '../peptides/peptide.ts';

/** Weights are in micrograms, so that 0.5 mg is 500 mcg. */
export interface Dose {
  amount: number;
  unit: string;
}

/** A dose in the unit that its text gives, which is in lower case. */
export interface WrittenDose {
  dose: number;
  doseUnit: string;
}

const MICROGRAMS: Record<string, number> = { g: 1_000_000, mg: 1000, mcg: 1 };
export const UNIT = String.raw`(?:mcg|[uμ]g|mg|g|iu|ml)s?(?!\p{L})`;
const AMOUNT = String.raw`\d{1,3}(?:,\d{3})+|(?<![\d-])[1-9]\d? 000|\d{1,7}(?:[.,]\d{1,6})?|(?<![\p{L}\d])\.\d{1,6}`;
export const DOSE = new RegExp(String.raw`(${AMOUNT})\s?(${UNIT})`, 'giu');

export function writtenDosesIn(text: string): WrittenDose[] {
  return [...text.matchAll(DOSE)].map(([, amount = '', unit = '']) => {
    const doseUnit = unit
      .toLowerCase()
      .replace(/s$/, '')
      .replace(/^[uμ]g$/, 'mcg');
    return { dose: numberIn(amount, doseUnit), doseUnit };
  });
}

/** "5,000" is five thousand, and "2,5" is two and a half. No unit but the small ones is written "5.000". */
function numberIn(written: string, unit: string): number {
  const thousands =
    unit === 'iu' || unit === 'mcg' ? /^[1-9]\d{0,2}([,. ]\d{3})+$/ : /^[1-9]\d{0,2}([, ]\d{3})+$/;
  return Number(thousands.test(written) ? written.replace(/\D/g, '') : written.replace(',', '.'));
}

export function doseOf({ dose, doseUnit }: WrittenDose | Peptide): Dose {
  const unit = doseUnit.toLowerCase();
  const micrograms = MICROGRAMS[unit];
  return micrograms ? { amount: dose * micrograms, unit: 'mcg' } : { amount: dose, unit };
}

export function isSameDose(a: Dose, b: Dose): boolean {
  return a.unit === b.unit && Math.abs(a.amount - b.amount) < 1e-6;
}

/** What a blend's parts come to. Undefined if they cannot be added. */
export function totalOf(doses: readonly Dose[]): Dose | undefined {
  const [first] = doses;
  if (!first || doses.some(({ unit }) => unit !== first.unit)) return undefined;
  return { unit: first.unit, amount: doses.reduce((sum, { amount }) => sum + amount, 0) };
}
