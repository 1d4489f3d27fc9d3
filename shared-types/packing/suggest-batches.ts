import type { Batch } from '../batches/batch.ts';
import { isUnfit, type Verdict } from '../batches/verdict.ts';
import type { LineProgress, OrderProgress } from './order-progress.ts';
import type { Addition } from './packing-totals.ts';

export interface Stock {
  batch: Pick<Batch, 'id' | 'expiryDate' | 'manufactureDate' | 'batchCode'>;
  verdict: Verdict;
  isExpiringSoon: boolean;
  available: number;
}

export interface Suggestion<Entry extends Stock> {
  /** Every batch that could go on the line, best first. */
  options: Entry[];
  /** What to take from each. Empty while the line could be one of several products. */
  picks: { entry: Entry; vials: number }[];
  shortBy: number;
}

/** Suggestions for an order's unfilled lines, by their keys. No two lines count on the same vials, which are added to `promised`. */
export function suggestBatches<Entry extends Stock>(
  { lines }: Pick<OrderProgress, 'lines'>,
  stockOf: (peptideId: string) => readonly Entry[],
  promised = new Map<Entry, number>(),
): Map<string, Suggestion<Entry>> {
  const suggestions = new Map<string, Suggestion<Entry>>();
  const open = lines.filter(({ missing }) => missing > 0);
  // A guess must not take vials from a line that is certain.
  for (const progress of open.toSorted((a, b) => Number(isCertain(b)) - Number(isCertain(a)))) {
    const { key, match, missing } = progress;
    const options = fitBatches(match.peptides.flatMap(({ id }) => stockOf(id)));
    const isOneProduct = isCertain(progress) || match.peptides.length === 1;
    const picks: Suggestion<Entry>['picks'] = [];
    let shortBy = isOneProduct ? missing : 0;
    for (const entry of options) {
      const taken = promised.get(entry) ?? 0;
      const vials = Math.min(shortBy, entry.available - taken);
      if (vials === 0) continue;
      picks.push({ entry, vials });
      promised.set(entry, taken + vials);
      shortBy -= vials;
    }
    suggestions.set(key, { options, picks, shortBy });
  }
  return suggestions;
}

/** What "Assign suggested" packs: the picks of the lines whose product is certain. */
export function certainPicks(
  progress: OrderProgress,
  stockOf: (peptideId: string) => readonly Stock[],
): Addition[] {
  const suggestions = suggestBatches(progress, stockOf);
  return progress.lines.filter(isCertain).flatMap(({ key, line }) =>
    (suggestions.get(key)?.picks ?? []).map(({ entry, vials }) => ({
      batchId: entry.batch.id,
      lineId: line.id,
      vials,
    })),
  );
}

/** The batches that may be sent and are in stock, best first. */
export function fitBatches<Entry extends Stock>(entries: readonly Entry[]): Entry[] {
  return entries.filter(({ verdict, available }) => !isUnfit(verdict) && available > 0).sort(bestFirst);
}

function isCertain({ match }: LineProgress): boolean {
  return match.certainty === 'certain';
}

/** Earliest expiry first, but those that expire soon come after the rest. Last come any whose labels would not verify yet. */
function bestFirst(a: Stock, b: Stock): number {
  const rank = ({ verdict, isExpiringSoon, batch }: Stock): string =>
    `${verdict === 'verified' ? 0 : 1} ${Number(isExpiringSoon)} ${batch.expiryDate} ${batch.manufactureDate} ${batch.batchCode}`;
  return rank(a) < rank(b) ? -1 : 1;
}
