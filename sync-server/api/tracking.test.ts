import { expect, test } from 'vitest';
import { TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';

const PATH = '/api/coa-tracking';

async function shopWithStock() {
  const { api, server, visitor } = await startShop();
  const { given } = server;
  for (const customBatchCode of ['AAA', 'BBB']) await given.batch({ customBatchCode, addToInventory: true });
  const stock = async () =>
    Object.fromEntries(
      (await server.rows('inventoryItems')).map((item) => [item.batchNumber, item.stockLevel]),
    );
  const list = async (query = '') => (await api.get(PATH + query)).body;
  const put = (record: { id: string }, body: object) => api.put(`${PATH}/${record.id}`, body);
  const remove = async (record: { id: string }) => (await api.delete(`${PATH}/${record.id}`)).status;
  return { api, server, visitor, given, stock, list, put, remove };
}

test('the list has a record for each batch of an order, and one for an order with none', async () => {
  const { server, given, list } = await shopWithStock();
  const first = await given.order({ batchCode: 'aaa', quantity: 2, customerName: 'Sample Customer' });
  server.time.now = new Date(`${TODAY}T12:01:00Z`);
  const second = await given.order({ orderNumber: '#1001', batchCode: 'BBB' });
  const empty = await given.order({ orderNumber: 1002 });

  expect(await list()).toEqual([empty, first, second]);
  expect(second).toMatchObject({ orderNumber: '1001', customerName: 'Sample Customer', orderDate: TODAY });
  expect(first).toMatchObject({ batchCode: 'AAA', quantity: 2, batch: { peptide: { name: 'BPC-157' } } });
  expect(empty).toMatchObject({ orderNumber: '1002', batchCode: '', batch: null, quantity: null });
  expect(await list('?per_page=2')).toEqual([empty, first]);
  expect(await list('?per_page=2&page=2')).toEqual([second]);
});

test('a repeated POST takes stock once, and answers with the record that is there', async () => {
  const { given, list, stock } = await shopWithStock();
  const record = await given.order({ batchCode: 'AAA', quantity: 2 });
  for (const again of [{ batchCode: 'AAA', quantity: 2 }, { batchCode: 'AAA' }, {}])
    expect(await given.order(again)).toEqual(record);
  expect(await list()).toEqual([record]);
  expect(await stock()).toEqual({ AAA: 98, BBB: 100 });
});

test.each([{}, { batchCode: 'BBB' }])(
  'a record made as %j keeps its id through every change of batch',
  async (made) => {
    const { given, list, put, remove, stock } = await shopWithStock();
    const record = await given.order({ ...made, notes: 'Leave at the door' });
    for (const [change, shown, levels] of [
      [{ batchCode: 'AAA' }, { batchCode: 'AAA', quantity: 1 }, { AAA: 99, BBB: 100 }],
      [{ quantity: 3 }, { batchCode: 'AAA', quantity: 3 }, { AAA: 97, BBB: 100 }],
      [{ batchCode: 'bbb' }, { batchCode: 'BBB', quantity: 3 }, { AAA: 100, BBB: 97 }],
      [{ batchCode: '' }, { batchCode: '', batch: null }, { AAA: 100, BBB: 100 }],
      [
        { batchCode: 'AAA', orderNumber: '2002' },
        { orderNumber: '2002', quantity: 1 },
        { AAA: 99, BBB: 100 },
      ],
    ] as const) {
      const { body } = await put(record, change);
      expect(body).toMatchObject({ ...shown, id: record.id, notes: 'Leave at the door' });
      expect(await list()).toEqual([body]);
      expect(await stock()).toEqual(levels);
    }
    expect(await remove(record)).toBe(200);
    expect(await list()).toEqual([]);
  },
);

test('a record sent back as it was read changes nothing', async () => {
  const { server, given, put } = await shopWithStock();
  for (const record of [await given.order({ batchCode: 'AAA' }), await given.order({ orderNumber: '7' })]) {
    const receipts = await server.database.knex('receipts').count();
    expect((await put(record, record)).body).toEqual(record);
    expect(await server.database.knex('receipts').count()).toEqual(receipts);
  }
});

test('deleting a record leaves its siblings, even when repeated, and the order goes with its last', async () => {
  const { server, given, list, remove, stock } = await shopWithStock();
  const first = await given.order({ batchCode: 'AAA', quantity: 2 });
  const second = await given.order({ batchCode: 'BBB' });

  expect([await remove(first), await remove(first)]).toEqual([200, 404]);
  expect(await list()).toEqual([second]);
  expect([await remove(second), await remove(second)]).toEqual([200, 404]);
  expect(await server.rows('orders')).toEqual([]);
  expect(await stock()).toEqual({ AAA: 100, BBB: 100 });
});

test('an empty code takes one of several batches off the order', async () => {
  const { given, list, put } = await shopWithStock();
  const first = await given.order({ batchCode: 'AAA' });
  const second = await given.order({ batchCode: 'BBB' });
  expect((await put(first, { batchCode: '' })).body).toMatchObject({ id: first.id, batchCode: '' });
  expect(await list()).toEqual([second]);
});

test('after a renumbering joins two orders, the old id leads to the record that is left', async () => {
  const { given, list, put, stock } = await shopWithStock();
  const kept = await given.order({ batchCode: 'AAA' });
  const mistyped = await given.order({ orderNumber: '1010', batchCode: 'AAA' });

  expect((await put(mistyped, { orderNumber: '1001' })).body).toEqual(kept);
  expect((await put(mistyped, { notes: 'Joined' })).body).toEqual({ ...kept, notes: 'Joined' });
  expect(await list()).toHaveLength(1);
  expect(await stock()).toEqual({ AAA: 99, BBB: 100 });
});

test('a refused PUT names the cause and saves none of its fields', async () => {
  const { given, list, put, stock } = await shopWithStock();
  await given.batch({ customBatchCode: 'BAD', status: 'rejected' });
  const record = await given.order({ batchCode: 'AAA' });
  await given.order({ batchCode: 'BBB' });
  const empty = await given.order({ orderNumber: '7' });
  const before = await list();

  for (const [target, body, status, message] of [
    [record, { orderNumber: ' ' }, 400, 'Please fill in order number'],
    [record, { quantity: 0 }, 400, 'Quantity must be a whole number'],
    [record, { quantity: 5, customerEmail: 'nobody' }, 400, 'Customer email must be an email address'],
    [record, { orderDate: '2026-02-30' }, 400, 'Order date must be a real date'],
    [record, { orderDate: '' }, 400, 'Order date must be a real date'],
    [record, { notes: 'a\0b' }, 400, 'cannot be stored'],
    [record, { batchCode: 'NOPE' }, 404, 'Batch code not found'],
    [record, { batchCode: 'BBB' }, 409, 'Order 1001 already exists with batch code(s): BBB'],
    [record, { batchCode: 'BAD' }, 409, 'was rejected'],
    [record, { quantity: 500 }, 409, 'only 99 in stock'],
    [empty, { quantity: 2 }, 400, 'A quantity needs a batch code'],
    [{ id: 'unknown%00' }, {}, 404, 'Order not found'],
  ] as const) {
    const reply = await put(target, { customerName: 'Sample Customer', ...body });
    expect([reply.status, reply.body.message]).toEqual([status, expect.stringContaining(message)]);
  }
  expect(await list()).toEqual(before);
  expect(await stock()).toEqual({ AAA: 99, BBB: 99 });
  expect((await put(record, { batchCode: 'BAD', force: true })).body.batchCode).toBe('BAD');
});
