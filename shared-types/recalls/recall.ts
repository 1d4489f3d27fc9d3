import { z } from 'zod';
import { calendarDate, instant, requiredText, rowBasics, rowId } from '../values/fields.ts';

export const recallFields = z.object({
  batchId: rowId,
  /** For staff only. */
  reason: requiredText('Reason', 2000),
  publicNotice: requiredText('Public notice', 2000),
});

/** A row of its own, which a withdrawal names, so that no order of replay can clear a newer recall. */
export const recallRow = z.object({
  ...rowBasics,
  ...recallFields.shape,
  recalledOn: calendarDate('Recall date'),
  withdrawnAt: instant.nullable(),
});
export type Recall = z.infer<typeof recallRow>;

/** The customer of one order has been told of one recall. */
export const recallContactRow = z.object({ ...rowBasics, recallId: rowId, orderId: rowId });
export type RecallContact = z.infer<typeof recallContactRow>;

export function isInForce(recall: Recall): boolean {
  return recall.withdrawnAt === null;
}
