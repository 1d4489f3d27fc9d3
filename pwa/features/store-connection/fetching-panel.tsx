import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { storeStatus, type StoreStatus } from '#shared-types/store/store-status.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useSettings } from '../../data/use-settings.ts';
import { formatMoment } from '../../domain-ui/moment.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Facts, Quiet } from '../../ui/text.tsx';

export function FetchingPanel({ status, onChange }: { status: StoreStatus; onChange(): void }): ReactElement {
  const { link } = useTablet();
  const { timeZone } = useSettings();
  const momentOf = (instant: string | null): string =>
    instant ? formatMoment(instant, timeZone) : 'None yet';
  const { lastError, lastErrorAt, lastSuccessAt, lastWebhookAt, unreadableOrders } = status;
  const fetchAll = useSubmit({
    save: () =>
      link.call('/api/woocommerce/refresh', storeStatus, { json: { everything: true } }).finally(onChange),
    failure: 'Failed to fetch WooCommerce orders',
  });
  const tag =
    status.isFetching || fetchAll.isPending ? (
      <Tag tone="info">Fetching</Tag>
    ) : lastError ? (
      <Tag tone="bad">Failing</Tag>
    ) : (
      <Tag tone="good">Connected</Tag>
    );
  return (
    <Panel title="Store orders" actions={<span role="status">{tag}</span>}>
      {lastError && (
        <Notice intent="error" title={`The fetch at ${momentOf(lastErrorAt)} failed.`}>
          {lastError} The server will try again by itself.
        </Notice>
      )}
      {unreadableOrders.length > 0 && (
        <Notice intent="warning" title={`${counted(unreadableOrders.length, 'order')} could not be read.`}>
          {unreadableOrders.map(({ storeId, reason }) => (
            <div key={storeId}>
              {storeId === null ? 'An order' : `The order with ID ${storeId}`}: {reason}.
            </div>
          ))}
        </Notice>
      )}
      <Facts
        facts={{ 'Last successful fetch': momentOf(lastSuccessAt), 'Last webhook': momentOf(lastWebhookAt) }}
      />
      <Row>
        <Button disabledFocusable={fetchAll.isPending} onClick={() => fetchAll.submit()}>
          Fetch all orders again
        </Button>
        <Quiet>New and changed orders arrive by themselves, about once a minute.</Quiet>
      </Row>
    </Panel>
  );
}
