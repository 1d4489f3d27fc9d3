import { makeStyles, Skeleton, SkeletonItem } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { Stack } from '../../ui/page.tsx';
import { useVisibleRows } from '../../ui/use-visible-rows.ts';
import { OrderCard } from './order-card.tsx';
import type { OrderList } from './use-order-list.ts';

const TYPICAL_CARD_PX = 320;

const useStyles = makeStyles({ slot: { paddingBottom: '12px' } });

interface OrderCardsProps {
  list: OrderList;
  onTouch(orderId: string): void;
}

/** Draws only the cards that are in view. */
export function OrderCards({ list, onTouch }: OrderCardsProps): ReactElement {
  const styles = useStyles();
  const { listRef, visible, before, after, measure } = useVisibleRows<StoreOrder, HTMLDivElement>(
    list.shown,
    ({ id }) => id,
    TYPICAL_CARD_PX,
  );
  return (
    <div ref={listRef} style={{ paddingTop: before, paddingBottom: after }}>
      {visible.map(({ item: order, key, index }) => (
        <div
          key={key}
          ref={measure}
          data-index={index}
          className={styles.slot}
          onClickCapture={() => onTouch(key)}
        >
          <OrderCard
            order={order}
            allocations={list.allocationsOf(order)}
            isUnsynced={list.isUnsynced(order)}
          />
        </div>
      ))}
    </div>
  );
}

export function LoadingCards(): ReactElement {
  return (
    <Skeleton aria-label="Loading orders">
      <Stack>
        <SkeletonItem size={96} />
        <SkeletonItem size={96} />
        <SkeletonItem size={96} />
      </Stack>
    </Skeleton>
  );
}
