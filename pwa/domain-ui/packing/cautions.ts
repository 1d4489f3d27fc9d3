import { expiresSoon } from '#shared-types/batches/batch-groups.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { unfitVerdictOf } from '#shared-types/packing/order-problems.ts';
import type { OrderProgress } from '#shared-types/packing/order-progress.ts';
import type { BatchEntry, Catalogue } from '../../data/use-catalogue.ts';

/* These batches may be packed, but whatever holds them shows yellow, never green. */

export interface Caution {
  entry: BatchEntry;
  /** Its label reads “Not Yet Released”, or it was close to its expiry on the day of packing. */
  reason: 'not yet released' | 'expires soon';
}

export function cautionsAmong(allocations: readonly Allocation[], catalogue: Catalogue): Caution[] {
  return allocations.flatMap(({ batchId, packedOn }): Caution[] => {
    const entry = catalogue.byId.get(batchId);
    if (!entry) return [];
    const { batch, verdict, isCodeShared } = entry;
    if (verdict === 'unreleased' || (verdict === 'verified' && isCodeShared))
      return [{ entry, reason: 'not yet released' }];
    const isSoon = verdict === 'verified' && expiresSoon(batch, packedOn, catalogue.expiringSoonDays);
    return isSoon ? [{ entry, reason: 'expires soon' }] : [];
  });
}

export function cautionsIn({ lines, extras }: OrderProgress, catalogue: Catalogue): Caution[] {
  return cautionsAmong([...lines.flatMap(({ parts }) => parts), ...extras], catalogue);
}

/** Unfit vials are not green either, though they are a problem and no mere caution. */
export function mayShowGreen(allocations: readonly Allocation[], catalogue: Catalogue): boolean {
  const hasUnfit = allocations.some((allocation) => {
    const entry = catalogue.byId.get(allocation.batchId);
    return (
      entry && unfitVerdictOf(allocation, { batch: entry.batch, isRecalled: entry.verdict === 'recalled' })
    );
  });
  return !hasUnfit && cautionsAmong(allocations, catalogue).length === 0;
}
