import { attentionItemFor, type Notice } from '../attention/attention-item.ts';
import { isLive } from '../commands/row-source.ts';
import { findLive, type CommandStore } from '../commands/store.ts';
import { counted } from '../values/words.ts';
import { FREE_WATER_NAME, type Packing } from './allocation.ts';
import { titleOf, vialsOf } from './line-text.ts';
import { freeWaterLineIdOf } from './order-progress.ts';
import type { Order } from './order.ts';

/** Keeps one item under the bell for each line just packed that holds too many vials. Taking them out withdraws it. */
export async function flagSurplus(store: CommandStore, order: Order, packings: Packing[]): Promise<void> {
  if (!order.store) return;
  const lines = [
    ...order.store.lines.map((line) => ({ id: line.id, title: titleOf(line), needed: vialsOf(line) })),
    { id: freeWaterLineIdOf(order.store), title: FREE_WATER_NAME, needed: 1 },
  ].filter(({ id }) => packings.some(({ lineId }) => lineId === id));
  const allocations = await findLive(store, 'allocations', 'orderId', order.id);

  for (const { id, title, needed } of lines) {
    const packed = allocations.reduce((sum, each) => (each.lineId === id ? sum + each.quantity : sum), 0);
    const notice: Notice = {
      kind: 'wrong-product',
      table: 'orders',
      rowId: order.id,
      topic: `surplus:${id}`,
      message: `Order ${order.orderNumber} has ${counted(packed, 'vial')} of “${title}”, ${packed - needed} too many.`,
    };
    // Its id follows from the order and not from this command, so that the next scan or an Undo finds it.
    const item = attentionItemFor(notice, { id: order.id, at: store.at });
    if (packed > needed) {
      // A surplus that the packer never saw is a clash between devices, which has an item of its own.
      if (store.asSeen(`surplus:${id}`, packed) !== null) store.put('attentionItems', item);
      continue;
    }
    const earlier = await store.get('attentionItems', item.id);
    if (earlier && isLive(earlier)) store.put('attentionItems', { ...earlier, deletedAt: store.at });
  }
}
