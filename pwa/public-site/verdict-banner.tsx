import type { ReactElement } from 'react';
import type { Verdict } from '#shared-types/batches/verdict.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import type { IconName } from './icons.tsx';
import { Banner, type Tone } from './layout.tsx';

export const VERDICT_WORDS: Record<
  Verdict,
  { tone: Tone; icon: IconName; heading: string; sentence: string }
> = {
  recalled: {
    tone: 'bad',
    icon: 'warning',
    heading: 'Batch Recalled',
    sentence: 'This batch has been recalled',
  },
  rejected: {
    tone: 'bad',
    icon: 'warning',
    heading: 'Verification Warning',
    sentence: 'This batch did not pass review',
  },
  expired: {
    tone: 'bad',
    icon: 'warning',
    heading: 'Verification Warning',
    sentence: 'This product has expired',
  },
  unreleased: {
    tone: 'caution',
    icon: 'clock',
    heading: 'Not Yet Released',
    sentence: 'Review of this batch is not complete',
  },
  verified: {
    tone: 'good',
    icon: 'check',
    heading: 'Product Verified',
    sentence: 'This product is authentic and verified',
  },
};

export function VerdictBanner({
  batch: { verdict, recall, codeIsShared },
  as,
}: {
  batch: PublicBatch;
  as?: 'h3';
}): ReactElement {
  const { sentence, ...look } = VERDICT_WORDS[verdict];
  return (
    <Banner {...look} as={as}>
      <p>{recall?.publicNotice ?? sentence}</p>
      {recall && <p className="small">{`Recalled on ${formatDate(recall.date)}`}</p>}
      {codeIsShared && (
        <p className="small">
          This code was printed for more than one batch, so the details below may not be those of your vial.
          Please contact us.
        </p>
      )}
    </Banner>
  );
}
