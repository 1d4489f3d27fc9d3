import type { ReactNode } from 'react';
import { describeVerdict } from '#shared-types/batches/verdict.ts';
import type { BatchEntry } from '../data/use-catalogue.ts';
import { Notice } from '../ui/notice.tsx';

/** Why a batch is not shown in green, if it is not. */
export function cautionAbout({ batch, verdict, isCodeShared }: BatchEntry): string | undefined {
  if (verdict !== 'verified') return describeVerdict(batch, verdict);
  return isCodeShared ? `Batch ${batch.batchCode} shares a code with another batch.` : undefined;
}

/** What a packer should know about a batch before it goes into a parcel. */
export function VerdictNotice({ entry }: { entry: BatchEntry }): ReactNode {
  const { batch, verdict, isCodeShared } = entry;
  if (verdict === 'verified') {
    return (
      isCodeShared && (
        <Notice intent="warning">
          {cautionAbout(entry)} Until that is settled under the bell, its label does not show customers
          “Product Verified”.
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
