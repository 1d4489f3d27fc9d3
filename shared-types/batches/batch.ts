import { z } from 'zod';
import { Refusal } from '../commands/refusal.ts';
import { stampsField } from '../commands/stamps.ts';
import { rowBasics, rowId } from '../values/fields.ts';
import { batchFields } from './batch-fields.ts';

export const batchRow = z.object({
  ...rowBasics,
  peptideId: rowId,
  batchCode: z.string(),
  ...batchFields.shape,
  /** The sum of its allocations, kept here so that a tablet need not read every order to know it. */
  packedQuantity: z.number(),
  /** How many of those have come back from customers. */
  returnedQuantity: z.number(),
  /** Returned vials that were written off, even if their order has since been deleted. */
  writtenOffQuantity: z.number(),
  /** Vials that stayed with a customer when their order was deleted. */
  unreturnedQuantity: z.number(),
  /** It has stood approved, with no failed test and no recall. That is never undone. */
  wasReleased: z.boolean(),
  /** For each field that the verdict rests on. */
  stamps: stampsField,
});
export type Batch = z.infer<typeof batchRow>;

/** A code that a batch carries or once carried. Claims outlive their batch, so that no code is used again. */
export const codeClaimRow = z.object({ ...rowBasics, codeKey: z.string(), batchId: rowId });

export function expiresBeforeMade(dates: Pick<Batch, 'manufactureDate' | 'expiryDate'>): boolean {
  return dates.expiryDate < dates.manufactureDate;
}

export function refuseImpossibleDates(dates: Pick<Batch, 'manufactureDate' | 'expiryDate'>): void {
  if (expiresBeforeMade(dates))
    throw new Refusal('invalid', 'Expiry date cannot be before the manufacture date', 'expiryDate');
}
