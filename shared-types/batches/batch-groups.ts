import { daysBetween, type CalendarDate } from '../values/calendar-date.ts';
import { BATCH_STATUSES } from './batch-fields.ts';
import type { Batch } from './batch.ts';
import type { Verdict } from './verdict.ts';

export const BATCH_STANDINGS = [...BATCH_STATUSES, 'recalled', 'failed-test', 'shared-code'] as const;
export type BatchStanding = (typeof BATCH_STANDINGS)[number];

export const BATCH_STANDING_LABELS: Record<BatchStanding, string> = {
  pending: 'Pending',
  testing: 'Testing',
  approved: 'Approved',
  rejected: 'Rejected',
  expired: 'Expired',
  recalled: 'Recalled',
  'failed-test': 'Failed test',
  'shared-code': 'Shared code',
};

export interface JudgedBatch {
  batch: Pick<Batch, 'status'>;
  verdict: Verdict;
  isCodeShared: boolean;
}

/** What a batch's badge says: its status, unless something has overtaken it. Only one that customers see green is `approved`. */
export function standingOf({ batch, verdict, isCodeShared }: JudgedBatch): BatchStanding {
  if (verdict === 'recalled' || verdict === 'expired') return verdict;
  if (verdict === 'failed_test') return 'failed-test';
  return verdict === 'verified' && isCodeShared ? 'shared-code' : batch.status;
}

/** A filter finds a batch by its badge, and also by a status short of approval that the badge hides. */
export function hasStanding(judged: JudgedBatch, standing: BatchStanding): boolean {
  if (standing === 'shared-code') return judged.isCodeShared;
  return standingOf(judged) === standing || (standing !== 'approved' && judged.batch.status === standing);
}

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
