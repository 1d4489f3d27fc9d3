import type { ReactElement } from 'react';
import {
  DISPLAY_STATUS_LABELS,
  displayStatusOf,
  type DisplayStatus,
  type JudgedBatch,
} from '#shared-types/batches/batch-groups.ts';
import { Tag, type Tone } from '../ui/tag.tsx';

const TONES: Record<DisplayStatus, Tone> = {
  pending: 'neutral',
  testing: 'caution',
  approved: 'good',
  rejected: 'bad',
  expired: 'bad',
  recalled: 'bad',
  'failed-test': 'bad',
  'shared-code': 'caution',
};

export function StatusBadge({ entry }: { entry: JudgedBatch }): ReactElement {
  const status = displayStatusOf(entry);
  return <Tag tone={TONES[status]}>{DISPLAY_STATUS_LABELS[status]}</Tag>;
}
