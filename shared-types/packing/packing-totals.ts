import { isAt, type Allocation, type BatchOnLine, type Packing } from './allocation.ts';
import type { OrderProgress } from './order-progress.ts';

/** So many more vials of a batch on a line, or fewer if negative. */
export interface Addition extends BatchOnLine {
  vials: number;
}

/** An allocation, or its share, with the line that it counts for. */
interface PackedShare {
  allocation: Allocation;
  lineId: number | null;
}

/** Turns "so many more" into the totals that `packOrder` takes. */
export function totalsAfter(progress: OrderProgress, additions: readonly Addition[]): Packing[] {
  const shares = sharesIn(progress);
  const totals = new Map<string, Packing>();
  function change(batchId: string, lineId: number | null, base: number, vials: number): void {
    const key = `${batchId}:${lineId}`;
    const quantity = Math.max(0, (totals.get(key)?.quantity ?? base) + vials);
    totals.set(key, { batchId, lineId, quantity, base });
  }
  // A manual entry is named on the line where it shows, or it would move to the line that is being filled.
  for (const { allocation, lineId } of shares) {
    if (allocation.lineId !== lineId && additions.some(({ batchId }) => batchId === allocation.batchId))
      change(allocation.batchId, lineId, allocation.quantity, 0);
  }
  for (const { batchId, lineId, vials } of additions) {
    const current = shareAt(shares, { batchId, lineId });
    change(batchId, current ? current.lineId : lineId, current?.allocation.quantity ?? 0, vials);
  }
  return [...totals.values()];
}

/** The totals that remove one batch from a line, and put other vials there. */
export function totalsReplacing(
  progress: OrderProgress,
  { batchId, lineId }: BatchOnLine,
  addition?: Addition,
): Packing[] {
  const old = sharesIn(progress).find(
    (each) => each.allocation.batchId === batchId && each.lineId === lineId,
  );
  const removal = old && { batchId, lineId, vials: -old.allocation.quantity };
  return totalsAfter(
    progress,
    [removal, addition].filter((each) => each !== undefined),
  );
}

/** How many vials an addition there would join. */
export function vialsAt(progress: OrderProgress, target: BatchOnLine): number {
  return shareAt(sharesIn(progress), target)?.allocation.quantity ?? 0;
}

function shareAt(shares: PackedShare[], { batchId, lineId }: BatchOnLine): PackedShare | undefined {
  const ofBatch = shares.filter(({ allocation }) => isAt(allocation, { batchId, lineId: null }));
  // With no line given, the vials join whatever the order has of that batch.
  const named = shares.find((each) => each.allocation.batchId === batchId && each.lineId === lineId);
  return named ?? (lineId === null ? ofBatch[0] : undefined);
}

function sharesIn({ lines, extras }: OrderProgress): PackedShare[] {
  return [
    ...lines.flatMap(({ line, parts }) => parts.map((allocation) => ({ allocation, lineId: line.id }))),
    ...extras.map((allocation) => ({ allocation, lineId: allocation.lineId })),
  ];
}
