import type { Allocation, Packing } from './allocation.ts';
import { isMatchFor, type ProductMatch } from './match-product.ts';
import type { OrderProgress } from './order-progress.ts';

/** So many more vials of a batch on a line, or fewer if negative. */
export interface Addition extends Omit<Packing, 'quantity'> {
  vials: number;
}

/** An allocation with the line that it counts for, which one entered by hand does not itself name. */
interface Placed {
  allocation: Allocation;
  lineId: number | null;
}

/** Turns "so many more" into the totals that `packOrder` takes. */
export function totalsAfter(progress: OrderProgress, additions: readonly Addition[]): Packing[] {
  const placed = placedIn(progress);
  const totals = new Map<string, Packing>();
  const keyOf = (batchId: string, lineId: number | null): string => `${batchId}:${lineId}`;
  // An entry by hand is first tied to the line that shows it, or another line would take it over.
  for (const { allocation, lineId } of placed) {
    const { batchId, quantity } = allocation;
    if (allocation.lineId !== lineId && additions.some((each) => each.batchId === batchId))
      totals.set(keyOf(batchId, lineId), { batchId, lineId, quantity });
  }
  for (const { vials, ...addition } of additions) {
    const ofBatch = placed.filter(({ allocation }) => allocation.batchId === addition.batchId);
    const exact = ofBatch.find(({ lineId }) => lineId === addition.lineId);
    // With no line given, the vials join whatever the order has of that batch.
    const current = exact ?? (addition.lineId === null ? ofBatch[0] : undefined);
    const key = keyOf(addition.batchId, current ? current.lineId : addition.lineId);
    const quantity = Math.max(0, (totals.get(key)?.quantity ?? current?.allocation.quantity ?? 0) + vials);
    const holder = quantity === 0 ? current?.allocation : current;
    totals.set(key, { ...addition, lineId: holder ? holder.lineId : addition.lineId, quantity });
  }
  return [...totals.values()];
}

/** Empties one allocation and puts other vials in its place. */
export function totalsReplacing(
  progress: OrderProgress,
  allocationId: string,
  addition?: Addition,
): Packing[] {
  const old = placedIn(progress).find(({ allocation }) => allocation.id === allocationId);
  const removal = old && {
    batchId: old.allocation.batchId,
    lineId: old.lineId,
    vials: -old.allocation.quantity,
  };
  return totalsAfter(
    progress,
    [removal, addition].filter((each) => each !== undefined),
  );
}

/** Whether a line is known to be something other than this peptide. */
export function rulesOut(match: ProductMatch | undefined, peptideId: string): boolean {
  return match?.certainty === 'certain' && !isMatchFor(match, peptideId);
}

function placedIn({ lines, extras }: OrderProgress): Placed[] {
  return [
    ...lines.flatMap(({ line, parts }) => parts.map((allocation) => ({ allocation, lineId: line.id }))),
    ...extras.map((allocation) => ({ allocation, lineId: allocation.lineId })),
  ];
}
