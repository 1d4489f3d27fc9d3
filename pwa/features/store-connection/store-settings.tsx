import { Button, Spinner } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { connectionReply } from '#shared-types/store/store-connection.ts';
import { storeStatus } from '#shared-types/store/store-status.ts';
import { useServerReply } from '../../data/use-server-reply.ts';
import { Notice } from '../../ui/notice.tsx';
import { CataloguePanel } from './catalogue-panel.tsx';
import { CompletedStatuses } from './completed-statuses.tsx';
import { ConnectionPanel } from './connection-panel.tsx';
import { FetchingPanel } from './fetching-panel.tsx';
import { TellStorePanel } from './tell-store-panel.tsx';
import { CONNECTION_PATH } from './use-connection-test.ts';
import { WebhookPanel } from './webhook-panel.tsx';

const BUSY_MS = 1500;
const IDLE_MS = 10_000;

export function StoreSettings(): ReactElement {
  const saved = useServerReply(CONNECTION_PATH, connectionReply, { everyMs: IDLE_MS });
  const fetching = useServerReply('/api/woocommerce/status', storeStatus, {
    everyMs: (latest) => (latest?.isFetching ? BUSY_MS : IDLE_MS),
  });
  // The last replies, so that a half-filled form stays through an outage.
  const [connection, status] = [saved.lastValue, fetching.lastValue];
  const problem = saved.problem ?? fetching.problem;
  const isConnected = connection && status?.isConnected;
  function reload(): void {
    saved.reload();
    fetching.reload();
  }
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
      {!connection && !problem && <Spinner label="Loading" />}
      {isConnected && !problem && <FetchingPanel status={status} onChange={reload} />}
      {isConnected && <CataloguePanel />}
      {connection && <ConnectionPanel connection={connection} onChange={reload} />}
      {isConnected && <TellStorePanel />}
      {isConnected && <WebhookPanel source={connection.webhookSecretSource} onChange={reload} />}
      <CompletedStatuses />
    </>
  );
}
