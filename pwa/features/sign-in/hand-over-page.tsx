import { Spinner } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { useSignal, useTablet } from '../../data/tablet-context.ts';
import { SwitchPerson } from '../../domain-ui/sign-in/switch-person.tsx';
import { Notice } from '../../ui/notice.tsx';
import { GatePage } from './gate-page.tsx';

const NEEDS_SIGNAL = 'It needs a connection for that, and keeps trying. No work is lost.';

const TROUBLES = {
  offline: NEEDS_SIGNAL,
  failing: NEEDS_SIGNAL,
  outdated: 'The app must update first. Close it and open it again. No work is lost.',
  'storage-full': "This device's storage is full. Free some space on it.",
  'storage-failed': "This device's storage failed. Close the app and open it again.",
  'signed-out': 'Your session has ended. Sign in again.',
  stopped: 'The server lacks what this device holds. An owner must sign in here.',
  unknown: undefined,
  'catching-up': undefined,
  online: undefined,
};

/** Stands in for every screen from a packer's sign-in until the owner's work is sent and the owner's rows are gone. */
export function HandOverPage(): ReactElement {
  const trouble = TROUBLES[useSignal(useTablet().sync.connection)];
  return (
    <GatePage title="Getting ready">
      {trouble ? (
        <>
          <Notice intent="warning" title="This device is not ready for packing yet.">
            It first sends any unsent work, and removes what only owners may see. {trouble}
          </Notice>
          <SwitchPerson />
        </>
      ) : (
        <Spinner labelPosition="below" label="Getting this device ready for packing" />
      )}
    </GatePage>
  );
}
