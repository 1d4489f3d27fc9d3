import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { findLive, type CommandTransaction } from '../commands/transaction.ts';
import { followOrder } from '../orders/find-order.ts';
import { putUnderItsNumber } from '../orders/merge-orders.ts';
import { NEW_ORDER, numberKeyOf, orderFields, slipTokenField, type Order } from '../orders/order.ts';
import { rowId } from '../values/fields.ts';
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
  async run(tx, { id, slipToken, rewinds, displaces, ...copy }) {
    const known = await followOrder(tx, id);
    if (known?.store) {
      const isCurrent =
        copy.details.modifiedAt >= known.store.modifiedAt || known.store.modifiedAt === rewinds;
      if (isCurrent && isSameStoreOrder(known.store, copy.details))
        await update(tx, known, known.store, copy);
      return;
    }
    if (known || copy.details.status === TRASH) return;
    const created = tx.create('orders', {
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
    // Done first: while the displaced order is still a store order, the two cannot be merged.
    await putUnderItsNumber(tx, created);
    const displaced = displaces === undefined ? undefined : await tx.get('orders', displaces);
    if (!displaced?.store) return;
    detach(tx, displaced);
    // With one number, they are under the bell already.
    if (displaced.listing !== 'listed' || displaced.numberKey === created.numberKey) return;
    tx.flag({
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
  async run(tx, { id }) {
    const order = await followOrder(tx, id);
    if (order?.store)
      await update(tx, order, order.store, { ...order, details: { ...order.store, status: TRASH } });
  },
});

export const listStoreOrder = defineCommand({
  name: 'orders.listFromStore',
  title: 'Import a completed store order',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    const order = await followOrder(tx, id);
    if (order?.listing === 'waiting') tx.put('orders', { ...order, listing: 'listed' });
  },
});

/** For an order of a store that the shop has left. One on the Orders screen stays, as if entered by hand. */
export const detachStoreOrder = defineCommand({
  name: 'orders.detachFromStore',
  title: 'Part an order from the former store',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    const order = await tx.get('orders', id);
    if (order?.store) detach(tx, order);
  },
});

function detach(tx: CommandTransaction, order: Order): void {
  const deletedAt = order.listing === 'listed' ? null : tx.at;
  tx.put('orders', { ...order, store: null, packedFor: null, listing: 'listed', deletedAt });
}

async function update(
  tx: CommandTransaction,
  order: Order,
  before: StoreDetails,
  { orderNumber, orderDate, details }: StoreCopy,
): Promise<void> {
  const isPacked = (await findLive(tx, 'allocations', 'orderId', order.id)).length > 0;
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
    packedFor: isPacked
      ? unlessUnchanged(order.packedFor ?? orderedIn(withUnitsOf(details, before)), details)
      : null,
  };
  // An erased email must not make another order with this number look like the same customer's.
  const hasNewEmail = updated.customerEmail !== '' && updated.customerEmail !== order.customerEmail;
  if (hasNewEmail || updated.numberKey !== order.numberKey) await putUnderItsNumber(tx, updated);
  else tx.put('orders', updated);
}

/** A line that was fetched before its units were read has not changed by gaining them. */
function withUnitsOf(now: StoreDetails, before: StoreDetails): StoreDetails {
  const lines = before.lines.map((line) => {
    const same = now.lines.find(({ id, name }) => id === line.id && name === line.name);
    const isUnchanged = same && line.attributes.every((value) => same.attributes.includes(value));
    return isUnchanged && !line.withUnits ? { ...line, withUnits: same.withUnits } : line;
  });
  return { ...before, lines };
}

function customerOf({ billing }: StoreDetails): Pick<Order, 'customerName' | 'customerEmail'> {
  return {
    customerName: `${billing.firstName} ${billing.lastName}`.trim(),
    customerEmail: orderFields.shape.customerEmail.safeParse(billing.email).data ?? '',
  };
}
