import { expect, test } from 'vitest';
import { startPackingShop, type LineFields } from './packing-shop.ts';

const ASSIGN = '/api/orders/line-items/assign-batch';
const LIST = '/api/orders/501/line-items/batches';
const BPC = { name: 'BPC-157 10mg', quantity: 2 };
const FREE_WATER = {
  lineItemId: 999999,
  productName: 'Bacteriostatic Water (Free)',
  productSku: 'BAC-WATER-FREE',
  quantity: 1,
};

async function shopWith(...lines: LineFields[]) {
  const shop = await startPackingShop(lines);
  await shop.stock('A', 'BPC-157', 10);
  const assign = (fields: object) =>
    shop.api.post(ASSIGN, { wooCommerceOrderId: 501, lineItemId: 1, ...fields });
  return { ...shop, assign };
}

test("assigning takes stock once, replaces the line's batch, and clears it with no code", async () => {
  const { api, assign, stock, levels } = await shopWith(BPC);
  await stock('B', 'BPC-157', 10);

  await assign({ batchCode: ' a ', productName: BPC.name, quantity: 2 });
  const again = await assign({ batchCode: 'A' });
  expect(again.body).toMatchObject({
    lineItemId: 1,
    batchCode: 'A',
    batch: { peptide: { name: 'BPC-157' } },
  });
  expect(await levels()).toEqual({ A: 8, B: 10 });

  await assign({ batchCode: 'B', quantity: '1' });
  expect((await api.get(LIST)).body).toMatchObject([{ lineItemId: 1, batchCode: 'B', quantity: 1 }]);
  expect(await levels()).toEqual({ A: 10, B: 9 });

  expect((await assign({})).body).toEqual({ lineItemId: 1, batchCode: null, batch: null, quantity: 0 });
  expect((await api.get(LIST)).body).toEqual([]);
  expect(await levels()).toEqual({ A: 10, B: 10 });
});

test('a fraction rounds up, and a pack takes all its vials', async () => {
  const { assign } = await shopWith({ ...BPC, quantity: 1.5 }, { ...BPC, attributes: ['3 vials'] });
  expect((await assign({ batchCode: 'A', quantity: 1.5 })).body.quantity).toBe(2);
  expect((await assign({ batchCode: 'A', quantity: 2, lineItemId: 2 })).body.quantity).toBe(6);
});

test('a warning is a 409 that leaves the old batch in place, unless it is forced', async () => {
  const { assign, stock, levels, bell } = await shopWith(BPC);
  await stock('NEAR', 'BPC-157 Arginate', 10);
  await stock('BAD', 'BPC-157', 10, { status: 'rejected' });
  await assign({ batchCode: 'A' });

  for (const fields of [
    { batchCode: 'NEAR' },
    { batchCode: 'BAD' },
    { batchCode: 'A', quantity: 11 },
    { ...FREE_WATER, batchCode: 'A' },
  ])
    expect(await assign(fields)).toMatchObject({ status: 409, body: { code: 'warning' } });
  expect(await levels()).toEqual({ A: 8, NEAR: 10, BAD: 10 });

  expect((await assign({ batchCode: 'NEAR', force: true })).status).toBe(200);
  expect(await levels()).toEqual({ A: 10, NEAR: 8, BAD: 10 });
  expect(await bell()).toEqual([expect.stringMatching(/^wrong-product: /)]);
});

test('free water has line 999999, and does not displace a real line with that id', async () => {
  const { api, assign, stock, levels, changeInStore } = await shopWith(BPC);
  await stock('W', 'Bacteriostatic Water', 30);
  expect((await assign({ ...FREE_WATER, batchCode: 'W' })).body).toMatchObject({
    lineItemId: 999999,
    quantity: 1,
  });
  await assign(FREE_WATER);

  await changeInStore({ lines: [{ ...BPC, id: 999999, sku: '', attributes: [] }] });
  await assign({ lineItemId: 999999, batchCode: 'A' });
  await assign({ ...FREE_WATER, batchCode: 'W' });

  expect((await api.get(LIST)).body).toMatchObject([
    { lineItemId: 999999, batchCode: 'A' },
    { batchCode: 'W' },
  ]);
  expect(await levels()).toEqual({ A: 8, W: 9 });
});

test('a line that the store dropped can be cleared, but not assigned', async () => {
  const { assign, levels, changeInStore } = await shopWith(BPC);
  await assign({ batchCode: 'A' });
  await changeInStore({ lines: [] });

  expect((await assign({ batchCode: 'A' })).status).toBe(404);
  expect((await assign({})).status).toBe(200);
  expect(await levels()).toEqual({ A: 10 });
});

test('bad requests name their fault and change nothing', async () => {
  const { api, visitor, assign, packed } = await shopWith(BPC);
  const faults: [object, number, string][] = [
    [{ wooCommerceOrderId: 1001 }, 404, 'Order not found'],
    [{ wooCommerceOrderId: undefined }, 400, 'wooCommerceOrderId'],
    [{ lineItemId: 'first' }, 400, 'lineItemId'],
    [{ lineItemId: 1e30 }, 400, 'lineItemId'],
    [{ lineItemId: 9 }, 404, 'Order 1001 has no line item 9'],
    [{ batchCode: 'NOPE\0' }, 404, 'Batch code not found'],
    [{ quantity: 0 }, 400, 'Quantity'],
    [{ quantity: 1_000_001 }, 400, 'Quantity'],
  ];
  for (const [fields, status, message] of faults) {
    const reply = await assign({ batchCode: 'A', ...fields });
    expect([reply.status, reply.body.message]).toEqual([status, expect.stringContaining(message)]);
  }
  for (const id of ['7', 'abc', '%00']) expect((await api.get(LIST.replace('501', id))).status).toBe(404);
  expect([(await visitor.get(LIST)).status, (await visitor.post(ASSIGN, {})).status]).toEqual([401, 401]);
  expect(await packed()).toEqual([]);
});
