import type { Order } from '../orders/order.ts';
import { searchTextOf } from './matcher.ts';

/** What finds an order on every screen. With the `#`, "#10" finds only the numbers that start with 10. */
export function orderSearchText(order: Order): string {
  const { numberKey, customerName, customerEmail, notes, staffNote } = order;
  return searchTextOf(`#${numberKey}`, customerName, customerEmail, notes, staffNote);
}

const storeTexts = new WeakMap<Order, string>();

/** Also what the store says of it: who pays, and what they bought. */
export function storeOrderSearchText(order: Order): string {
  let text = storeTexts.get(order);
  if (text === undefined) {
    const { billing, lines = [] } = order.store ?? {};
    text = searchTextOf(
      orderSearchText(order),
      billing ? `${billing.firstName} ${billing.lastName}\n${billing.email}` : '',
      ...lines.flatMap(({ name, attributes, sku }) => [[name, ...attributes].join(' '), sku]),
    );
    storeTexts.set(order, text);
  }
  return text;
}
