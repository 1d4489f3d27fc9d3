import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { findLive, type CommandStore } from '../commands/store.ts';
import { rowId } from '../values/fields.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import { numberKeyOf, orderFields, slipTokenField, type Order } from './order.ts';
import { changesThatMatter } from './store-changes.ts';
import { storeDetails, TRASH, type StoreDetails } from './store-order.ts';

/* Only the server runs these. */

export const storeCopy = orderFields
  .pick({ orderNumber: true, orderDate: true })
  .extend({ details: storeDetails });
export type StoreCopy = z.infer<typeof storeCopy>;

export const receiveStoreOrder = defineCommand({
  name: 'orders.receiveFromStore',
  title: 'Fetch an order from the store',
  input: storeCopy.extend({ id: rowId, slipToken: slipTokenField }),
  async run(store, { id, slipToken, ...copy }) {
    const known = await store.get('orders', id);
    if (known?.store) return update(store, known, known.store, copy);
    if (known || copy.details.status === TRASH) return;
    const created = store.create('orders', {
      id,
      slipToken,
      orderNumber: copy.orderNumber,
      numberKey: numberKeyOf(copy.orderNumber),
      orderDate: copy.orderDate,
      ...customerOf(copy.details),
      notes: '',
      listing: 'waiting',
      mergedInto: null,
      store: copy.details,
    });
    await flagIfPacked(store, await putUnderItsNumber(store, created), changesThatMatter(null, copy.details));
  },
});

/** The store no longer has the order. What it last said is kept, and so is every vial packed for it. */
export const trashStoreOrder = defineCommand({
  name: 'orders.trashFromStore',
  title: 'Note that the store deleted an order',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const order = await store.get('orders', id);
    if (order?.store)
      await update(store, order, order.store, { ...order, details: { ...order.store, status: TRASH } });
  },
});

export const listStoreOrder = defineCommand({
  name: 'orders.listFromStore',
  title: 'Import a completed store order',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const order = await store.get('orders', id);
    if (order?.listing === 'waiting') store.put('orders', { ...order, listing: 'listed' });
  },
});

/** For an order of a store that the shop has left. One on the Orders screen stays, as if entered by hand. */
export const detachStoreOrder = defineCommand({
  name: 'orders.detachFromStore',
  title: 'Part an order from the former store',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const order = await store.get('orders', id);
    if (!order?.store) return;
    const deletedAt = order.listing === 'listed' ? null : store.at;
    store.put('orders', { ...order, store: null, listing: 'listed', deletedAt });
  },
});

async function update(
  store: CommandStore,
  order: Order,
  before: StoreDetails,
  { orderNumber, orderDate, details }: StoreCopy,
): Promise<void> {
  if (details.modifiedAt < before.modifiedAt) return;
  // What staff corrected stands until the store itself changes that field.
  const [was, now] = [customerOf(before), customerOf(details)];
  let updated: Order = {
    ...order,
    orderNumber,
    numberKey: numberKeyOf(orderNumber),
    orderDate: details.placedAt === before.placedAt ? order.orderDate : orderDate,
    customerName: now.customerName === was.customerName ? order.customerName : now.customerName,
    customerEmail: now.customerEmail === was.customerEmail ? order.customerEmail : now.customerEmail,
    store: details,
  };
  // An erased email is no sign that a namesake order is the same customer's.
  const hasNewEmail = updated.customerEmail !== '' && updated.customerEmail !== order.customerEmail;
  if (hasNewEmail || updated.numberKey !== order.numberKey) updated = await putUnderItsNumber(store, updated);
  else store.put('orders', updated);
  await flagIfPacked(store, updated, changesThatMatter(before, details));
}

function customerOf({ billing }: StoreDetails): Pick<Order, 'customerName' | 'customerEmail'> {
  return {
    customerName: `${billing.firstName} ${billing.lastName}`.trim(),
    customerEmail: orderFields.shape.customerEmail.safeParse(billing.email).data ?? '',
  };
}

async function flagIfPacked(store: CommandStore, order: Order, changes: string[]): Promise<void> {
  if (changes.length === 0) return;
  const allocations = await findLive(store, 'allocations', 'orderId', order.id);
  if (allocations.every(({ isHistoric }) => isHistoric)) return;
  store.flag({
    kind: 'order-changed',
    table: 'orders',
    rowId: order.id,
    message: `Order ${order.orderNumber} changed in the store after it was packed: ${changes.join('; ')}. Its vials have not gone back to stock.`,
  });
}
