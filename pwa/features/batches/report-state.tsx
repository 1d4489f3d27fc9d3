import type { ReactNode } from 'react';
import { daysAtLab, isOverdue } from '#shared-types/batches/batch-work.ts';
import { hasLabEvidence } from '#shared-types/batches/lab-evidence.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';

/** What has come back from the lab, in a word or two. */
export function ReportState({ entry, today }: { entry: BatchEntry; today: CalendarDate }): ReactNode {
  if (entry.batch.coaFile) return 'COA';
  if (hasLabEvidence(entry.batch)) return 'Results only';
  if (isOverdue(entry, today)) return <Tag tone="caution">Overdue</Tag>;
  return <Quiet>{daysAtLab(entry, today) === undefined ? 'None' : 'Awaited'}</Quiet>;
}
