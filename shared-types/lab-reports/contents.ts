import { doseOf } from '../product-matching/doses.ts';
import { clausesOf, doubtsIn, figuresIn, type Span } from './figures.ts';
import type { LabelledDose } from './limits.ts';

/** An amount as a percentage of the label, and the words beside it. */
interface Part extends Span {
  words: string;
}

/** How peptides are named: BPC-157, GHK-Cu, Ipamorelin, Semaglutide, Selank, KPV. */
const ANALYTE =
  /\d|\p{L}-\p{L}|\p{L}{3}(?:in|ide|ank|max|lon)$|^(?!m?c?g$|ml$)[b-df-hj-np-tv-z]{2,4}$|^(?:nad|aod|vip|dsip)$/u;
/** A higher percentage of the label is likelier a slip, or another product's, than a generous fill. */
const MOST_CONTENT = 300;

/** Each vial's content as a percentage of the label, with a blend's analytes summed. Empty where that is unsure. */
export function contentsIn(result: string, label: LabelledDose): Span[] {
  const clauses = clausesOf(result);
  const totals = clauses.filter((clause) => /\btotal\b/.test(clause));
  const parts = (totals.length > 0 ? totals : clauses).flatMap((clause) => partsIn(clause, label));
  // A bare percentage may be the peptide's share of the powder's weight.
  if (parts.length === 0) return /% of (the )?label/i.test(result) ? clauses.flatMap(figuresIn) : [];
  const vials = vialsOf(parts);
  return vials.every(({ low }) => low <= MOST_CONTENT) ? [...vials, ...doubtsIn(clauses)] : [];
}

/** An amount in another kind of unit than the label's is NaN. */
function partsIn(clause: string, label: LabelledDose): Part[] {
  const labelled = doseOf(label);
  function share(dose: number, doseUnit: string): number {
    const { amount, unit } = doseOf({ dose, doseUnit });
    return unit === labelled.unit ? (amount / labelled.amount) * 100 : Number.NaN;
  }
  const amounts = figuresIn(clause).filter(({ unit }) => unit !== '%');
  const parts = amounts.map(({ low, high, unit, lead }) => ({
    low: share(low, unit),
    high: share(high, unit),
    words: amounts.length === 1 ? clause : lead,
  }));
  return parts.length > 1 && clause.includes('+') ? [{ ...sumOf(parts), words: 'vial' }] : parts;
}

/** Amounts with different names are one vial's analytes. Those with no word to say could be either, if their sum is nearer the label. */
function vialsOf(parts: Part[]): Span[] {
  const total = sumOf(parts);
  const names = new Set(parts.map(({ words }) => analyteIn(words)));
  if (names.size === parts.length && !names.has('')) return [total];
  const areVials = parts.every(({ words }) => /vial|sample/.test(words));
  const mayBeAnalytes = !areVials && total.low * (total.low / parts.length) < 100 * 100;
  return mayBeAnalytes ? parts.map(({ low }) => ({ low, high: total.high })) : parts;
}

function analyteIn(words: string): string {
  return (words.match(/\p{L}[\p{L}\d-]*/gu) ?? [])
    .filter((word) => ANALYTE.test(word) && !/^(poly)?peptide$|^protein$/.test(word))
    .join(' ');
}

function sumOf(spans: Span[]): Span {
  return spans.reduce((sum, { low, high }) => ({ low: sum.low + low, high: sum.high + high }), {
    low: 0,
    high: 0,
  });
}
