import { makeStyles, Skeleton, SkeletonItem } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { Stack } from '../../ui/page.tsx';
import { useVisibleRows } from '../../ui/use-visible-rows.ts';
import { MAX_CHOSEN } from '../../ui/choice-bar.tsx';
import { OrderCard } from './order-card.tsx';
import type { OrderList } from './use-order-list.ts';

const TYPICAL_CARD_PX = 320;
const QUEUE_ROW_PX = 76;

const useStyles = makeStyles({ slot: { paddingBottom: '12px' }, queueSlot: { paddingBottom: '6px' } });

interface OrderCardsProps {
  list: OrderList;
  chosen: StoreOrder[];
  onTouch(orderId: string): void;
  /** Given in the queue, whose orders can be chosen. */
  onChoose?(orderIds: string[]): void;
}

/** Draws only the cards that are in view. */
export function OrderCards({ list, chosen, onTouch, onChoose }: OrderCardsProps): ReactElement {
  const styles = useStyles();
  const { listRef, visible, before, after, measure } = useVisibleRows<StoreOrder, HTMLDivElement>(
    list.shown,
    ({ id }) => id,
    onChoose ? QUEUE_ROW_PX : TYPICAL_CARD_PX,
  );
  const chosenIds = chosen.map(({ id }) => id);
  return (
    <div ref={listRef} style={{ paddingTop: before, paddingBottom: after }}>
      {visible.map(({ item: order, key, index }) => (
        <div
          key={key}
          ref={measure}
          data-index={index}
          className={onChoose ? styles.queueSlot : styles.slot}
          onClickCapture={() => onTouch(key)}
        >
          <OrderCard
            order={order}
            allocations={list.allocationsOf(order)}
            isUnsynced={list.isUnsynced(order)}
            choice={
              onChoose && {
                isChosen: chosenIds.includes(key),
                isFull: chosenIds.length >= MAX_CHOSEN,
                onChange: (isChosen) =>
                  onChoose(isChosen ? [...chosenIds, key] : chosenIds.filter((id) => id !== key)),
              }
            }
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
