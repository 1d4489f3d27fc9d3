import { expect, test } from 'vitest';
import { Packer } from '#pwa/domain-ui/packing/packer.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { signedInClient } from '#tests/support/api-client.ts';
import { keepBackup, signInAndSync } from '#tests/support/restore.ts';
import { connectionOf, startConnectedShop, startShopBesideStore } from '#tests/support/store-shop.ts';
import { aRawOrder } from '../stand-in/raw-order.ts';

const ORDER = aRawOrder({ id: 7, line_items: [{ quantity: 5 }, { name: 'Semax 10mg' }] });
const refundOf = (lineId: number, quantity: number) => ({
  line_items: [{ quantity: -quantity, meta_data: [{ key: '_refunded_item_id', value: String(lineId) }] }],
});
const assign = (batchCode: string) => ({ wooCommerceOrderId: 7, lineItemId: 701, batchCode });

test('refunded vials and lines are not demanded, and one more is stopped', async () => {
  const { server, store, poll, refresh, storeOrder, tablets, syncAll, bell } = await startConnectedShop({
    orders: [ORDER],
    tablets: 1,
  });
  const { id, peptideId } = await server.given.batch();
  store.refunds.set(7, [refundOf(701, 1), refundOf(701, 1), refundOf(702, 1)]);
  store.save({ id: 7, refunds: [{ id: 9, total: '-80.00' }] });
  await poll();
  await refresh();
  expect(store.requests.filter(({ url }) => url.pathname.endsWith('/refunds'))).toHaveLength(1);
  await syncAll();

  const packer = new Packer(tablets[0], server.services.clock);
  const vial = {
    batch: (await server.get('batches', id))!,
    peptide: (await server.get('peptides', peptideId))!,
  };
  const outcomes = [];
  for (let scan = 0; scan < 4; scan++) outcomes.push(await packer.scan((await storeOrder(7)).id, vial));
  await syncAll();
  expect(outcomes.slice(2)).toMatchObject([
    { kind: 'packed', progress: { missing: 0 } },
    { kind: 'warned', target: 'full' },
  ]);
  expect(await bell()).toEqual([]);
});

test.each(['7', '1007'])(
  "a restored store gives a packed order's id to a new customer's order %s: both are kept",
  async (number) => {
    const { api, server, store, poll, refresh, storeOrder, bell } = await startConnectedShop({
      orders: [ORDER],
    });
    const batch = await server.given.batch();
    await api.post('/api/orders/line-items/assign-batch', assign(batch.batchCode));
    const billing = { first_name: 'Bo', email: 'bo@example.com' };
    store.save(aRawOrder({ id: 7, number, date_created_gmt: '2026-06-15T11:00:00', billing }));
    await poll();
    await refresh();

    expect((await api.get(`/api/batches/${batch.id}/trace`)).body.orders).toMatchObject([
      { customerEmail: 'customer7@example.com', quantity: 5 },
    ]);
    expect(await storeOrder(7)).toMatchObject({ customerEmail: 'bo@example.com', listing: 'waiting' });
    expect([(await server.rows('orders')).length, (await bell()).length]).toEqual([2, 1]);
  },
);

test('a full fetch follows a store that has gone back to an older copy', async () => {
  const { store, poll, refresh, storeOrder } = await startConnectedShop({ orders: [ORDER] });
  store.save({ id: 7, status: 'completed' });
  await poll();
  store.orders.set(7, ORDER);
  await refresh({ everything: true });
  expect((await storeOrder(7)).store?.status).toBe('processing');
});

test.each(['the store', 'the tablet'])(
  'a backup from before the store was connected doubles no order when %s is heard first',
  async (first) => {
    const { api, server, store, connect, addPoller, tablets, syncAll } = await startShopBesideStore({
      orders: [ORDER],
      tablets: 1,
    });
    const { batchCode } = await server.given.batch();
    const restore = await keepBackup(server);
    await connect();
    await api.post('/api/orders/line-items/assign-batch', assign(batchCode));
    await syncAll();
    const before = [await server.rows('orders'), await server.rows('allocations')];
    await restore();

    if (first === 'the tablet') await signInAndSync(tablets[0]);
    await (await signedInClient(server.url)).put('/api/woocommerce/connection', connectionOf(store));
    await addPoller().fetch('everything');
    await signInAndSync(tablets[0]);
    expect([await server.rows('orders'), await server.rows('allocations')]).toEqual(before);
  },
);

test('an erased customer comes back neither from a log nor from a late tablet', async () => {
  const {
    server,
    store,
    poll,
    storeOrder,
    tablets: [synced, late],
    syncAll,
  } = await startConnectedShop({ tablets: 2 });
  const restore = await keepBackup(server);
  store.save(ORDER);
  await poll();
  await syncAll();
  const { id, customerName } = await storeOrder(7);
  await late.run(editOrder, { id, changes: { customerName: 'Ada Typed' }, base: { customerName } });
  const erased = { first_name: '[deleted]', last_name: '[deleted]', address_1: '[deleted]' };
  store.save({ id: 7, billing: { ...erased, email: 'deleted@site.invalid' }, shipping: erased });
  await poll();
  await synced.syncFully();
  await restore();

  await signInAndSync(late, synced, late);
  const { db } = server.services;
  const kept = JSON.stringify([await db('orders'), await db('attentionItems'), await db('receipts')]);
  expect(kept).toContain(id);
  expect(kept).not.toMatch(/Ada|Example St|@example/);
});
