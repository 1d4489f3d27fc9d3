import type { Allocation } from '#shared-types/packing/allocation.ts';
import type { OrderProgress } from '#shared-types/packing/order-progress.ts';
import type { BatchEntry, Catalogue } from '../../data/use-catalogue.ts';

/* A batch whose label reads “Not Yet Released” may be packed, but whatever holds it shows yellow, never green. */

export function unreleasedAmong(allocations: readonly Allocation[], catalogue: Catalogue): BatchEntry[] {
  return allocations
    .flatMap(({ batchId }) => catalogue.byId.get(batchId) ?? [])
    .filter(
      ({ verdict, isCodeShared }) => verdict === 'unreleased' || (verdict === 'verified' && isCodeShared),
    );
}

export function unreleasedIn({ lines, extras }: OrderProgress, catalogue: Catalogue): BatchEntry[] {
  return unreleasedAmong([...lines.flatMap(({ parts }) => parts), ...extras], catalogue);
}
