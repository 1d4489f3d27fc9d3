import { ProgressBar } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { Notice } from '../../ui/notice.tsx';

export function FirstSyncNotice(): ReactNode {
  const { isReady, progress } = useSyncStatus();
  return (
    !isReady && (
      <Notice title="Not ready for offline work yet.">
        Downloading the shop: {Math.floor(progress * 100)}%. Stay connected until this ends.
        <ProgressBar aria-label="First sync" value={progress} thickness="large" style={{ marginTop: 8 }} />
      </Notice>
    )
  );
}
