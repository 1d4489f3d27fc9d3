import type { ReactElement } from 'react';
import { LAB_TESTS, nameTests } from '#shared-types/batches/lab-tests.ts';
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
  failed_test: {
    tone: 'caution',
    icon: 'warning',
    heading: 'Verification Warning',
    sentence: 'This batch failed a lab test',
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

export function VerdictBanner({ batch, as }: { batch: PublicBatch; as?: 'h3' }): ReactElement {
  const { verdict, recall, codeIsShared, failedTests } = batch;
  const { sentence, ...look } = VERDICT_WORDS[verdict];
  return (
    <Banner {...look} as={as}>
      <p>{recall?.publicNotice ?? sentence}</p>
      {verdict === 'failed_test' && <p className="small">{`It did not pass ${nameTests(failedTests)}.`}</p>}
      {verdict === 'verified' && <p className="small">{basisOf(batch)}</p>}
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

/** What "verified" rests on, so that a batch with no evidence does not look like a tested one. */
function basisOf(batch: PublicBatch): string {
  const passed = LAB_TESTS.filter((test) => batch[`${test}Pass`]);
  if (passed.length > 0)
    return `It passed ${nameTests(passed)}. ${batch.coaUrl ? 'Its' : 'No'} certificate of analysis is on file.`;
  if (batch.coaUrl) return 'Its certificate of analysis is on file, and holds any lab results.';
  const link = batch.labResultsUrl || batch.labWebsiteUrl ? ', only a link to the lab' : '';
  return `No lab results or certificate are on file for this batch${link}.`;
}
