import { Refusal, UnknownRow } from '../commands/refusal.ts';
import { isLive, type RowSource } from '../commands/row-source.ts';
import { findLive, type CommandTransaction } from '../commands/transaction.ts';
import { isStorable } from '../values/fields.ts';
import { numberKeyOf, type Order } from './order.ts';

/** The order that an id leads to today, through any merges. It may be a tombstone. */
export async function followOrder(source: RowSource, id: string): Promise<Order | undefined> {
  const order = await source.get('orders', id);
  return order?.mergedInto ? followOrder(source, order.mergedInto) : order;
}

/** Like `mustGet`, through merges. */
export async function mustGetOrder(tx: CommandTransaction, id: string): Promise<Order> {
  const order = await followOrder(tx, id);
  if (!order) throw new UnknownRow('Order');
  if (tx.phase === 'entry' && !isLive(order)) throw new Refusal('not_found', 'Order not found');
  return order;
}

/** Usually one or none. Two are a clash that staff have yet to settle. */
export async function ordersWithNumber(source: RowSource, orderNumber: string): Promise<Order[]> {
  return isStorable(orderNumber) ? findLive(source, 'orders', 'numberKey', numberKeyOf(orderNumber)) : [];
}
