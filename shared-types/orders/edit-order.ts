import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { changesOnly, clashNotice, editInput, mergeEdit } from '../commands/edit.ts';
import { Refusal } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { findLive } from '../commands/transaction.ts';
import { pack, packingInput } from '../packing/pack-order.ts';
import { shopToday } from '../settings/read-settings.ts';
import { mustGetOrder } from './find-order.ts';
import { duplicateOf, putUnderItsNumber } from './merge-orders.ts';
import { askAboutOrderDate } from './order-questions.ts';
import { isSameEmail, numberKeyOf, ORDER_LABELS, orderFields } from './order.ts';

export const editOrder = defineCommand({
  name: 'orders.edit',
  title: 'Edit an order',
  input: editInput(orderFields).extend({
    packing: packingInput.extend({ isHistoric: z.boolean().optional() }).optional(),
  }),
  async allowsPacker({ id, changes, packing }, rows) {
    const isPastOrder = (await findLive(rows, 'allocations', 'orderId', id)).some((each) => each.isHistoric);
    return changesOnly(changes, 'staffNote') && (!packing?.isHistoric || isPastOrder);
  },
  async run(tx, { packing, ...edit }) {
    if (packing)
      await pack(tx, await mustGetOrder(tx, edit.id), packing.packings, {
        ...packing,
        shown: edit.stamps,
      });
    if (Object.keys(edit.changes).length === 0) return;

    const order = await mustGetOrder(tx, edit.id);
    const target = { table: 'orders', title: `Order ${order.orderNumber}`, labels: ORDER_LABELS } as const;

    const edited = mergeEdit(tx, order, edit, target);
    if (tx.canAsk && edited.orderDate !== order.orderDate)
      askAboutOrderDate(tx, edited.orderDate, await shopToday(tx, tx.at));
    const numberKey = numberKeyOf(edited.orderNumber);
    if (order.store && numberKey !== order.numberKey) {
      throw new Refusal(
        'invalid',
        `Order ${order.orderNumber} comes from the store, which sets its number`,
        'orderNumber',
      );
    }
    const isSameNumber = numberKey === order.numberKey;
    if (!isSameNumber && tx.phase === 'sync' && order.id !== edit.id) {
      // A mistyped number made this part of another device's order, which must not follow the correction unasked.
      tx.flag(clashNotice(target, order.id, 'orderNumber', [order.orderNumber, edited.orderNumber]));
      return tx.put('orders', { ...edited, orderNumber: order.orderNumber });
    }
    const renamed = { ...edited, numberKey };
    const isSameCustomer =
      isSameEmail(edited.customerEmail, order.customerEmail) && edited.customerName === order.customerName;
    if (!isLive(order) || (isSameNumber && isSameCustomer)) return tx.put('orders', renamed);

    const twin = await duplicateOf(tx, renamed);
    const wasAsked = twin !== undefined && tx.crossed({ [twin.id]: 1 }).length === 0;
    // A clash over this number is under the bell already, and only a person may settle it by joining the two.
    if (isSameNumber && !wasAsked) return tx.put('orders', renamed);
    if (twin)
      tx.ask(`Order ${edited.orderNumber} already exists. Saving joins the two into one order, for good.`);
    await putUnderItsNumber(tx, renamed);
  },
});
