import { findLive, type CommandStore } from '../commands/store.ts';
import { setQuantity } from './allocate.ts';
import { ordersWithNumber } from './find-order.ts';
import { couldBeOneOrder, type Order, type OrderFields } from './order.ts';

/**
 * Saves an order under the rule of one order per number, and returns the order that now stands for it.
 * A store order takes in a manual one; otherwise the one already there takes in the newcomer.
 */
export async function putUnderItsNumber(store: CommandStore, order: Order): Promise<Order> {
  const others = (await ordersWithNumber(store, order.orderNumber)).filter((other) => other.id !== order.id);
  const twins = others.filter((other) => !(other.store && order.store) && couldBeOneOrder(other, order));
  const [twin] = twins;
  if (twin && twins.length === 1)
    return order.store ? mergeInto(store, order, twin) : mergeInto(store, twin, order);

  store.put('orders', order);
  if (others.length > 0) {
    store.ask(
      `Order ${order.orderNumber} already exists for another customer. Saving makes a second order with that number.`,
    );
    store.flag({
      kind: 'duplicate-order',
      table: 'orders',
      rowId: order.id,
      message: `Two different orders have the number ${order.orderNumber}. Until one is renumbered, that number alone shows customers nothing.`,
    });
  }
  return order;
}

async function mergeInto(store: CommandStore, survivor: Order, absorbed: Order): Promise<Order> {
  const merged: Order = {
    ...survivor,
    ...combinedDetails(survivor, absorbed),
    listing: absorbed.listing === 'listed' ? 'listed' : survivor.listing,
  };
  store.put('orders', merged);
  store.put('orders', { ...absorbed, mergedInto: merged.id, deletedAt: store.at });

  const kept = await findLive(store, 'allocations', 'orderId', merged.id);
  for (const allocation of await findLive(store, 'allocations', 'orderId', absorbed.id)) {
    const same = kept.find((each) => each.batchId === allocation.batchId);
    if (!same) {
      store.put('allocations', { ...allocation, orderId: merged.id });
      continue;
    }
    // Both records describe the same vials, so their stock is taken once, at the larger total.
    await setQuantity(store, merged, allocation, 0, true);
    if (allocation.quantity > same.quantity)
      await setQuantity(store, merged, same, allocation.quantity, true);
  }
  return merged;
}

/** Blanks are filled, and nobody's notes are dropped. */
function combinedDetails(survivor: OrderFields, absorbed: OrderFields): Partial<OrderFields> {
  const notes = survivor.notes.includes(absorbed.notes)
    ? survivor.notes
    : `${survivor.notes}\n${absorbed.notes}`.trim();
  return {
    customerName: survivor.customerName || absorbed.customerName,
    customerEmail: survivor.customerEmail || absorbed.customerEmail,
    notes,
  };
}
