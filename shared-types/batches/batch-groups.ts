import { daysBetween, type CalendarDate } from '../values/calendar-date.ts';
import { BATCH_STATUSES } from './batch-fields.ts';
import type { Batch } from './batch.ts';
import type { Verdict } from './verdict.ts';

export const DISPLAY_STATUSES = [...BATCH_STATUSES, 'recalled', 'failed-test', 'shared-code'] as const;
export type DisplayStatus = (typeof DISPLAY_STATUSES)[number];

export const DISPLAY_STATUS_LABELS: Record<DisplayStatus, string> = {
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
export function displayStatusOf({ batch, verdict, isCodeShared }: JudgedBatch): DisplayStatus {
  if (verdict === 'recalled' || verdict === 'expired') return verdict;
  if (verdict === 'failed_test') return 'failed-test';
  return verdict === 'verified' && isCodeShared ? 'shared-code' : batch.status;
}

/** A filter finds a batch by its badge, and also by a status short of approval that the badge hides. */
export function matchesStatus(judged: JudgedBatch, status: DisplayStatus): boolean {
  if (status === 'shared-code') return judged.isCodeShared;
  return displayStatusOf(judged) === status || (status !== 'approved' && judged.batch.status === status);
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
  return verdict === 'verified' && (group === 'active' || expiresSoon(batch, today, expiringSoonDays));
}

export function expiresSoon(
  { expiryDate }: Pick<Batch, 'expiryDate'>,
  day: CalendarDate,
  expiringSoonDays: number,
): boolean {
  return daysBetween(day, expiryDate) <= expiringSoonDays;
}
