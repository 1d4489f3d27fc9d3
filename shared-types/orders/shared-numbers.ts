import type { Fix } from '../attention/attention-item.ts';
import { clearItem, keepItem } from '../attention/standing-items.ts';
import { findLive, type Outcome } from '../commands/store.ts';
import { hashOf } from '../values/hash.ts';
import { couldBeOneOrder, type Order } from './order.ts';

/** Keeps one item under the bell for as long as two orders have one number. */
export async function reviewOrderNumber({ store, before }: Outcome, numberKey: string): Promise<void> {
  const orders = await findLive(store, 'orders', 'numberKey', numberKey);
  const standsFor = `number ${numberKey}`;
  // The item's id follows from the number, which outlasts either order.
  const rowId = `number.${hashOf(numberKey).toString(36)}`;
  const [older, newer] = orders.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt)).slice(-2);
  if (!older || !newer) {
    if ((await findLive(before, 'orders', 'numberKey', numberKey)).length > 1)
      await clearItem(store, rowId, standsFor);
    return;
  }
  const [kept, entered] = newer.store ? [newer, older] : [older, newer];
  const differInName = orders.length === 2 && !kept.store && !entered.store && couldBeOneOrder(kept, entered);
  const names = differInName ? `, one for “${kept.customerName}” and one for “${entered.customerName}”` : '';
  await keepItem(store, {
    kind: 'duplicate-order',
    table: 'orders',
    rowId,
    subjectId: entered.id,
    standsFor,
    facts: hashOf(orders.map(({ id }) => id).join()).toString(36),
    message: `Two different orders have the number ${entered.orderNumber}${names}. Until one is renumbered, that number alone shows customers nothing.`,
    fixes: differInName ? [joining(kept, entered)] : [],
  });
}

function joining(kept: Order, { id, customerName }: Order): Fix {
  const input = { id, changes: { customerName: kept.customerName }, base: { customerName } };
  return { label: 'They are one order', steps: [{ name: 'orders.edit', input, force: true }] };
}
