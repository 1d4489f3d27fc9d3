import { vialsOf } from '../product-matching/line-text.ts';
import { isMatchFor, type Matcher, type ProductMatch } from '../product-matching/match-product.ts';
import type { StoreDetails, StoreLine } from '../store/store-order.ts';
import { FREE_WATER_LINE_ID, type Allocation } from './allocation.ts';

export interface LineProgress {
  line: StoreLine;
  match: ProductMatch;
  /** One with no line of its own was entered by hand. This is the share of it that counts here, as it is this product. */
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

/** Higher than any line id that a real store reaches. */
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
    const { lineId, batchId, quantity } = allocation;
    const shares =
      lineId === null
        ? spreadOverLines(lines, peptideIdOf(batchId), quantity)
        : lines.filter(({ line }) => line.id === lineId).map((target) => ({ target, vials: quantity }));
    if (shares.length === 0) extras.push(allocation);
    for (const { target, vials } of shares) {
      target.parts.push(vials === quantity ? allocation : { ...allocation, quantity: vials });
      target.packed += vials;
      target.missing = Math.max(0, target.needed - target.packed);
    }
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

/**
 * The one rule for where vials go that name no line: on a line of their product that they fit, or else over its lines
 * in turn. Any too many stay on the last. Empty if no line is certainly their product.
 */
export function spreadOverLines(
  lines: readonly LineProgress[],
  peptideId: string | undefined,
  vials: number,
): { target: LineProgress; vials: number }[] {
  const own = lines.filter(({ match }) => match.certainty === 'certain' && isMatchFor(match, peptideId));
  const fitting = own.find(({ missing }) => missing === vials) ?? own.find(({ missing }) => missing > vials);
  if (fitting) return [{ target: fitting, vials }];
  const open = own.filter(({ missing }) => missing > 0);
  const targets = open.length > 0 ? open : own.slice(-1);
  let left = vials;
  return targets.flatMap((target) => {
    const share = target === targets.at(-1) ? left : Math.min(left, target.missing);
    left -= share;
    return share > 0 ? { target, vials: share } : [];
  });
}
