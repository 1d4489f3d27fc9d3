import { ProgressBar } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useLocalState } from '../../data/tablet-context.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { Notice } from '../../ui/notice.tsx';

export function FirstSyncNotice(): ReactNode {
  const { isReady, progress } = useSyncStatus();
  const { person, hasPackersRows } = useLocalState().meta;
  if (person?.role === 'owner' && hasPackersRows)
    return (
      <Notice title="Downloading the rest of the shop.">
        Until it has arrived, this device shows what a packer sees.
      </Notice>
    );
  return (
    !isReady && (
      <Notice title="Not ready for offline work yet.">
        Downloading the shop: {Math.floor(progress * 100)}%. Stay connected until this ends.
        <ProgressBar aria-label="First sync" value={progress} thickness="large" style={{ marginTop: 8 }} />
      </Notice>
    )
  );
}
