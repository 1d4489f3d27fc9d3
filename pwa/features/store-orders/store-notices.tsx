import { Button } from '@fluentui/react-components';
import { BoxCheckmarkRegular, CartRegular, PlugConnectedRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { counted } from '#shared-types/values/words.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Notice } from '../../ui/notice.tsx';
import type { OrderFilter } from './use-order-list.ts';
import type { StoreFetching } from './use-store-status.ts';

const STORE_SETTINGS = '/settings/store';

interface StoreNoticesProps {
  fetching: StoreFetching;
  hasOrders: boolean;
}

/** Why the list may be behind the store. */
export function StoreNotices({ fetching: { status, error }, hasOrders }: StoreNoticesProps): ReactElement {
  const settings = useIsOwner() ? <LinkButton to={STORE_SETTINGS}>Store settings</LinkButton> : undefined;
  const unreadable = status?.unreadableOrders.length ?? 0;
  return (
    <>
      {error && (
        <div role="alert">
          <Notice intent="error" actions={status?.lastError ? settings : undefined}>
            <div>Error loading orders: {error}</div>
            Check the connection, then press Refresh. {hasOrders && 'The orders below can still be packed.'}
          </Notice>
        </div>
      )}
      {status?.isConnected === false && hasOrders && (
        <Notice actions={settings}>No store is connected, so no new orders will arrive.</Notice>
      )}
      {unreadable > 0 && (
        <Notice intent="warning" actions={settings}>
          {counted(unreadable, 'order')} in the store could not be read, and may be missing here.
        </Notice>
      )}
    </>
  );
}

export function NoOrders({
  fetching: { status },
  hasOrders,
  inOtherShares,
  filter,
  onFilter,
}: StoreNoticesProps & {
  inOtherShares: number;
  filter: OrderFilter;
  onFilter(changes: Partial<OrderFilter>): void;
}): ReactElement {
  const isOwner = useIsOwner();
  const title = 'No orders found';
  if (!hasOrders && status?.isConnected === false) {
    return (
      <EmptyState
        icon={<PlugConnectedRegular />}
        title={title}
        hint={`No store is connected. ${isOwner ? 'Enter your WooCommerce address and a key in Settings' : 'An owner can connect one'}, and its orders will appear here.`}
      >
        <OwnerOnly>
          <LinkButton to={STORE_SETTINGS} appearance="primary">
            Connect a store
          </LinkButton>
        </OwnerOnly>
      </EmptyState>
    );
  }
  if (!hasOrders) {
    const hint = status?.isFetching ? 'Fetching from the store…' : 'Store orders appear here as they arrive.';
    return <EmptyState icon={<CartRegular />} title={title} hint={hint} />;
  }
  if (filter.view === 'to-pack' && filter.search.trim() === '')
    return (
      <EmptyState
        icon={<BoxCheckmarkRegular />}
        title="Nothing to pack"
        hint={
          inOtherShares > 0
            ? `This tablet’s share is packed. Other shares still hold ${counted(inOtherShares, 'order')}, as far as it knows.`
            : 'Every paid order is packed.'
        }
      />
    );
  if (filter.view === 'to-pack')
    return (
      <EmptyState icon={<CartRegular />} title={title} hint="No order to pack fits this search.">
        <Button onClick={() => onFilter({ view: 'all', hiddenStatuses: [] })}>Search all orders</Button>
      </EmptyState>
    );
  return (
    <EmptyState icon={<CartRegular />} title={title} hint="No order fits this search and these filters.">
      <Button onClick={() => onFilter({ search: '', hiddenStatuses: [] })}>Show all orders</Button>
    </EmptyState>
  );
}
