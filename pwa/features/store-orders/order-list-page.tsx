import { Button, makeStyles, Spinner, Tab, TabList } from '@fluentui/react-components';
import { ArrowClockwiseRegular, FilterRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useLocalState } from '../../data/tablet-context.ts';
import { useStoreStatuses } from '../../data/use-store-orders.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import type { Shelf } from '../../domain-ui/packing/shelf.ts';
import { RecentOnly } from '../../domain-ui/recent-only.tsx';
import { Page, Row, Surface } from '../../ui/page.tsx';
import { useIsAtMost } from '../../ui/screen-size.ts';
import { SearchField } from '../../ui/search-field.tsx';
import { LoadingCards, OrderCards } from './order-cards.tsx';
import { QueueBar } from './queue-bar.tsx';
import { SalesCards } from './sales-cards.tsx';
import { StatusFilter } from './status-filter.tsx';
import { NoOrders, StoreNotices } from './store-notices.tsx';
import { useOpenScanned } from './use-open-scanned.ts';
import { useOrderList, type OrderFilter } from './use-order-list.ts';
import { useOwnQueue } from './use-own-queue.ts';
import { useStoreStatus } from './use-store-status.ts';

const useStyles = makeStyles({ toolbar: { columnGap: '16px' } });

interface OrderListPageProps {
  shelf: Shelf | undefined;
  filter: OrderFilter;
  onFilter(changes: Partial<OrderFilter>): void;
}

export function OrderListPage({ shelf, filter, onFilter }: OrderListPageProps): ReactElement {
  const styles = useStyles();
  const fetching = useStoreStatus();
  const { isReady } = useLocalState().meta;
  // It stays in To pack once it is packed, so that it does not vanish under the packer's finger.
  const [heldId, setHeldId] = useState<string>();
  const [isFiltering, setFiltering] = useState(false);
  const statuses = useStoreStatuses();
  const orderCount = [...(statuses?.values() ?? [])].reduce((sum, count) => sum + count, 0);
  const hasOrders = orderCount > 0;
  const loaded = useOwnQueue(shelf, filter.chosenIds, heldId);
  const queue = isReady || hasOrders ? loaded : undefined;
  const list = useOrderList(shelf, queue, filter);
  const isPhone = useIsAtMost('phone');
  const isQueue = filter.view === 'to-pack';
  const hasRoomForSales = !isQueue && !(isPhone && filter.search !== '');
  const hiddenCount = filter.hiddenStatuses.length;

  useOpenScanned(queue && shelf?.catalogue, (search) => onFilter({ search }));

  return (
    <Page
      title="WooCommerce Integration"
      subtitle={list && `${formatCount(list.shown.length)} of ${formatCount(orderCount)} orders`}
      actions={
        <>
          <Button
            icon={<FilterRegular />}
            aria-expanded={isFiltering}
            onClick={() => {
              // Statuses never hide work from To pack.
              if (!isFiltering) onFilter({ view: 'all' });
              setFiltering(!isFiltering);
            }}
          >
            Filters{hiddenCount > 0 && ` (${counted(hiddenCount, 'status', 'statuses')} hidden)`}
          </Button>
          <Button
            icon={fetching.isRefreshing ? <Spinner size="tiny" aria-hidden /> : <ArrowClockwiseRegular />}
            disabledFocusable={fetching.isRefreshing}
            onClick={fetching.refresh}
          >
            Refresh
          </Button>
        </>
      }
    >
      <StoreNotices fetching={fetching} hasOrders={hasOrders} />
      {isFiltering && (
        <StatusFilter
          counts={statuses}
          hidden={filter.hiddenStatuses}
          onChange={(hiddenStatuses) => onFilter({ hiddenStatuses })}
        />
      )}
      <Row className={styles.toolbar}>
        <TabList
          size="large"
          aria-label="View"
          selectedValue={filter.view}
          onTabSelect={(_, { value }) => {
            setHeldId(undefined);
            setFiltering(false);
            onFilter({ view: value as OrderFilter['view'] });
          }}
        >
          <Tab value="to-pack">{queue ? `To pack (${formatCount(queue.toPack.length)})` : 'To pack'}</Tab>
          <Tab value="all">All orders</Tab>
        </TabList>
        <SearchField
          label="Search orders"
          placeholder="Search by order, customer, product or batch code..."
          value={filter.search}
          onChange={(search) => onFilter({ search })}
        />
      </Row>
      <OwnerOnly>{hasRoomForSales && <SalesCards list={list} />}</OwnerOnly>
      {(!isQueue || filter.search !== '') && <RecentOnly kind="orders" />}
      {list && queue && isQueue && hasOrders && (
        <QueueBar queue={queue} shown={list.shown} onChoose={(chosenIds) => onFilter({ chosenIds })} />
      )}
      {!list || !queue ? (
        <LoadingCards />
      ) : list.shown.length > 0 ? (
        <OrderCards
          list={list}
          chosen={queue.chosen}
          onTouch={setHeldId}
          onChoose={isQueue ? (chosenIds) => onFilter({ chosenIds }) : undefined}
        />
      ) : (
        <Surface>
          <NoOrders
            {...{ fetching, hasOrders }}
            inOtherShares={queue.toPack.length - queue.inShare.length}
            filter={filter}
            onFilter={onFilter}
          />
        </Surface>
      )}
    </Page>
  );
}
