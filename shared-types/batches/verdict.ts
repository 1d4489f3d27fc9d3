import type { RowSource } from '../commands/row-source.ts';
import { isInForce, type Recall } from '../recalls/recall.ts';
import type { CalendarDate } from '../values/calendar-date.ts';
import type { Batch } from './batch.ts';

/** From worst to best. */
export const VERDICTS = ['recalled', 'rejected', 'expired', 'unreleased', 'verified'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The one answer to "is this batch good?". `today` is the date in the shop's time zone. */
export function verdictOf(
  batch: Pick<Batch, 'status' | 'expiryDate'>,
  isRecalled: boolean,
  today: CalendarDate,
): Verdict {
  if (isRecalled) return 'recalled';
  if (batch.status === 'rejected') return 'rejected';
  if (batch.status === 'expired' || isPastExpiry(batch, today)) return 'expired';
  return batch.status === 'approved' ? 'verified' : 'unreleased';
}

export function isPastExpiry(batch: Pick<Batch, 'expiryDate'>, today: CalendarDate): boolean {
  return batch.expiryDate < today;
}

/** A vial whose code two batches claimed could be from either: it gets the worse verdict, and never green. */
export function verdictOfCode(verdicts: Verdict[]): Verdict {
  const ceiling: Verdict[] = verdicts.length === 1 ? [] : ['unreleased'];
  return VERDICTS.find((verdict) => verdicts.includes(verdict) || ceiling.includes(verdict)) ?? 'unreleased';
}

/** Whether sending a batch with this verdict to a customer calls for a warning. */
export function isUnfit(verdict: Verdict): verdict is 'recalled' | 'rejected' | 'expired' {
  return verdict !== 'verified' && verdict !== 'unreleased';
}

export async function recallInForce(source: RowSource, batchId: string): Promise<Recall | undefined> {
  const recalls = (await source.findBy('recalls', 'batchId', batchId)).filter(isInForce);
  return recalls.sort((a, b) => b.createdAt.localeCompare(a.createdAt) || b.id.localeCompare(a.id))[0];
}
