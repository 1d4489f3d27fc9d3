import { expect, test } from 'vitest';
import { markAll, unmark } from '#pwa/features/batch-page/contact-customers.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { Warned } from '#shared-types/commands/refusal.ts';
import { addStock, editInventoryItem, removeStock } from '#shared-types/inventory/commands.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { editRecall, markContacted, recallBatch } from '#shared-types/recalls/commands.ts';
import type { RecallWords } from '#shared-types/recalls/recall.ts';
import { recipientsOf } from '#shared-types/recalls/recipients.ts';
import { historyReply, recallReachReply } from '#shared-types/recalls/replies.ts';
import { readVialLedger } from '#shared-types/recalls/vial-ledger.ts';
import { newId } from '#shared-types/values/random.ts';
import { formOf } from '#tests/support/api-client.ts';
import { anOrder, aRecall, TODAY } from '#tests/support/inputs.ts';
import { aPdf, sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { traceReply } from './trace.ts';

const RECALL = { reason: 'Retest failed', publicNotice: 'Please stop using this batch.' };

async function startWithBatch({ tablets = 0, ...fields } = {}) {
  const shop = await startShop({ tablets });
  const batch = await shop.server.given.batch({ addToInventory: true, ...fields });
  const [item] = await shop.server.rows('inventoryItems');
  await shop.syncAll();
  const path = `/api/batches/${batch.id}`;
  const trace = async () => traceReply.parse((await shop.api.get(`${path}/trace`)).body);
  return { ...shop, batch, item, path, trace };
}

test('received 100, packed 3 and 2, sampled 2: 93 are left, two customers, and the figures add up', async () => {
  const { server, batch, item, trace, addTablet } = await startWithBatch();
  const customers = [
    { orderNumber: '1002', customerName: 'Sample Two', customerEmail: 'two@example.com', quantity: 2 },
    { orderNumber: '1001', customerName: 'Sample One', customerEmail: 'one@example.com', quantity: 3 },
  ];
  for (const customer of customers) await server.given.order({ ...customer, batchCode: batch.batchCode });
  await server.run(removeStock, { id: item.id, quantity: 2, reason: 'lab_sample' });

  const { orders, ledger } = await trace();

  expect(orders).toMatchObject(customers);
  expect(ledger).toEqual({
    received: 100,
    onHand: 93,
    packed: 5,
    samples: 2,
    writtenOff: 0,
    difference: 0,
    soldWithoutOrder: 0,
  });
  const tablet = await addTablet();
  const held = await tablet.get('batches', batch.id);
  expect(await tablet.view.read((rows) => readVialLedger(rows, held))).toEqual(ledger);
});

test('an expired batch is written off with no warning', async () => {
  const { server, item, trace } = await startWithBatch({ expiryDate: '2021-01-01' });

  const { warnings } = await server.run(removeStock, { id: item.id, quantity: 100, reason: 'expired' });

  expect([warnings, await server.rows('attentionItems')]).toEqual([[], []]);
  expect(await trace()).toMatchObject({
    verdict: 'expired',
    ledger: { onHand: 0, writtenOff: 100, difference: 0 },
  });
});

test('counts are write-offs until the vials turn up; sales with no order and extra stock are differences', async () => {
  const { server, item, trace } = await startWithBatch();
  async function count(counted: number) {
    const { stockLevel, lastCountId } = await server.get('inventoryItems', item.id);
    const seen = { counted, seenLevel: stockLevel, seenCountId: lastCountId };
    await server.run(editInventoryItem, { id: item.id, changes: {}, base: {}, count: seen });
  }

  await count(96);
  await count(99);
  expect((await trace()).ledger).toMatchObject({ onHand: 99, writtenOff: 1, difference: 0 });
  await server.run(removeStock, { id: item.id, quantity: 4, reason: 'sale' });
  expect((await trace()).ledger).toMatchObject({ difference: 4, soldWithoutOrder: 4 });
  await server.run(addStock, { id: item.id, quantity: 10, reason: 'restock' });
  expect((await trace()).ledger).toMatchObject({ received: 100, onHand: 105, difference: -6 });
});

test('a recall is public at once, stops packing, and can be withdrawn; history keeps both', async () => {
  const { server, api, visitor, batch, path, trace } = await startWithBatch({ status: 'testing' });
  const verify = () => visitor.get(`/api/batches/code/${batch.batchCode}`);
  await api.put(
    path,
    formOf({ status: 'approved', price: '20', purityResult: '99.1%', purityPass: true, coa: await aPdf() }),
  );

  const recalled = await api.post(`${path}/recall`, RECALL);
  expect(recalled).toMatchObject({ status: 201, body: { ...RECALL, batchId: batch.id, recalledOn: TODAY } });
  expect((await api.post(`${path}/recall`, RECALL)).body.id).toBe(recalled.body.id);
  expect((await verify()).body.verdict).toBe('recalled');
  expect((await verify()).text).not.toContain(RECALL.reason);
  await expect(server.run(recordOrder, anOrder([batch]))).rejects.toThrow(Warned);

  expect((await api.delete(`${path}/recall`)).status).toBe(200);
  expect((await verify()).body.verdict).toBe('verified');
  expect((await trace()).recalls).toMatchObject([{ withdrawnAt: expect.any(String) }]);
  const history = historyReply.parse((await api.get(`${path}/history`)).body);
  expect(history.map(({ event }) => event)).toEqual(['Recall withdrawn', 'Recalled', 'Edited', 'Added']);
  expect(history[2]).toMatchObject({
    deviceName: 'API',
    changes: [
      { field: 'Price', from: '$18.75', to: '$20.00' },
      { field: 'Status', from: '“testing”', to: '“approved”' },
      { field: 'Purity', from: 'not tested', to: '“99.1%” (passed)' },
      { field: 'COA', from: null, to: 'added' },
    ],
  });
});

test('a recall is edited in place: it stays in force, with its marks and its reach', async () => {
  const { server, api, visitor, tablets, syncAll, batch, path, trace } = await startWithBatch({ tablets: 2 });
  const { orderId } = await server.given.order({ batchCode: batch.batchCode });
  expect((await api.put(`${path}/recall`, RECALL)).status).toBe(404);
  const { id } = (await api.post(`${path}/recall`, RECALL)).body;
  await server.run(markContacted, { id, orderIds: [orderId], isContacted: true });
  await syncAll();
  const [shown] = await tablets[0].rows('recalls');
  await tablets[0].run(editRecall, editOf<RecallWords>(shown!, { reason: 'Endotoxin' }));

  expect((await api.put(`${path}/recall`, { publicNotice: ' ' })).body.field).toBe('publicNotice');
  expect((await api.put(`${path}/recall`, { publicNotice: 'Send it back.' })).body).toMatchObject({
    id,
    reason: RECALL.reason,
  });
  expect((await api.get(`${path}/recall/reach`)).body).toMatchObject([
    { hasReceived: true },
    { hasReceived: true },
  ]);
  await syncAll();

  expect((await visitor.get(`/api/batches/code/${batch.batchCode}`)).body).toMatchObject({
    verdict: 'recalled',
    recall: { publicNotice: 'Send it back.', date: TODAY },
  });
  expect(await trace()).toMatchObject({
    orders: [{ contacted: true }],
    recalls: [{ id, reason: 'Endotoxin' }],
  });
  expect((await api.get(`${path}/history`)).body[0]).toMatchObject({
    event: 'Recall edited',
    changes: [{ field: 'Reason', from: `“${RECALL.reason}”`, to: '“Endotoxin”' }],
  });
});

test('history leads to a COA that was replaced', async () => {
  const { api, path } = await startWithBatch();
  const old = await aPdf('The first report');
  for (const coa of [old, await aPdf('The second report')]) await api.put(path, formOf({ coa }));
  const [{ changes }] = (await api.get(`${path}/history`)).body;
  expect(changes).toEqual([{ field: 'COA', from: null, to: 'replaced', oldFile: sha256(old) }]);
  expect((await api.get(`/files/${sha256(old)}`)).status).toBe(200);
});

test('a withdrawal clears the recalls that two tablets made apart', async () => {
  const { api, tablets, syncAll, batch, path, trace } = await startWithBatch({ tablets: 2 });
  for (const tablet of tablets) await tablet.run(recallBatch, aRecall(batch));
  await syncAll();

  await api.delete(`${path}/recall`);

  expect(await trace()).toMatchObject({ verdict: 'verified', recalls: [{}, {}] });
});

test('the reach of a recall names the tablets that lack it, but not scripts or revoked devices', async () => {
  const { server, api, tablets, syncAll, path } = await startWithBatch({ tablets: 3 });
  for (const [index, name] of ['Bench', 'Lost', 'Office'].entries()) await tablets[index].rename(name);
  await syncAll();
  const lost = await server.services.db('devices').where({ name: 'Lost' }).first();
  await api.post(`/api/devices/${lost.id}/revoke`);
  await api.post(`${path}/recall`, RECALL);

  // A tablet's next pull is what tells the server that it has kept the last one.
  await tablets[2].syncFully();
  await tablets[2].syncFully();

  expect(recallReachReply.parse((await api.get(`${path}/recall/reach`)).body)).toMatchObject([
    { name: 'Bench', hasReceived: false },
    { name: 'Office', hasReceived: true },
  ]);
});

test('two tablets that mark one customer write one mark', async () => {
  const { server, api, tablets, syncAll, batch, path, trace } = await startWithBatch({ tablets: 2 });
  const order = anOrder([batch]);
  await server.run(recordOrder, order);
  const { id } = (await api.post(`${path}/recall`, RECALL)).body;
  await syncAll();

  for (const tablet of tablets)
    await tablet.run(markContacted, { id, orderIds: [order.id], isContacted: true });
  await syncAll();

  expect(await server.rows('recallContacts')).toHaveLength(1);
  expect((await trace()).orders).toMatchObject([{ contacted: true }]);
  await expect(server.run(markContacted, { id, orderIds: [newId()], isContacted: true })).rejects.toThrow(
    'Order not found',
  );

  await api.delete(`${path}/recall`);
  await api.post(`${path}/recall`, RECALL);
  expect((await trace()).orders).toMatchObject([{ contacted: false }]);
});

test('a mark follows its order through a merge, and can still be taken off', async () => {
  const {
    server,
    tablets: [tablet],
    syncAll,
    batch,
    trace,
  } = await startWithBatch({ tablets: 1 });
  const onServer = anOrder([batch], { orderNumber: '7' });
  await server.run(recordOrder, onServer);
  const recall = aRecall(batch);
  async function listed() {
    const [allocations, marks] = [await tablet.rows('allocations'), await tablet.rows('recallContacts')];
    await tablet.rows('orders');
    return recipientsOf(allocations, marks, tablet.view.table('orders').get);
  }

  await tablet.run(recordOrder, anOrder([batch], { orderNumber: '#7' }));
  await tablet.run(recallBatch, recall);
  await markAll(tablet, recall, await listed());
  await syncAll();
  expect((await trace()).orders).toMatchObject([{ orderId: onServer.id, quantity: 1, contacted: true }]);

  await unmark(tablet, (await listed())[0]);
  await syncAll();
  expect((await trace()).orders).toMatchObject([{ contacted: false }]);
});

test('bad requests are refused in words, and save nothing', async () => {
  const { server, api, visitor, path } = await startWithBatch();
  for (const [body, message] of [
    [{ reason: 'Retest failed' }, 'Public notice is required'],
    [{ ...RECALL, reason: '  ' }, 'Reason is required'],
    [{ ...RECALL, publicNotice: 'x'.repeat(2001) }, 'Public notice must be at most 2000 characters'],
    [{ ...RECALL, reason: 'a\0b' }, 'Reason holds a character that cannot be stored'],
    [[], 'The request body must be an object'],
  ])
    expect(await api.post(`${path}/recall`, body)).toMatchObject({ status: 400, body: { message } });

  for (const [method, end] of [
    ['POST', 'recall'],
    ['DELETE', 'recall'],
    ['GET', 'recall/reach'],
    ['GET', 'trace'],
    ['GET', 'history'],
  ]) {
    const body = method === 'POST' ? RECALL : undefined;
    expect((await api.send(method, `/api/batches/no%00such/${end}`, body)).status).toBe(404);
    expect((await visitor.send(method, `${path}/${end}`, body)).status).toBe(401);
  }
  expect((await api.delete(`${path}/recall`)).body.message).toMatch(/is not recalled/);
  expect(await server.rows('recalls')).toEqual([]);
});
