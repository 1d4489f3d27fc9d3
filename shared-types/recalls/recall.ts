import { z } from 'zod';
import { calendarDate, instant, requiredText, rowBasics, rowId } from '../values/fields.ts';

export const recallFields = z.object({
  batchId: rowId,
  /** For staff only. */
  reason: requiredText('Reason', 2000),
  publicNotice: requiredText('Public notice', 2000),
});

export const recallWords = recallFields.omit({ batchId: true });
export type RecallWords = z.infer<typeof recallWords>;

export const RECALL_LABELS: Record<keyof RecallWords, string> = {
  reason: 'Reason',
  publicNotice: 'Public notice',
};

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

/** Of several in force, customers see the first in this order. */
export function newestFirst(a: Recall, b: Recall): number {
  return b.createdAt.localeCompare(a.createdAt) || b.id.localeCompare(a.id);
}
