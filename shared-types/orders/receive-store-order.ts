import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { findLive, type CommandStore } from '../commands/store.ts';
import { rowId } from '../values/fields.ts';
import { followOrder } from './find-order.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import { NEW_ORDER, numberKeyOf, orderFields, slipTokenField, type Order } from './order.ts';
import { orderedIn, unlessUnchanged } from './store-changes.ts';
import { isSameStoreOrder, storeDetails, TRASH, type StoreDetails } from './store-order.ts';

/* Only the server runs these. */

export const storeCopy = orderFields
  .pick({ orderNumber: true, orderDate: true })
  .extend({ details: storeDetails });
export type StoreCopy = z.infer<typeof storeCopy>;

export const receiveStoreOrder = defineCommand({
  name: 'orders.receiveFromStore',
  title: 'Fetch an order from the store',
  input: storeCopy.extend({
    id: rowId,
    slipToken: slipTokenField,
    /** The `modifiedAt` of a newer copy here that this one replaces, because the store itself went back. */
    rewinds: z.string().optional(),
    /** The order that had this store id before the store was restored. */
    displaces: rowId.optional(),
  }),
  async run(store, { id, slipToken, rewinds, displaces, ...copy }) {
    const known = await followOrder(store, id);
    if (known?.store) {
      const isCurrent =
        copy.details.modifiedAt >= known.store.modifiedAt || known.store.modifiedAt === rewinds;
      if (isCurrent && isSameStoreOrder(known.store, copy.details))
        await update(store, known, known.store, copy);
      return;
    }
    if (known || copy.details.status === TRASH) return;
    const created = store.create('orders', {
      ...NEW_ORDER,
      id,
      slipToken,
      orderNumber: copy.orderNumber,
      numberKey: numberKeyOf(copy.orderNumber),
      orderDate: copy.orderDate,
      ...customerOf(copy.details),
      notes: '',
      staffNote: '',
      listing: 'waiting',
      store: copy.details,
    });
    // While the displaced order is still the store's, the two cannot be taken for one.
    await putUnderItsNumber(store, created);
    const displaced = displaces === undefined ? undefined : await store.get('orders', displaces);
    if (!displaced?.store) return;
    detach(store, displaced);
    // With one number, they are under the bell already.
    if (displaced.listing !== 'listed' || displaced.numberKey === created.numberKey) return;
    store.flag({
      kind: 'order-changed',
      table: 'orders',
      rowId: displaced.id,
      message: `The store no longer has order ${displaced.orderNumber}, and has given its id to order ${created.orderNumber}. It may have been restored from a backup. Both orders are kept here.`,
    });
  },
});

/** The store no longer has the order. What it last said is kept, and so is every vial packed for it. */
export const trashStoreOrder = defineCommand({
  name: 'orders.trashFromStore',
  title: 'Note that the store deleted an order',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const order = await followOrder(store, id);
    if (order?.store)
      await update(store, order, order.store, { ...order, details: { ...order.store, status: TRASH } });
  },
});

export const listStoreOrder = defineCommand({
  name: 'orders.listFromStore',
  title: 'Import a completed store order',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const order = await followOrder(store, id);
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
    if (order?.store) detach(store, order);
  },
});

function detach(store: CommandStore, order: Order): void {
  const deletedAt = order.listing === 'listed' ? null : store.at;
  store.put('orders', { ...order, store: null, packedFor: null, listing: 'listed', deletedAt });
}

async function update(
  store: CommandStore,
  order: Order,
  before: StoreDetails,
  { orderNumber, orderDate, details }: StoreCopy,
): Promise<void> {
  const isPacked = (await findLive(store, 'allocations', 'orderId', order.id)).length > 0;
  // What staff corrected stands until the store itself changes that field.
  const [was, now] = [customerOf(before), customerOf(details)];
  const updated: Order = {
    ...order,
    orderNumber,
    numberKey: numberKeyOf(orderNumber),
    orderDate: details.placedAt === before.placedAt ? order.orderDate : orderDate,
    customerName: now.customerName === was.customerName ? order.customerName : now.customerName,
    customerEmail: now.customerEmail === was.customerEmail ? order.customerEmail : now.customerEmail,
    store: details,
    packedFor: isPacked ? unlessUnchanged(order.packedFor ?? orderedIn(before), details) : null,
  };
  // An erased email is no sign that a namesake order is the same customer's.
  const hasNewEmail = updated.customerEmail !== '' && updated.customerEmail !== order.customerEmail;
  if (hasNewEmail || updated.numberKey !== order.numberKey) await putUnderItsNumber(store, updated);
  else store.put('orders', updated);
}

function customerOf({ billing }: StoreDetails): Pick<Order, 'customerName' | 'customerEmail'> {
  return {
    customerName: `${billing.firstName} ${billing.lastName}`.trim(),
    customerEmail: orderFields.shape.customerEmail.safeParse(billing.email).data ?? '',
  };
}
