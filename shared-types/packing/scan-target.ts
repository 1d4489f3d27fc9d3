import type { Peptide } from '../peptides/peptide.ts';
import { readLine } from '../product-matching/line-text.ts';
import { isMatchFor } from '../product-matching/match-product.ts';
import { allowsDose, fitOf, mentionsWater } from '../product-matching/product-fit.ts';
import type { LineProgress, OrderProgress } from './order-progress.ts';

export type ScanTarget =
  | { kind: 'line' | 'free-water'; lineId: number }
  /** The order has all that it needs of this product. */
  | { kind: 'full'; lineId: number }
  /** It may belong on one of these lines, if a person says so. */
  | { kind: 'confirm'; lines: LineProgress[] }
  /** The line is the one that it was probably mistaken for, if there is one. */
  | { kind: 'wrong'; lineId: number | null };

/** Where one scanned vial of a peptide goes in an order. */
export function scanTargetOf(
  { lines, extras, freeWaterLineId }: OrderProgress,
  peptide: Peptide,
): ScanTarget {
  const open = lines.filter(({ missing, isUncounted }) => missing > 0 || isUncounted);
  const own = lines.filter(({ match }) => match.certainty === 'certain' && isMatchFor(match, peptide.id));
  const target = own.find(({ missing }) => missing > 0);
  if (target) return { kind: 'line', lineId: target.line.id };

  const likely = open.filter(({ match }) => isMatchFor(match, peptide.id));
  if (likely.length > 0) return { kind: 'confirm', lines: likely };

  const isWater = mentionsWater(peptide);
  const waterLine = isWater ? open.find(({ line }) => mentionsWater(line)) : undefined;
  if (isWater && !waterLine) {
    const hasWater = extras.some(({ lineId }) => lineId === freeWaterLineId);
    return { kind: hasWater ? 'full' : 'free-water', lineId: freeWaterLineId };
  }
  if (own[0]) return { kind: 'full', lineId: own[0].line.id };

  const nearMiss = open.find(({ line }) => fitOf(line, peptide) !== 'unrelated');
  const possible = open
    .filter(({ match }) => match.certainty !== 'certain')
    .filter(({ line }) => allowsDose(readLine(line), peptide));
  if (!nearMiss && possible.length > 0) return { kind: 'confirm', lines: possible };
  return { kind: 'wrong', lineId: (nearMiss ?? waterLine)?.line.id ?? null };
}
