import { Button } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useLocalState, useTablet } from '../../data/tablet-context.ts';
import { Moment } from '../../domain-ui/moment.tsx';
import { Notice } from '../../ui/notice.tsx';

/** The server knows this device, which has no data. Nothing else could tell that unsent work may have gone with it. */
export function ClearedNotice(): ReactNode {
  const tablet = useTablet();
  const { cleared, device, token } = useLocalState().meta;
  // An iPad gives a newly installed app the browser's cookies, and none of its storage.
  const isInstalled = matchMedia('(display-mode: standalone)').matches;
  return (
    cleared && (
      <Notice
        intent="warning"
        title="This device's data was cleared."
        actions={
          token ? <Button onClick={() => void tablet.acknowledgeCleared()}>Dismiss</Button> : undefined
        }
      >
        {device?.name} last synced on <Moment at={cleared.lastSyncAt} />. Work that was entered on it after
        that may be lost: check it, and enter again what is missing.
        {isInstalled &&
          ' If you have just installed the app, that work is still in the browser: open it there.'}
      </Notice>
    )
  );
}
