import { expect, test } from 'vitest';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { deleteInventoryItem } from '#shared-types/inventory/commands.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import type { OrderFields } from '#shared-types/orders/order.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { withdrawRecall } from '#shared-types/recalls/commands.ts';
import { TODAY } from '#tests/support/inputs.ts';
import { importInto, SAMPLE_FILES, startStockedShop } from '#tests/support/spreadsheets.ts';

const NOTHING = { created: 0, updated: 0 };
const noted = (...texts: string[]) => texts.map((text) => ({ message: expect.stringContaining(text) }));

function only<Row extends object>(rows: Row[], fields: Partial<Row>): Row {
  const matches = rows.filter((row) =>
    Object.entries(fields).every(([field, value]) => Reflect.get(row, field) === value),
  );
  expect(matches).toHaveLength(1);
  return matches[0] as Row;
}

test('a file updates what it gives, erases nothing, and can be put right by another', async () => {
  const { api, server } = await startStockedShop();
  const { body } = await importInto(api, 'batches', 'Code,Price,Status,Seller\ntb5-a7,14,Approved,');
  expect(body.changes).toMatchObject([
    { action: 'update', details: 'Price: $12.50 → $14.00; Status: “pending” → “approved”' },
  ]);
  expect(only(await server.rows('batches'), { batchCode: 'TB5-A7' })).toMatchObject({
    priceCents: 1400,
    sellerName: 'Northfield Synthesis',
  });

  await importInto(api, 'batches', SAMPLE_FILES.batches);
  expect(only(await server.rows('batches'), { batchCode: 'TB5-A7' })).toMatchObject({
    priceCents: 1250,
    status: 'pending',
  });
});

test('an old file undoes no rejection, failed test or later edit', async () => {
  const { api, server } = await startStockedShop();
  const { id } = only(await server.rows('batches'), { batchCode: '00123' });
  await api.put(`/api/batches/${id}`, {
    status: 'rejected',
    purityResult: '81%',
    purityPass: false,
    expiryDate: '2027-01-01',
  });
  const before = await server.rows('batches');

  expect((await importInto(api, 'batches', SAMPLE_FILES.batches)).body).toMatchObject({
    ...NOTHING,
    notes: noted('Expiry date stays 01/01/2027', 'Status stays “rejected”', 'Purity stays “81%” (failed)'),
  });
  expect(
    (await importInto(api, 'batches', 'Code,Status,Purity,Purity outcome\n00123,testing,97%,passed')).body,
  ).toMatchObject(NOTHING);
  expect(await server.rows('batches')).toEqual(before);
});

test('a file makes no batch green that has failed a test, and renews no withdrawn recall', async () => {
  const { api, server } = await startStockedShop();
  const recall = 'Code,Recall reason,Recall notice,Endotoxin\nTB5-A7,Retest,Stop using it,Fail';
  await importInto(api, 'batches', recall);
  await server.run(withdrawRecall, only(await server.rows('recalls'), {}));

  expect((await importInto(api, 'batches', recall)).body).toMatchObject({
    ...NOTHING,
    notes: noted('withdrawn'),
  });
  await importInto(api, 'batches', 'Code,Status,Endotoxin\nTB5-A7,approved,Pending');
  expect((await api.get('/api/batches/code/TB5-A7')).body.verdict).toBe('failed_test');
});

test('stock that has moved is not put back, and a new figure is booked as a count', async () => {
  const { api, server } = await startStockedShop();
  const file = 'Batch,Location,Stock\n00123,Fridge A,100\n00123,Bench,20';
  const levels = async () =>
    (await server.rows('inventoryItems')).reduce((sum, { stockLevel }) => sum + stockLevel, 0);
  await server.given.order({ orderNumber: '2000', batchCode: '00123', quantity: 3 });

  expect((await importInto(api, 'inventory', file)).body).toMatchObject({
    ...NOTHING,
    notes: noted('stock has moved'),
  });
  expect(await levels()).toBe(124);
  expect((await importInto(api, 'inventory', 'Peptide,Stock\nTB-500,0')).body.updated).toBe(1);
  expect(only(await server.rows('movements'), { reason: 'adjustment' }).delta).toBe(-7);
});

test('deleted records stay deleted', async () => {
  const { api, server } = await startStockedShop();
  await server.run(deleteOrder, only(await server.rows('orders'), { orderNumber: '1001' }));
  await server.run(deleteInventoryItem, only(await server.rows('inventoryItems'), { location: 'Bench' }));
  for (const kind of ['orders', 'inventory'] as const)
    expect((await importInto(api, kind, SAMPLE_FILES[kind])).body).toMatchObject({
      ...NOTHING,
      notes: noted('deleted'),
    });

  await server.run(deleteBatch, only(await server.rows('batches'), { batchCode: 'TB5-A7' }));
  expect((await importInto(api, 'batches', SAMPLE_FILES.batches)).body).toMatchObject({
    ...NOTHING,
    notes: noted('deleted'),
  });
});

test('an order that was corrected, repacked or renumbered is still recognised, and kept as it is', async () => {
  const { api, server } = await startStockedShop();
  const [orders, batches] = [await server.rows('orders'), await server.rows('batches')];
  const first = only(orders, { orderNumber: '1001' });
  await server.run(editOrder, editOf<OrderFields>(first, { customerEmail: 'right@example.com' }));
  await server.run(
    editOrder,
    editOf<OrderFields>(only(orders, { orderNumber: '1002' }), { orderNumber: '1003' }),
  );
  const packings = batches.map(({ id, batchCode }) => ({
    batchId: id,
    lineId: null,
    quantity: batchCode === '00123' ? 2 : 0,
  }));
  await server.run(packOrder, { id: first.id, packedOn: TODAY, packings });

  expect((await importInto(api, 'orders', SAMPLE_FILES.orders)).body).toMatchObject({
    ...NOTHING,
    notes: noted('Customer email stays', 'stays at 2, not 3', 'stays off', 'renumbered to 1003'),
  });
});

test('a file adds batches to an order that the shop has', async () => {
  const { api, server } = await startStockedShop();
  const file = 'Order #,Batch Codes\n#1002,"00123, TB5-A7"';
  expect((await importInto(api, 'orders', file)).body).toMatchObject({ created: 0, updated: 1 });
  expect((await importInto(api, 'orders', file)).body).toMatchObject(NOTHING);
  const { id } = only(await server.rows('orders'), { numberKey: '1002' });
  expect((await server.rows('allocations')).filter(({ orderId }) => orderId === id)).toHaveLength(2);
});
