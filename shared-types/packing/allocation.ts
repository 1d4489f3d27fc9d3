import { z } from 'zod';
import { calendarDate, rowBasics, rowId } from '../values/fields.ts';

/** The line id of bacteriostatic water that goes into a parcel free. */
export const FREE_WATER_LINE_ID = 999999;
export const FREE_WATER_NAME = 'Bacteriostatic Water (Free)';

/** An order got a quantity of a batch, perhaps for one store line. Order, batch and line identify it. */
export const allocationRow = z.object({
  ...rowBasics,
  orderId: rowId,
  batchId: rowId,
  lineId: z.int().nullable(),
  /** A total, not an increment, so the same packing recorded twice counts once. */
  quantity: z.int(),
  packedOn: calendarDate('Packing date'),
  /** The stock that it took, by inventory item, so that undoing it gives back exactly that. */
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
