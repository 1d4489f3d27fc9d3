import { expect, test } from 'vitest';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { signedInClient } from '#tests/support/api-client.ts';
import { anOrder } from '#tests/support/inputs.ts';
import { releasedBackupWith } from '#tests/support/released-backup.ts';
import { startShop } from '#tests/support/shop.ts';
import { inEitherOrder } from './two-tablets.ts';

test.each([true, false])(
  'a deleted order stays in the trace, marked, and only returned vials can be sold (inventory: %s)',
  async (addToInventory) => {
    const { server, api } = await startShop();
    const batch = await server.given.batch({ addToInventory });
    for (const orderNumber of ['kept', 'returned'])
      await server.given.order({ orderNumber, batchCode: batch.batchCode, quantity: 2 });
    for (const { id, orderNumber } of await server.rows('orders'))
      await server.run(deleteOrder, { id, vialsReturned: orderNumber === 'returned' });
    const mistake = await server.given.order({ orderNumber: 'corrected', batchCode: batch.batchCode });
    await api.put(`/api/coa-tracking/${mistake.id}`, { batchCode: '' });
    await server.given.order({ orderNumber: 'a live one', batchCode: batch.batchCode });

    expect((await api.get(`/api/batches/${batch.id}/trace`)).body).toMatchObject({
      orders: [
        { orderNumber: 'returned', quantity: 2, deleted: true, vialsReturned: true },
        { orderNumber: 'kept', quantity: 2, deleted: true, vialsReturned: false },
        { orderNumber: 'a live one', quantity: 1, deleted: false, vialsReturned: false },
      ],
      ledger: { onHand: 97, packed: 1, writtenOff: 2, difference: 0 },
    });
  },
);

inEitherOrder('two deletes that disagree on where the vials are ask for a count', async (shop) => {
  const [packed, empty] = [anOrder([shop.x.batch], { orderNumber: '7' }), anOrder([], { orderNumber: '8' })];
  for (const order of [packed, empty]) await shop.a.run(recordOrder, order);
  await shop.sync();
  for (const { id } of [packed, empty]) {
    await shop.a.run(deleteOrder, { id, vialsReturned: true });
    await shop.b.run(deleteOrder, { id, vialsReturned: false });
  }
  await shop.sync();
  const booked = shop.inTurn[0] === shop.a ? 'all' : 'none';
  expect(await shop.server.rows('attentionItems')).toMatchObject([
    {
      kind: 'recount',
      message: expect.stringContaining(`1 vial of batch X returned. Stock was booked as if ${booked} had`),
    },
  ]);
  expect((await shop.api.get(`/api/batches/${shop.x.batch.id}/trace`)).body.orders).toMatchObject([
    { deleted: true },
  ]);
});

test.each([
  ['', true, 100],
  ['?vialsReturned=false', false, 98],
])(
  'a script that deletes an order record by record%s takes its customer off no list',
  async (query, vialsReturned, onHand) => {
    const { server, api } = await startShop();
    const batches = [
      await server.given.batch({ addToInventory: true }),
      await server.given.batch({ addToInventory: true }),
    ];
    const records = [];
    for (const { batchCode } of batches)
      records.push(await server.given.order({ batchCode, quantity: 2, customerEmail: 'ada@example.com' }));
    for (const { id } of records) await api.delete(`/api/coa-tracking/${id}${query}`);

    expect(await server.rows('orders')).toEqual([]);
    for (const { id } of batches)
      expect((await api.get(`/api/batches/${id}/trace`)).body).toMatchObject({
        orders: [{ customerEmail: 'ada@example.com', quantity: 2, deleted: true, vialsReturned }],
        ledger: { onHand, difference: 0 },
      });
  },
);

test('an order that release 1.0 deleted is back in the trace, and a corrected one is not', async () => {
  const { server } = await startShop();
  const [deletedAt, order1002] = ['2026-06-15 13:00:00+00', 'fbe40e87-bd5c-45cf-8b8f-873034061cab'];
  const receipt = { id: crypto.randomUUID(), name: 'orders.delete', subjectId: order1002, madeAt: deletedAt };
  const backup = await releasedBackupWith({
    allocations: (rows) => rows.map((row) => ({ ...row, deletedAt })),
    orders: (rows) => rows.map((row) => (row.id === order1002 ? { ...row, deletedAt } : row)),
    receipts: (rows) => [...rows, { ...rows[0], ...receipt }],
  });
  await restoreBackup(server.services.db, backup, { isUpToDate: true });

  expect((await server.services.db('allocations').whereNot({ orderId: order1002 })).length).toBeGreaterThan(
    0,
  );
  const api = await signedInClient(server.url);
  const traced = [];
  for (const { id } of await server.rows('batches'))
    traced.push(...(await api.get(`/api/batches/${id}/trace`)).body.orders);
  expect(traced).toMatchObject([{ orderNumber: '1002', deleted: true }]);
});
