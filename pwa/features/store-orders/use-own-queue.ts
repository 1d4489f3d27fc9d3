import { useMemo } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { calledOffAs, isUnpaid } from '#shared-types/packing/packing-status.ts';
import { isInShare } from '#shared-types/packing/shares.ts';
import { newestFirst } from '../../data/use-store-orders.ts';
import type { Shelf } from '../../domain-ui/packing/shelf.ts';
import { useQueue, type Queue } from '../../domain-ui/packing/use-queue.ts';

/** The queue as this device works through it. */
export interface OwnQueue extends Queue {
  /** The orders to pack that are in this device's share. */
  inShare: StoreOrder[];
  /** Oldest first, without any that must no longer be sent, or that wait in another share. */
  chosen: StoreOrder[];
  /** The order in hand, whether or not it still needs vials. */
  held: StoreOrder | undefined;
  needsVials(order: StoreOrder): boolean;
}

export function useOwnQueue(
  shelf: Shelf | undefined,
  chosenIds: string[],
  heldId: string | undefined,
): OwnQueue | undefined {
  const queue = useQueue(
    shelf,
    useMemo(() => chosenIds.concat(heldId ?? []), [chosenIds, heldId]),
  );
  return useMemo(() => {
    if (!shelf || !queue) return undefined;
    const toPack = new Set(queue.toPack);
    const inShare = new Set(queue.toPack.filter(({ store }) => isInShare(store, shelf.share)));
    const mayBeSent = ({ store }: StoreOrder): boolean =>
      !calledOffAs(store.status) && !isUnpaid(store.status);
    const isInHand = (order: StoreOrder): boolean =>
      toPack.has(order) ? inShare.has(order) : queue.allocationsOf(order).length > 0;
    return {
      ...queue,
      inShare: [...inShare],
      chosen: queue.orders
        .filter((order) => chosenIds.includes(order.id) && mayBeSent(order) && isInHand(order))
        .reverse(),
      held: queue.orders.find(({ id }) => id === heldId),
      needsVials: (order) => toPack.has(order),
    };
  }, [shelf, queue, chosenIds, heldId]);
}

/** The chosen orders come before the rest of the share. It goes on from `last`, so that one which was passed over does not keep coming back. */
export function nextToPack(
  { chosen, inShare, needsVials }: OwnQueue,
  last?: StoreOrder,
): StoreOrder | undefined {
  // When the last chosen order is packed, their slips are the next thing.
  const queue = chosen.some((order) => order === last || needsVials(order))
    ? chosen.filter(needsVials)
    : inShare;
  return queue.find((order) => last && newestFirst(order, last) < 0) ?? queue[0];
}
