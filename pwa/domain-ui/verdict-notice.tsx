import type { ReactNode } from 'react';
import { describeVerdict } from '#shared-types/batches/verdict.ts';
import type { BatchEntry } from '../data/use-catalogue.ts';
import { Notice } from '../ui/notice.tsx';

/** What a packer should know about a batch before it goes into a parcel. */
export function VerdictNotice({ entry: { batch, verdict, isCodeShared } }: { entry: BatchEntry }): ReactNode {
  if (verdict === 'verified') {
    return (
      isCodeShared && (
        <Notice intent="warning">
          Batch {batch.batchCode} shares a code with another batch. Until that is settled under the bell, its
          label does not show customers “Product Verified”.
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
