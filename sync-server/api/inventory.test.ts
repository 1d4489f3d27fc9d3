import { expect, test } from 'vitest';
import { startShop } from '#tests/support/shop.ts';
import { inventoryItemReply, movementReply } from './inventory-replies.ts';

async function shopWithItem(fields = {}) {
  const shop = await startShop();
  const peptide = await shop.server.given.peptide({ name: 'HCG', dose: 5000, doseUnit: 'IU', prefix: 'HCG' });
  const created = await shop.api.post('/api/inventory', { peptideId: peptide.id, ...fields });
  expect(created.status).toBe(201);
  const path = `/api/inventory/${created.body.id}`;
  const movements = async () =>
    movementReply
      .strict()
      .array()
      .parse((await shop.api.get(`${path}/movements`)).body);
  return { ...shop, peptide, item: created.body, path, movements };
}

test('an item takes the defaults for what is left out or blank, and is listed with its peptide', async () => {
  const { api, item, movements } = await shopWithItem({ minStockLevel: '', unitCost: null });

  expect(inventoryItemReply.strict().parse(item)).toMatchObject({
    peptideName: 'HCG',
    peptidePrefix: 'HCG',
    peptideDose: 5000,
    peptideDoseUnit: 'IU',
    batchNumber: null,
    stockLevel: 0,
    minStockLevel: 10,
    maxStockLevel: 1000,
    unitCost: '0.00',
    status: 'out-of-stock',
    lastRestockDate: null,
  });
  expect((await api.get('/api/inventory')).body).toEqual([item]);
  expect(await movements()).toEqual([]);
});

test('every change of level is a movement, listed newest first', async () => {
  const { api, server, path, movements } = await shopWithItem({ stockLevel: 20, unitCost: '12.5' });
  server.time.now = new Date('2026-07-01T08:00:00Z');
  await api.post(`${path}/add-stock`, { quantity: '5', reason: 'restock', notes: 'Box 2' });
  await api.post(`${path}/remove-stock`, { quantity: 2, reason: 'lab_sample' });
  const counted = await api.put(path, { stockLevel: 9, adjustmentReason: 'Monthly count' });

  expect(counted.body).toMatchObject({
    stockLevel: 9,
    status: 'low-stock',
    unitCost: '12.50',
    lastRestockDate: '2026-07-01T08:00:00.000Z',
  });
  expect(await movements()).toMatchObject([
    {
      movementType: 'out',
      quantity: 14,
      previousStock: 23,
      newStock: 9,
      reason: 'adjustment',
      notes: 'Monthly count',
    },
    { movementType: 'out', quantity: 2, previousStock: 25, newStock: 23, reason: 'lab_sample', notes: null },
    { movementType: 'in', quantity: 5, previousStock: 20, newStock: 25, reason: 'restock', notes: 'Box 2' },
    { movementType: 'in', quantity: 20, previousStock: 0, newStock: 20 },
  ]);
  expect((await api.get(`${path}/movements?per_page=3&page=2`)).body).toMatchObject([{ quantity: 20 }]);
});

test('a PUT changes only the fields that it names', async () => {
  const { api, item, path, movements } = await shopWithItem({
    stockLevel: 20,
    supplier: 'Harbor',
    unitCost: 3,
  });

  expect((await api.put(path, { batchNumber: ' 00123 ' })).body).toEqual({ ...item, batchNumber: '00123' });
  expect((await api.put(path, item)).body).toEqual(item);
  expect(await movements()).toHaveLength(1);
});

test('removing more than is in stock needs force, and then goes under the bell', async () => {
  const { api, server, path, movements } = await shopWithItem({ stockLevel: 2 });
  const removal = { quantity: 3, reason: 'sale' };

  const stopped = await api.post(`${path}/remove-stock`, removal);
  expect([stopped.status, stopped.body.message]).toEqual([409, expect.stringContaining('only 2 in stock')]);
  expect(await movements()).toHaveLength(1);

  const forced = await api.post(`${path}/remove-stock`, { ...removal, force: true });
  expect(forced.body.stockLevel).toBe(-1);
  expect(await server.rows('attentionItems')).toMatchObject([{ kind: 'oversold' }]);
  expect((await api.put(path, { ...forced.body, location: 'B2' })).body).toMatchObject({
    stockLevel: -1,
    location: 'B2',
  });
});

test('bad input is refused with its cause, and changes nothing', async () => {
  const { api, visitor, item, peptide, path } = await shopWithItem({ stockLevel: 5 });
  const create = (fields: object) => api.post('/api/inventory', { peptideId: peptide.id, ...fields });
  const add = (fields: object) =>
    api.post(`${path}/add-stock`, { quantity: 1, reason: 'restock', ...fields });
  const cases = [
    [create({ peptideId: undefined }), 400, 'required fields'],
    [create({ peptideId: 'no such\0' }), 404, 'Peptide not found'],
    [create({ stockLevel: -1 }), 400, 'Stock level must be'],
    [create({ maxStockLevel: 2 ** 31 }), 400, 'Maximum stock must be'],
    [create({ unitCost: '1.234' }), 400, 'Unit cost must be'],
    [create({ notes: 'a\0b' }), 400, 'Notes holds'],
    [api.post('/api/inventory', []), 400, 'must be an object'],
    [api.put(path, { stockLevel: 'many' }), 400, 'Stock level must be'],
    [api.put('/api/inventory/nothing', {}), 404, 'Inventory item not found'],
    [add({ quantity: 0 }), 400, 'Quantity must be'],
    [add({ quantity: 1.5 }), 400, 'Quantity must be'],
    [add({ reason: '' }), 400, 'required fields'],
    [add({ reason: 'damage' }), 400, 'Reason must be one of: restock'],
  ] as const;

  for (const [sent, status, message] of cases)
    expect(await sent).toMatchObject({ status, body: { message: expect.stringContaining(message) } });
  expect((await visitor.get('/api/inventory')).status).toBe(401);
  expect((await api.get('/api/inventory')).body).toEqual([item]);
});

test('a deleted item is gone from every call', async () => {
  const { api, path } = await shopWithItem({ stockLevel: 5 });

  expect((await api.delete(path)).status).toBe(200);

  expect((await api.get('/api/inventory')).body).toEqual([]);
  expect((await api.get(`${path}/movements`)).status).toBe(404);
  expect((await api.post(`${path}/add-stock`, { quantity: 1, reason: 'restock' })).status).toBe(404);
  expect((await api.delete(path)).status).toBe(404);
});
