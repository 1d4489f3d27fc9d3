import type { RowSource } from '../commands/row-source.ts';
import { isInForce, newestFirst, type Recall } from '../recalls/recall.ts';
import { formatDate, type CalendarDate } from '../values/calendar-date.ts';
import type { Batch } from './batch.ts';
import { failedTests, LAB_TESTS, nameTests } from './lab-tests.ts';

/** From worst to best. */
export const VERDICTS = ['recalled', 'rejected', 'expired', 'failed_test', 'unreleased', 'verified'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The fields of a batch that its verdict rests on. */
export const EVIDENCE_FIELDS = ['status', 'expiryDate', ...LAB_TESTS] as const;
export type Evidence = Pick<Batch, (typeof EVIDENCE_FIELDS)[number]>;

/** The one answer to "is this batch good?". `today` is the date in the shop's time zone. */
export function verdictOf(batch: Evidence, isRecalled: boolean, today: CalendarDate): Verdict {
  if (isRecalled) return 'recalled';
  if (batch.status === 'rejected') return 'rejected';
  if (batch.status === 'expired' || isPastExpiry(batch, today)) return 'expired';
  if (failedTests(batch).length > 0) return 'failed_test';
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
export function isUnfit(verdict: Verdict): boolean {
  return verdict !== 'verified' && verdict !== 'unreleased';
}

/** The verdict in a sentence for staff. */
export function describeVerdict(batch: Evidence & Pick<Batch, 'batchCode'>, verdict: Verdict): string {
  const { batchCode, status, expiryDate } = batch;
  const words: Record<Verdict, () => string> = {
    recalled: () => 'has been recalled',
    rejected: () => 'was rejected',
    expired: () => (status === 'expired' ? 'is marked as expired' : `expired on ${formatDate(expiryDate)}`),
    failed_test: () => `failed ${nameTests(failedTests(batch))}`,
    unreleased: () => `is ${status}, and not yet released`,
    verified: () => 'is approved and in date',
  };
  return `Batch ${batchCode} ${words[verdict]()}.`;
}

export async function recallInForce(source: RowSource, batchId: string): Promise<Recall | undefined> {
  const recalls = (await source.findBy('recalls', 'batchId', batchId)).filter(isInForce);
  return recalls.sort(newestFirst)[0];
}
