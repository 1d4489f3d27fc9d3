import { z } from 'zod';
import { calendarDate, rowBasics, rowId } from '../values/fields.ts';

/** The line id of bacteriostatic water that goes into a parcel free. */
export const FREE_WATER_LINE_ID = 999999;
export const FREE_WATER_NAME = 'Bacteriostatic Water (Free)';

/** The line id of vials that are sent in place of others. No store reaches it. */
export const REPLACEMENT_LINE_ID = Number.MAX_SAFE_INTEGER - 1;

/** What becomes of a vial that a customer sends back. */
export const RETURN_OUTCOMES = ['restocked', 'writtenOff'] as const;
export type ReturnOutcome = (typeof RETURN_OUTCOMES)[number];
export const OUTCOME_WORDS: Record<ReturnOutcome, string> = {
  restocked: 'restocked',
  writtenOff: 'written off',
};

/** An order got a quantity of a batch, perhaps for one store line. Order, batch and line identify it. */
export const allocationRow = z.object({
  ...rowBasics,
  orderId: rowId,
  batchId: rowId,
  lineId: z.int().nullable(),
  /** A total, not an increment, so the same packing recorded twice counts once. */
  quantity: z.int(),
  /** How many of them the customer sent back, by what became of them. */
  restocked: z.int(),
  writtenOff: z.int(),
  packedOn: calendarDate('Packing date'),
  /** The person and the device that last added vials. Empty for a past order, and in rows of release 1.0. */
  packedBy: z.string(),
  /** The stock that it took and has not given back, by inventory item, so that undoing it gives back exactly that. */
  taken: z.array(z.object({ itemId: rowId, quantity: z.int() })),
  /** True for a past order from a file: it moves no stock and raises no warning. */
  isHistoric: z.boolean(),
  /** Set on a tombstone whose order or record was deleted, as opposed to corrected. A recall still lists its customer. */
  isRecordDeleted: z.boolean(),
  /** Set on such a tombstone if its vials did not come back. */
  isUnreturned: z.boolean(),
});
export type Allocation = z.infer<typeof allocationRow>;
export type BatchOnLine = Pick<Allocation, 'batchId' | 'lineId'>;

export interface Packing {
  batchId: string;
  lineId: number | null;
  /** The total that the order has of this batch on this line. Zero removes the allocation. */
  quantity: number;
  /** The total that its author saw there. Without it, none. */
  base?: number;
}

export function vialsIn(packings: readonly Pick<Packing, 'quantity'>[]): number {
  return packings.reduce((sum, { quantity }) => sum + quantity, 0);
}

export function isReplacement({ lineId }: Pick<Allocation, 'lineId'>): boolean {
  return lineId === REPLACEMENT_LINE_ID;
}

/** Whether a total is about these vials. With no line, it is about all that the order has of the batch, replacements aside. */
export function isAt(allocation: BatchOnLine, { batchId, lineId }: BatchOnLine): boolean {
  return (
    allocation.batchId === batchId &&
    (lineId === null ? !isReplacement(allocation) : allocation.lineId === lineId)
  );
}

export function returnedOf({ restocked, writtenOff }: Allocation): number {
  return restocked + writtenOff;
}

export function returnedIn(allocations: readonly Allocation[]): number {
  return allocations.reduce((sum, each) => sum + returnedOf(each), 0);
}

/** How many of its vials the customer still has. */
export function keptOf(allocation: Allocation): number {
  return allocation.quantity - returnedOf(allocation);
}

export function keptIn(allocations: readonly Allocation[]): number {
  return vialsIn(allocations) - returnedIn(allocations);
}

/** Divides an allocation into its first `vials` and the rest. Returned vials count as its last. */
export function splitAllocation(whole: Allocation, vials: number): [Allocation, Allocation] {
  const kept = Math.min(vials, keptOf(whole));
  const restocked = Math.min(whole.restocked, vials - kept);
  const first: Allocation = {
    ...whole,
    quantity: vials,
    restocked,
    writtenOff: vials - kept - restocked,
    taken: [],
  };
  const rest: Allocation = {
    ...whole,
    quantity: whole.quantity - vials,
    restocked: whole.restocked - restocked,
    writtenOff: whole.writtenOff - first.writtenOff,
    taken: [],
  };
  for (const { itemId, quantity } of whole.taken) {
    const share = Math.min(quantity, kept - vialsIn(first.taken));
    if (share > 0) first.taken.push({ itemId, quantity: share });
    if (share < quantity) rest.taken.push({ itemId, quantity: quantity - share });
  }
  return [first, rest];
}

/** An order's returns of a batch are stamped apart from its packing, so that a return and its replacement never clash. */
export function returnsPart(batchId: string): string {
  return `returns ${batchId}`;
}
