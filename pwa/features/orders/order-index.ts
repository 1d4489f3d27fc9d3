import type { Allocation } from '#shared-types/orders/allocation.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { ASCENDING, entryOf, type OrderEntry, type SortColumn } from './order-entry.ts';
import { RowChanges } from './row-changes.ts';

export interface OrderRows {
  orders: { rows: readonly Order[]; get(id: string): Order | undefined };
  allocations: readonly Allocation[];
  /** What an order can be found by for having each batch, by batch id. */
  batchTexts: ReadonlyMap<string, string>;
}

export interface ListedOrders {
  ascending: readonly OrderEntry[];
  /** The number keys that more than one of them has. */
  sharedNumbers: ReadonlySet<string>;
}

/** The listed orders, kept ready to search. It redoes only the work that a change touches, so a pull never holds up typing. */
export class OrderIndex {
  readonly #orderChanges = new RowChanges<Order>();
  readonly #allocationChanges = new RowChanges<Allocation>();
  readonly #allocationsByOrder = new Map<string, Allocation[]>();
  readonly #entries = new Map<string, OrderEntry>();
  readonly #numberCounts = new Map<string, number>();
  readonly #sharedNumbers = new Set<string>();
  #batchTexts: ReadonlyMap<string, string> = new Map();
  #sorted: { column: SortColumn; entries: OrderEntry[] } | undefined;

  list(rows: OrderRows, column: SortColumn): ListedOrders {
    const [stale, fresh] = [new Set<OrderEntry>(), [] as OrderEntry[]];
    for (const id of this.#touchedOrderIds(rows)) {
      const [old, order] = [this.#entries.get(id), rows.orders.get(id)];
      if (old) {
        stale.add(old);
        this.#entries.delete(id);
        this.#countNumber(old.order, -1);
      }
      if (order?.deletedAt !== null || order.listing !== 'listed') continue;
      const entry = entryOf(order, this.#allocationsByOrder.get(id) ?? [], rows.batchTexts);
      fresh.push(entry);
      this.#entries.set(id, entry);
      this.#countNumber(order, 1);
    }

    if (this.#sorted?.column !== column || stale.size + fresh.length > 0) {
      // Sorting a list that is sorted but for its end takes one pass.
      const kept = this.#sorted?.entries.filter((entry) => !stale.has(entry)) ?? [];
      this.#sorted = { column, entries: kept.concat(fresh).sort(ASCENDING[column]) };
    }
    return { ascending: this.#sorted.entries, sharedNumbers: new Set(this.#sharedNumbers) };
  }

  #touchedOrderIds({ orders, allocations, batchTexts }: OrderRows): Set<string> {
    const ids = new Set<string>();
    const changed = this.#orderChanges.advanceTo(orders.rows);
    for (const { id } of changed.added.concat(changed.removed)) ids.add(id);

    const { added, removed } = this.#allocationChanges.advanceTo(allocations);
    const gone = new Set(removed);
    for (const [orderId, group] of groupBy(added.concat(removed), (allocation) => allocation.orderId)) {
      const all = this.#allocationsByOrder.get(orderId)?.concat(group) ?? group;
      this.#allocationsByOrder.set(
        orderId,
        all.filter((allocation) => !gone.has(allocation)),
      );
      ids.add(orderId);
    }

    const reworded = new Set(
      [...batchTexts.keys()].filter((id) => batchTexts.get(id) !== this.#batchTexts.get(id)),
    );
    this.#batchTexts = batchTexts;
    if (reworded.size > 0)
      for (const { batchId, orderId } of allocations) if (reworded.has(batchId)) ids.add(orderId);
    return ids;
  }

  #countNumber({ numberKey }: Order, change: number): void {
    const count = (this.#numberCounts.get(numberKey) ?? 0) + change;
    this.#numberCounts.set(numberKey, count);
    if (count > 1) this.#sharedNumbers.add(numberKey);
    else this.#sharedNumbers.delete(numberKey);
  }
}

export function searchOrders(entries: readonly OrderEntry[], search: string): readonly OrderEntry[] {
  const wanted = search.trim().toLowerCase();
  return wanted === '' ? entries : entries.filter(({ searchText }) => searchText.includes(wanted));
}

export function countNumbers(entries: readonly OrderEntry[], sharedNumbers: ReadonlySet<string>): number {
  if (sharedNumbers.size === 0) return entries.length;
  const sharing = entries.filter(({ order }) => sharedNumbers.has(order.numberKey));
  return entries.length - sharing.length + new Set(sharing.map(({ order }) => order.numberKey)).size;
}
