import type { ReactNode } from 'react';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { Quiet } from '../ui/text.tsx';

/** Older allocations name nobody. */
export function PackedBy({ allocations }: { allocations: readonly Allocation[] }): ReactNode {
  const packers = [...new Set(allocations.map(({ packedBy }) => packedBy))].filter(Boolean);
  return packers.length > 0 && <Quiet>Packed by {packers.join('; ')}</Quiet>;
}
