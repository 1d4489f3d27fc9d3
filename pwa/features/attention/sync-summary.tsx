import { Button } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useMinute } from '../../data/use-minute.ts';
import type { SyncStatus } from '../../data/use-sync-status.ts';
import { Notice } from '../../ui/notice.tsx';
import { ageInWords } from './sync-words.ts';

export function SyncSummary({
  status: { waitingCount, oldestWaitingAt },
}: {
  status: SyncStatus;
}): ReactNode {
  const tablet = useTablet();
  const now = useMinute();
  return (
    oldestWaitingAt && (
      <Notice actions={<Button onClick={() => tablet.requestSync()}>Sync now</Button>}>
        {counted(waitingCount, 'change is', 'changes are')} only on this device. The oldest was made{' '}
        {ageInWords(oldestWaitingAt, now)}.
      </Notice>
    )
  );
}
