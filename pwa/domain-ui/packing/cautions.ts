import { expiresSoon } from '#shared-types/batches/batch-groups.ts';
import { isUnfit } from '#shared-types/batches/verdict.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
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

/** Nor are vials green once there is bad news of their batch. That it has expired since they were sent is none. */
export function mayShowGreen(allocations: readonly Allocation[], catalogue: Catalogue): boolean {
  const hasBadNews = allocations.some(({ batchId }) => {
    const verdict = catalogue.byId.get(batchId)?.verdict;
    return verdict !== undefined && verdict !== 'expired' && isUnfit(verdict);
  });
  return !hasBadNews && cautionsAmong(allocations, catalogue).length === 0;
}
