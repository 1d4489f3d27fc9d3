import { productName } from '../peptides/peptide.ts';
import type { LineProduct, Matcher } from '../product-matching/line-contents.ts';
import { titleOf, vialsOf } from '../product-matching/line-text.ts';
import { isMatchFor } from '../product-matching/match-product.ts';
import type { StoreDetails, StoreLine } from '../store/store-order.ts';
import { FREE_WATER_LINE_ID, isReplacement, keptIn, splitAllocation, type Allocation } from './allocation.ts';

/** One product on one line. A bundle's line has one for each of its products. */
export interface LineProgress extends LineProduct {
  /** Tells it from all others of the order. */
  key: string;
  line: StoreLine;
  isInBundle: boolean;
  /** One with no line of its own was entered by hand. This is the share of it that counts here, as it is this product. */
  parts: Allocation[];
  needed: number;
  packed: number;
  missing: number;
}

export interface OrderProgress {
  lines: LineProgress[];
  freeWaterLineId: number;
  /** Packed, but for no line of the order: free water, a replacement, an entry by hand, or a line that the store has dropped. */
  extras: Allocation[];
  needed: number;
  missing: number;
  /** Vials that are still wanted, but came back and have had no replacement. */
  unreplaced: number;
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
  const lines = details.lines.flatMap((line) =>
    match(line).map((product, index, { length }): LineProgress => {
      const needed = product.match.certainty === 'untracked' ? 0 : vialsOf(line, product.vialsEach);
      const place = { key: `${line.id}.${index}`, line, isInBundle: length > 1 };
      return { ...product, ...place, parts: [], needed, packed: 0, missing: needed };
    }),
  );
  const extras: Allocation[] = [];
  for (const allocation of allocations.toSorted(thoseWithLinesFirst)) {
    const { lineId, batchId, quantity } = allocation;
    const named = placeOnLine(lines, lineId, peptideIdOf(batchId));
    const onNamed = named ? [{ target: named, vials: quantity }] : [];
    const shares = lineId === null ? spreadOverLines(lines, peptideIdOf(batchId), quantity) : onNamed;
    if (shares.length === 0) extras.push(allocation);
    let rest = allocation;
    for (const { target, vials } of shares) {
      let part = rest;
      if (vials < rest.quantity) [part, rest] = splitAllocation(rest, vials);
      target.parts.push(part);
      target.packed += vials;
      target.missing = Math.max(0, target.needed - target.packed);
    }
  }
  const gap = lines.reduce(
    (sum, { needed, missing, parts }) => sum + Math.max(0, needed - missing - keptIn(parts)),
    0,
  );
  return {
    unreplaced: Math.max(0, gap - keptIn(extras.filter(isReplacement))),
    lines,
    freeWaterLineId: freeWaterLineIdOf(details),
    extras,
    needed: lines.reduce((sum, { needed }) => sum + needed, 0),
    missing: lines.reduce((sum, { missing }) => sum + missing, 0),
  };
}

/** It holds vials, and lacks none. */
export function isFullyPacked({ lines, extras, missing }: OrderProgress): boolean {
  return missing === 0 && (extras.length > 0 || lines.some(({ packed }) => packed > 0));
}

/** Where vials of a peptide count on a line. In a bundle that does not hold it, that is with the first product. */
export function placeOnLine(
  lines: readonly LineProgress[],
  lineId: number | null,
  peptideId: string | undefined,
): LineProgress | undefined {
  const onLine = lines.filter(({ line }) => line.id === lineId);
  return onLine.find(({ match }) => isMatchFor(match, peptideId)) ?? onLine[0];
}

/** The line's title or, in a bundle, which of its products this is. */
export function nameOf({ line, match, isInBundle }: LineProgress): string {
  const [peptide] = match.peptides;
  return isInBundle && peptide ? `${productName(peptide)} (in ${titleOf(line)})` : titleOf(line);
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
