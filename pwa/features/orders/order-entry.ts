import type { Order } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { orderSearchText } from '#shared-types/search/order-text.ts';

/** One row of the Orders table, with all that searching and sorting need worked out beforehand. */
export interface OrderEntry {
  order: Order;
  /** Oldest first. */
  allocations: readonly Allocation[];
  searchText: string;
  numberRank: string;
}

export type SortColumn = 'orderNumber' | 'orderDate' | 'entryDate';

type Comparison = (a: OrderEntry, b: OrderEntry) => number;

export function entryOf(
  order: Order,
  allocations: readonly Allocation[],
  batchTexts: ReadonlyMap<string, string>,
): OrderEntry {
  const texts = [orderSearchText(order)];
  const oldestFirst = allocations.length > 1 ? allocations.toSorted(byAge) : allocations;
  for (const { batchId } of oldestFirst) texts.push(batchTexts.get(batchId) ?? '');
  return {
    order,
    allocations: oldestFirst,
    searchText: texts.join('\n'),
    numberRank: rankOf(order.numberKey),
  };
}

/** Two store lines may share a batch, so there can be fewer batches than allocations. */
export function vialsByBatch({ allocations }: OrderEntry): Map<string, number> {
  const vials = new Map<string, number>();
  for (const { batchId, quantity } of allocations) vials.set(batchId, (vials.get(batchId) ?? 0) + quantity);
  return vials;
}

/** Text that sorts numbers by value, however long they are, and all else as text. "1001-A" stays next to 1001. */
function rankOf(numberKey: string): string {
  const start = numberKey.search(/[^0]|0(?!\d)/);
  const firstOther = numberKey.search(/\D|$/);
  if (firstOther === 0) return numberKey;
  return String(firstOther - start).padStart(2, '0') + numberKey.slice(start);
}

function byAge(a: Allocation, b: Allocation): number {
  return compare(a.createdAt, b.createdAt) || compare(a.id, b.id);
}

function compare(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

const byNumber: Comparison = (a, b) => compare(a.numberRank, b.numberRank) || compare(a.order.id, b.order.id);

export const ASCENDING: Record<SortColumn, Comparison> = {
  orderNumber: byNumber,
  orderDate: (a, b) => compare(a.order.orderDate, b.order.orderDate) || byNumber(a, b),
  entryDate: (a, b) => compare(a.order.createdAt, b.order.createdAt) || byNumber(a, b),
};
