import { defineCommand } from '../commands/command.ts';
import { followOrder } from '../orders/find-order.ts';
import { rowId } from '../values/fields.ts';
import { reconsidered } from './review-write-backs.ts';
import { writeBackSchema } from './write-back.ts';

/** Only the server runs this. It is logged, so a restore brings back what the store was told. */
export const recordWriteBack = defineCommand({
  name: 'orders.recordWriteBack',
  title: 'Tell the store',
  input: writeBackSchema
    .pick({ state: true, reason: true })
    .extend({ id: rowId, told: writeBackSchema.shape.told.optional() }),
  async run(tx, { id, state, reason, told }) {
    const order = await followOrder(tx, id);
    if (!order?.store || !order.writeBack || order.writeBack.state === 'earlier') return;
    const recorded = { ...order.writeBack, state, reason, told: told ?? order.writeBack.told };
    // The vials may have changed while the store was being told.
    const writeBack = state === 'skipped' ? recorded : await reconsidered(tx, order, recorded);
    tx.put('orders', { ...order, writeBack });
  },
});
