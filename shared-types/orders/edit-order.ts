import { defineCommand } from '../commands/command.ts';
import { editInput, keepEditOfDeleted, mergeEdit } from '../commands/edit.ts';
import { Refusal } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { restoreOrder } from './delete-order.ts';
import { mustGetOrder, ordersWithNumber } from './find-order.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import { numberKeyOf, ORDER_LABELS, orderFields } from './order.ts';
import { pack, packingInput } from './pack-order.ts';

export const editOrder = defineCommand({
  name: 'orders.edit',
  title: 'Edit an order',
  input: editInput(orderFields).extend({ packing: packingInput.optional() }),
  async run(store, { packing, ...edit }) {
    if (packing) await pack(store, await mustGetOrder(store, edit.id), packing.packings, packing);
    if (Object.keys(edit.changes).length === 0) return;

    const order = await mustGetOrder(store, edit.id);
    const target = {
      table: 'orders',
      title: `Order ${order.orderNumber}`,
      labels: ORDER_LABELS,
      editCommand: 'orders.edit',
    } as const;
    if (!isLive(order)) return keepEditOfDeleted(store, edit, target, restoreOrder.name);

    const edited = mergeEdit(store, order, edit, target);
    const numberKey = numberKeyOf(edited.orderNumber);
    if (order.store && numberKey !== order.numberKey) {
      throw new Refusal(
        'invalid',
        `Order ${order.orderNumber} comes from the store, which sets its number`,
        'orderNumber',
      );
    }
    if (numberKey === order.numberKey && edited.customerEmail === order.customerEmail)
      return store.put('orders', edited);
    if (numberKey !== order.numberKey && (await ordersWithNumber(store, numberKey)).length > 0) {
      store.ask(
        `Order ${edited.orderNumber} already exists. If it is the same customer's, the two become one order.`,
      );
    }
    await putUnderItsNumber(store, { ...edited, numberKey });
  },
});
