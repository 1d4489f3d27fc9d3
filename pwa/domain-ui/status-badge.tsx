import type { ReactElement } from 'react';
import type { BatchStatus } from '#shared-types/batches/batch.ts';
import { capitalised } from '#shared-types/values/words.ts';
import type { BatchEntry } from '../data/use-catalogue.ts';
import { Tag, type Tone } from '../ui/tag.tsx';

const TONES: Record<BatchStatus, Tone> = {
  pending: 'neutral',
  testing: 'caution',
  approved: 'good',
  rejected: 'bad',
  expired: 'bad',
};

/** The batch's status, unless a recall, its expiry date or a failed test has overtaken it. */
export function StatusBadge({
  entry: { batch, verdict },
}: {
  entry: Pick<BatchEntry, 'batch' | 'verdict'>;
}): ReactElement {
  if (verdict === 'recalled' || verdict === 'expired') return <Tag tone="bad">{capitalised(verdict)}</Tag>;
  if (verdict === 'failed_test') return <Tag tone="bad">Failed test</Tag>;
  return <Tag tone={TONES[batch.status]}>{capitalised(batch.status)}</Tag>;
}
