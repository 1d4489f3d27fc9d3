import type { Fix } from '../attention/attention-item.ts';
import { clearItem, upsertItem } from '../attention/state-items.ts';
import { findLive, type CommandResult } from '../commands/transaction.ts';
import { hashOf } from '../values/hash.ts';
import { couldBeOneOrder, type Order } from './order.ts';

/** Keeps one item under the bell for as long as two orders have one number. */
export async function reviewOrderNumber({ tx, before }: CommandResult, numberKey: string): Promise<void> {
  const orders = await findLive(tx, 'orders', 'numberKey', numberKey);
  const standsFor = `number ${numberKey}`;
  // The item's id follows from the number, which outlasts either order.
  const rowId = `number.${hashOf(numberKey).toString(36)}`;
  const [older, newer] = orders.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt)).slice(-2);
  if (!older || !newer) {
    if ((await findLive(before, 'orders', 'numberKey', numberKey)).length > 1)
      await clearItem(tx, rowId, standsFor);
    return;
  }
  const [kept, entered] = newer.store ? [newer, older] : [older, newer];
  const differInName = orders.length === 2 && !kept.store && !entered.store && couldBeOneOrder(kept, entered);
  const names = differInName ? `, one for “${kept.customerName}” and one for “${entered.customerName}”` : '';
  await upsertItem(tx, {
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
