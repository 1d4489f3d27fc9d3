import { expect, test } from 'vitest';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { startShop } from '#tests/support/shop.ts';

test('a deleted order stays on the list for a recall only if its vials did not return', async () => {
  const { server, api } = await startShop();
  const batch = await server.given.batch({ addToInventory: true });
  for (const orderNumber of ['kept', 'returned'])
    await server.given.order({ orderNumber, batchCode: batch.batchCode, quantity: 2 });
  for (const { id, orderNumber } of await server.rows('orders'))
    await server.run(deleteOrder, { id, vialsReturned: orderNumber === 'returned' });

  expect((await api.get(`/api/batches/${batch.id}/trace`)).body).toMatchObject({
    orders: [{ orderNumber: 'kept', quantity: 2 }],
    ledger: { onHand: 98, packed: 0, writtenOff: 2, difference: 0 },
  });
});
