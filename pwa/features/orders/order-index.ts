import type { Order } from '#shared-types/orders/order.ts';
import { isNarrower } from '#shared-types/search/matcher.ts';
import { RowGroups, type TableView } from '../../data/row-groups.ts';
import type { Search } from '../../data/use-search.ts';
import { ASCENDING, entryOf, type OrderEntry, type SortColumn } from './order-entry.ts';

export interface OrderRows {
  orders: TableView<'orders'>;
  allocations: TableView<'allocations'>;
  /** The search text that an order gains by having each batch, by batch id. */
  batchTexts: ReadonlyMap<string, string>;
}

export interface ListedOrders {
  ascending: readonly OrderEntry[];
  /** The number keys that more than one of them has. */
  sharedNumbers: ReadonlySet<string>;
}

/** The listed orders, kept ready to search. It redoes only the work that a change touches, so a pull never holds up typing. */
export class OrderIndex {
  readonly #allocations = new RowGroups<'allocations'>(({ orderId }) => orderId);
  readonly #entries = new Map<string, OrderEntry>();
  readonly #numberCounts = new Map<string, number>();
  readonly #sharedNumbers = new Set<string>();
  #ordersMark: number | undefined;
  #batchTexts: ReadonlyMap<string, string> = new Map();
  #sorted: { column: SortColumn; entries: OrderEntry[] } | undefined;

  list(rows: OrderRows, column: SortColumn): ListedOrders {
    const [stale, fresh] = [[] as OrderEntry[], [] as OrderEntry[]];
    for (const id of this.#touchedOrderIds(rows)) {
      const [old, order] = [this.#entries.get(id), rows.orders.get(id)];
      if (old) {
        stale.push(old);
        this.#entries.delete(id);
        this.#countNumber(old.order, -1);
      }
      if (order?.deletedAt !== null || order.listing !== 'listed') continue;
      const entry = entryOf(order, this.#allocations.get(id), rows.batchTexts);
      fresh.push(entry);
      this.#entries.set(id, entry);
      this.#countNumber(order, 1);
    }

    if (this.#sorted?.column !== column)
      this.#sorted = { column, entries: [...this.#entries.values()].sort(ASCENDING[column]) };
    else if (stale.length + fresh.length > 0)
      this.#sorted = { column, entries: resorted(this.#sorted.entries, { stale, fresh }, ASCENDING[column]) };
    return { ascending: this.#sorted.entries, sharedNumbers: new Set(this.#sharedNumbers) };
  }

  #touchedOrderIds({ orders, allocations, batchTexts }: OrderRows): Set<string> {
    const changed = orders.changedSince(this.#ordersMark);
    const repacked = this.#allocations.follow(allocations);
    const reworded = new Set<string>();
    for (const [id, text] of batchTexts) if (text !== this.#batchTexts.get(id)) reworded.add(id);
    this.#ordersMark = orders.mark;
    this.#batchTexts = batchTexts;
    if (!changed || !repacked) return new Set([...this.#entries.keys(), ...orders.rows.map(({ id }) => id)]);

    const ids = new Set([...changed, ...repacked]);
    if (reworded.size > 0)
      for (const { batchId, orderId } of allocations.rows) if (reworded.has(batchId)) ids.add(orderId);
    return ids;
  }

  #countNumber({ numberKey }: Order, change: number): void {
    const count = (this.#numberCounts.get(numberKey) ?? 0) + change;
    this.#numberCounts.set(numberKey, count);
    if (count > 1) this.#sharedNumbers.add(numberKey);
    else this.#sharedNumbers.delete(numberKey);
  }
}

/** A sorted list with some items taken out and others put in. It compares only those, by bisection. */
function resorted<Item>(
  sorted: readonly Item[],
  { stale, fresh }: { stale: Item[]; fresh: Item[] },
  compare: (a: Item, b: Item) => number,
): Item[] {
  const gone = new Set(stale);
  const kept = gone.size > 0 ? sorted.filter((item) => !gone.has(item)) : sorted;
  const result: Item[] = [];
  let copied = 0;
  for (const item of fresh.sort(compare)) {
    let [low, high] = [copied, kept.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(kept[middle] as Item, item) < 0) low = middle + 1;
      else high = middle;
    }
    while (copied < low) result.push(kept[copied++] as Item);
    result.push(item);
  }
  return result.concat(kept.slice(copied));
}

/** For each list, the searches that led to the last one, widest first. A keystroke looks only at what those found. */
const trails = new WeakMap<readonly OrderEntry[], { typed: string; found: readonly OrderEntry[] }[]>();

export function searchOrders(
  entries: readonly OrderEntry[],
  { typed, isEmpty, matches, batchIds }: Search,
): readonly OrderEntry[] {
  if (isEmpty) return entries;
  const trail = (trails.get(entries) ?? []).filter((earlier) => isNarrower(typed, earlier.typed));
  const among = trail.at(-1)?.found ?? entries;
  const matching = among.filter(({ searchText }) => matches(searchText));
  const found = matching.length === among.length ? among : matching;
  trails.set(entries, [...trail.filter((earlier) => earlier.typed !== typed), { typed, found }]);
  if (batchIds.length === 0) return found;

  const named = new Set(found);
  return entries.filter(
    (entry) => named.has(entry) || entry.allocations.some(({ batchId }) => batchIds.includes(batchId)),
  );
}

export function countNumbers(entries: readonly OrderEntry[], sharedNumbers: ReadonlySet<string>): number {
  if (sharedNumbers.size === 0) return entries.length;
  const sharing = entries.filter(({ order }) => sharedNumbers.has(order.numberKey));
  return entries.length - sharing.length + new Set(sharing.map(({ order }) => order.numberKey)).size;
}
