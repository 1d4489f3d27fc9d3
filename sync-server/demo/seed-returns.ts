import { findLive } from '#shared-types/commands/transaction.ts';
import { REPLACEMENT_LINE_ID, type ReturnOutcome } from '#shared-types/packing/allocation.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { returnOf, returnVials } from '#shared-types/packing/return-vials.ts';
import type { Timeline } from './timeline.ts';

const DAYS_IN_THE_POST = 4;

export interface SeededOrder {
  id: string;
  daysAgo: number;
  batchId: string;
}

/** One vial of the order comes back. One that is written off is replaced. */
export function seedReturn(
  timeline: Timeline,
  { id, daysAgo, batchId }: SeededOrder,
  outcome: ReturnOutcome,
): void {
  const day = daysAgo - DAYS_IN_THE_POST;
  timeline.add(day, async (writer) => {
    const allocations = await findLive(writer.rows, 'allocations', 'orderId', id);
    await writer.run(returnVials, { id, outcome, returns: [returnOf(allocations, batchId, 1)] });
    if (outcome === 'restocked') return;
    const packings = [{ batchId, lineId: REPLACEMENT_LINE_ID, quantity: 1 }];
    await writer.run(packOrder, { id, packedOn: timeline.dateOf(day), packings });
  });
}
