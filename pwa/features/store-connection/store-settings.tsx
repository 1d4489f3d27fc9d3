import { Button, Spinner } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Notice } from '../../ui/notice.tsx';
import { CompletedStatuses } from './completed-statuses.tsx';
import { ConnectionPanel } from './connection-panel.tsx';
import { FetchingPanel } from './fetching-panel.tsx';
import { useStoreState } from './use-store-state.ts';
import { WebhookPanel } from './webhook-panel.tsx';

export function StoreSettings(): ReactElement {
  const { known, problem, reload } = useStoreState();
  const isConnected = known?.status.isConnected;
  return (
    <>
      {problem && (
        <Notice
          intent="warning"
          title="The store connection is kept on the server."
          actions={<Button onClick={reload}>Try again</Button>}
        >
          {problem}
        </Notice>
      )}
      {!known && !problem && <Spinner label="Loading" />}
      {isConnected && !problem && <FetchingPanel status={known.status} onChange={reload} />}
      {known && <ConnectionPanel connection={known.connection} onChange={reload} />}
      {isConnected && <WebhookPanel source={known.connection.webhookSecretSource} onChange={reload} />}
      <CompletedStatuses />
    </>
  );
}
