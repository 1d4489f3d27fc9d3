import { Button, makeStyles, Spinner, Tab, TabList } from '@fluentui/react-components';
import { ArrowClockwiseRegular, FilterRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useLocalState } from '../../data/tablet-context.ts';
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
  const [heldId, setHeldId] = useState<string>();
  const [isFiltering, setFiltering] = useState(false);
  const loaded = useOrderList(shelf, filter, heldId);
  const hasOrders = Boolean(loaded?.all.length);
  const list = isReady || hasOrders ? loaded : undefined;
  const isPhone = useIsAtMost('phone');
  const isQueue = filter.view === 'to-pack';
  const hasRoomForSales = !isQueue && !(isPhone && filter.search !== '');
  const hiddenCount = filter.hiddenStatuses.length;

  useOpenScanned(list && shelf?.catalogue, (search) => onFilter({ search }));

  return (
    <Page
      title="WooCommerce Integration"
      subtitle={list && `${formatCount(list.shown.length)} of ${formatCount(list.all.length)} orders`}
      actions={
        <>
          <Button
            icon={<FilterRegular />}
            aria-expanded={isFiltering}
            onClick={() => setFiltering(!isFiltering)}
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
          orders={list?.all ?? []}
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
            onFilter({ view: value as OrderFilter['view'] });
          }}
        >
          <Tab value="all">All orders</Tab>
          <Tab value="to-pack">{list ? `To pack (${formatCount(list.toPack.length)})` : 'To pack'}</Tab>
        </TabList>
        <SearchField
          label="Search orders"
          placeholder="Search by order, customer, product or batch code..."
          value={filter.search}
          onChange={(search) => onFilter({ search })}
        />
      </Row>
      <OwnerOnly>{hasRoomForSales && <SalesCards all={list?.all} shown={list?.shown} />}</OwnerOnly>
      {(!isQueue || filter.search !== '') && <RecentOnly kind="orders" />}
      {list && isQueue && hasOrders && (
        <QueueBar list={list} onChoose={(chosenIds) => onFilter({ chosenIds })} />
      )}
      {!list ? (
        <LoadingCards />
      ) : list.shown.length > 0 ? (
        <OrderCards
          list={list}
          onTouch={setHeldId}
          onChoose={isQueue ? (chosenIds) => onFilter({ chosenIds }) : undefined}
        />
      ) : (
        <Surface>
          <NoOrders
            {...{ fetching, hasOrders }}
            inOtherShares={list.toPack.length - list.inShare.length}
            filter={filter.view === 'all' ? filter : { ...filter, hiddenStatuses: [] }}
            onClear={() => onFilter({ view: 'all', search: '', hiddenStatuses: [] })}
          />
        </Surface>
      )}
    </Page>
  );
}
