import type { ReactElement } from 'react';
import {
  BATCH_STANDING_LABELS,
  standingOf,
  type BatchStanding,
  type JudgedBatch,
} from '#shared-types/batches/batch-groups.ts';
import { Tag, type Tone } from '../ui/tag.tsx';

const TONES: Record<BatchStanding, Tone> = {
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
  const standing = standingOf(entry);
  return <Tag tone={TONES[standing]}>{BATCH_STANDING_LABELS[standing]}</Tag>;
}
