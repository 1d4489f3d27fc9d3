import { daysBetween, type CalendarDate } from '../values/calendar-date.ts';
import type { Batch } from './batch.ts';
import { hasLabEvidence } from './lab-evidence.ts';
import type { Verdict } from './verdict.ts';

export const BATCH_WORK = ['results-overdue', 'ready-to-approve', 'expiring-stock'] as const;
export type BatchWork = (typeof BATCH_WORK)[number];

export const BATCH_WORK_LABELS: Record<BatchWork, string> = {
  'results-overdue': 'Results Overdue',
  'ready-to-approve': 'Ready to Approve',
  'expiring-stock': 'Stock About to Expire',
};

/** How long a lab may take before it is worth chasing. */
const LAB_WAIT_DAYS = 14;

interface BatchOnHand {
  batch: Batch;
  verdict: Verdict;
  isExpiringSoon: boolean;
  available: number;
}

/** What a line of the day's work counts, and so what the list behind it shows. */
export function needsWork(
  work: BatchWork,
  entry: BatchOnHand,
  { today, requireCoa }: { today: CalendarDate; requireCoa: boolean },
): boolean {
  const { batch, verdict, isExpiringSoon, available } = entry;
  if (work === 'expiring-stock') return isExpiringSoon && available > 0;
  if (work === 'results-overdue') return isOverdue(entry, today);
  return verdict === 'unreleased' && hasLabEvidence(batch) && (batch.coaFile !== null || !requireCoa);
}

export function isOverdue(entry: BatchOnHand, today: CalendarDate): boolean {
  return (daysAtLab(entry, today) ?? 0) > LAB_WAIT_DAYS;
}

/** How long an unreleased batch has waited for its first result. Undefined if it waits for none, or nobody said since when. */
export function daysAtLab({ batch, verdict }: BatchOnHand, today: CalendarDate): number | undefined {
  const since = batch.labDispatchDate ?? batch.labReceiveDate;
  if (verdict !== 'unreleased' || since === null || hasLabEvidence(batch)) return undefined;
  return daysBetween(since, today);
}
