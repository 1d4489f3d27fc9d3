import { daysBetween, type CalendarDate } from '../values/calendar-date.ts';
import type { Batch } from './batch.ts';
import type { Verdict } from './verdict.ts';

export const BATCH_GROUPS = ['active', 'pending-tests', 'expiring-soon'] as const;
export type BatchGroup = (typeof BATCH_GROUPS)[number];

export const BATCH_GROUP_LABELS: Record<BatchGroup, string> = {
  active: 'Active Batches',
  'pending-tests': 'Pending Lab Tests',
  'expiring-soon': 'Expiring Soon',
};

/** What the dashboard counts, and so what the list behind each of its cards shows. */
export function isInGroup(
  group: BatchGroup,
  { batch, verdict }: { batch: Pick<Batch, 'status' | 'expiryDate'>; verdict: Verdict },
  { today, expiringSoonDays }: { today: CalendarDate; expiringSoonDays: number },
): boolean {
  if (group === 'pending-tests') return batch.status === 'pending' || batch.status === 'testing';
  return (
    verdict === 'verified' && (group === 'active' || daysBetween(today, batch.expiryDate) <= expiringSoonDays)
  );
}
