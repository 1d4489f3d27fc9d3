import type { ReactNode } from 'react';
import { describeVerdict } from '#shared-types/batches/verdict.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import type { BatchEntry } from '../data/use-catalogue.ts';
import { Notice } from '../ui/notice.tsx';

/** Why a batch is not packed in green, if it is not. */
export function cautionAbout({
  batch,
  verdict,
  isCodeShared,
  isExpiringSoon,
}: BatchEntry): string | undefined {
  if (verdict !== 'verified') return describeVerdict(batch, verdict);
  if (isCodeShared) return `Batch ${batch.batchCode} shares a code with another batch.`;
  return isExpiringSoon
    ? `Batch ${batch.batchCode} expires soon, on ${formatDate(batch.expiryDate)}.`
    : undefined;
}

/** What a packer should know about a batch before it goes into a parcel. */
export function VerdictNotice({ entry }: { entry: BatchEntry }): ReactNode {
  const { batch, verdict, isCodeShared } = entry;
  if (verdict === 'verified') {
    const caution = cautionAbout(entry);
    return (
      caution && (
        <Notice intent="warning">
          {caution}
          {isCodeShared &&
            ' Until that is settled under the bell, its label does not show customers “Product Verified”.'}
        </Notice>
      )
    );
  }
  if (verdict === 'unreleased') {
    return (
      <Notice intent="warning">
        Batch {batch.batchCode} is {batch.status}. Until it is approved, its label shows customers “Not Yet
        Released”.
      </Notice>
    );
  }
  return <Notice intent="error">{describeVerdict(batch, verdict)} It should not be packed.</Notice>;
}
