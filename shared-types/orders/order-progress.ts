import { FREE_WATER_LINE_ID, type Allocation } from './allocation.ts';
import { vialsOf } from './line-text.ts';
import { isMatchFor, type Matcher, type ProductMatch } from './match-product.ts';
import type { StoreDetails, StoreLine } from './store-order.ts';

export interface LineProgress {
  line: StoreLine;
  match: ProductMatch;
  /** Those with no line of their own were entered by hand, and count here because this is their product. */
  parts: Allocation[];
  needed: number;
  packed: number;
  missing: number;
}

export interface OrderProgress {
  lines: LineProgress[];
  freeWaterLineId: number;
  /** Packed, but for no line of the order: free water, an entry by hand, or a line that the store has dropped. */
  extras: Allocation[];
  needed: number;
  missing: number;
}

/** No store counts this far. */
const SPARE_WATER_LINE_ID = Number.MAX_SAFE_INTEGER;

/** A large store can give a real line the id that marks free water. The real line then keeps it. */
export function freeWaterLineIdOf({ lines }: Pick<StoreDetails, 'lines'>): number {
  return lines.some(({ id }) => id === FREE_WATER_LINE_ID) ? SPARE_WATER_LINE_ID : FREE_WATER_LINE_ID;
}

/** Lays an order's live allocations against its lines. */
export function progressOf(
  details: Pick<StoreDetails, 'lines'>,
  allocations: readonly Allocation[],
  match: Matcher,
  peptideIdOf: (batchId: string) => string | undefined,
): OrderProgress {
  const lines = details.lines.map((line): LineProgress => {
    const found = match(line);
    const needed = found.certainty === 'untracked' ? 0 : vialsOf(line);
    return { line, match: found, parts: [], needed, packed: 0, missing: needed };
  });
  const extras: Allocation[] = [];
  for (const allocation of allocations.toSorted(thoseWithLinesFirst)) {
    const target =
      allocation.lineId === null
        ? lineForLoose(lines, allocation, peptideIdOf(allocation.batchId))
        : lines.find(({ line }) => line.id === allocation.lineId);
    if (!target) {
      extras.push(allocation);
      continue;
    }
    target.parts.push(allocation);
    target.packed += allocation.quantity;
    target.missing = Math.max(0, target.needed - target.packed);
  }
  return {
    lines,
    freeWaterLineId: freeWaterLineIdOf(details),
    extras,
    needed: lines.reduce((sum, { needed }) => sum + needed, 0),
    missing: lines.reduce((sum, { missing }) => sum + missing, 0),
  };
}

function thoseWithLinesFirst(a: Allocation, b: Allocation): number {
  const byLine = Number(a.lineId === null) - Number(b.lineId === null);
  return byLine || (a.createdAt + a.id < b.createdAt + b.id ? -1 : 1);
}

function lineForLoose(
  lines: LineProgress[],
  { batchId, quantity }: Allocation,
  peptideId: string | undefined,
): LineProgress | undefined {
  const open = lines.filter(
    ({ match, missing, parts }) =>
      missing > 0 &&
      match.certainty === 'certain' &&
      isMatchFor(match, peptideId) &&
      parts.every((part) => part.batchId !== batchId),
  );
  return (
    open.find(({ missing }) => missing === quantity) ??
    open.find(({ missing }) => missing > quantity) ??
    open[0]
  );
}
