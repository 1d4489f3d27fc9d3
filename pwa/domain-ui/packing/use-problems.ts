import type { Order } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { orderProblems, type OrderProblem } from '#shared-types/packing/order-problems.ts';
import type { OrderProgress } from '#shared-types/packing/order-progress.ts';
import { isSent } from '#shared-types/packing/packing-status.ts';
import type { Parcel } from '#shared-types/packing/parcel.ts';
import { openProblems, parcelItemId } from '#shared-types/packing/review-orders.ts';
import { useTable } from '../../data/use-table.ts';
import { useShelf } from './shelf.ts';

/** What is wrong with an order's parcel, less what has been marked as handled under the bell. */
export function useProblems(): (
  order: Order,
  allocations: readonly Allocation[],
  progress: OrderProgress,
) => OrderProblem[] {
  const { catalogue } = useShelf();
  const items = useTable('attentionItems');
  const batchOf: Parcel['batchOf'] = (id) => {
    const entry = catalogue.byId.get(id);
    return entry && { ...entry, isRecalled: entry.verdict === 'recalled' };
  };
  return (order, allocations, progress) => {
    const item = items?.get(parcelItemId(order.id));
    const problems = openProblems(orderProblems({ order, allocations, progress, batchOf }), item);
    if (!isSent(order.store?.status ?? '')) return problems;
    // Every batch expires in the end, and links change, so a sent order shows only what the bell has. Recalls cover the rest.
    return item?.facts ? problems.filter(({ kind }) => kind !== 'unfit') : [];
  };
}
