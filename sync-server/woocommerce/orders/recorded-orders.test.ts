import { expect, test } from 'vitest';
import { editOf } from '#shared-types/commands/edit.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS, type SettingsFields } from '#shared-types/settings/settings.ts';
import { startShop } from '#tests/support/shop.ts';
import { environmentOf, openStandIn, recordedOrders, startConnectedShop } from '#tests/support/store-shop.ts';
import { aRawOrder } from '../stand-in/raw-order.ts';
import { storeOrderReply } from './present-order.ts';

const IMPORT = '/api/woocommerce/import-completed-orders';
const SYNC = '/api/woocommerce/sync-batch-assignments';

test('the 229 recorded orders arrive once each, with right totals and names, and reach a tablet', async () => {
  const raw = recordedOrders();
  const { storeOrders, storeOrder, addTablet, refresh, version, store } = await startConnectedShop({
    orders: raw,
  });

  const orders = await storeOrders();
  expect(orders).toHaveLength(229);
  expect(
    orders.map((order) => [order.store!.id, order.orderNumber, order.customerName, order.listing]),
  ).toEqual(
    raw.map(({ id, number, billing }) => [
      id,
      number,
      `${billing.first_name} ${billing.last_name}`.trim(),
      'waiting',
    ]),
  );
  const completed = orders.map((order) => order.store!).filter(({ status }) => status === 'completed');
  const totalIn = (currency: string) =>
    completed.filter((each) => each.currency === currency).reduce((sum, each) => sum + each.totalCents, 0);
  expect([completed.length, totalIn('USD'), totalIn('EUR'), totalIn('JPY')]).toEqual([
    125, 1632865, 1406, 18992,
  ]);
  expect(orders.filter((order) => order.store!.status === 'shipped')).toHaveLength(17);

  const lines = orders.flatMap((order) => order.store!.lines);
  expect(lines.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      'BPC-157 & TB-500 Blend 5mg/5mg',
      'CJC-1295 & Ipamorelin – 10mg',
      'NAD+ 500mg NEW',
      'Thymosin α-1 500µg "Research"',
    ]),
  );
  expect(lines.find(({ name }) => name === 'Semax')?.attributes).toEqual(['10mg', 'Powder', '3 vials']);
  expect(lines.find(({ name }) => name === 'AOD-9604 2mg')?.sku).toBe('');
  expect((await storeOrder(35)).store).toMatchObject({ totalCents: 19197, refundedCents: 3999 });
  expect((await storeOrder(55)).store?.customerNote).toBe('Leave at door & ring twice\nMerci 🙂');
  expect(await storeOrder(181)).toMatchObject({
    orderDate: '2026-11-12',
    store: { placedAt: expect.stringMatching(/^2026-11-13T/) },
  });

  expect(await (await addTablet()).rows('orders')).toHaveLength(229);
  const before = await version();
  expect((await refresh()).status).toBe(200);
  expect(await version()).toBe(before);
  expect(new Set(store.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
});

test('Import New Orders lists the completed ones; a second import adds none, and skips one that was deleted', async () => {
  const { api, server, storeOrder, storeOrders } = await startConnectedShop({ orders: recordedOrders() });
  expect((await api.post(IMPORT)).body).toEqual({ imported: 125, skipped: 0 });
  await server.run(deleteOrder, { id: (await storeOrder(35)).id });
  expect((await api.post(IMPORT)).body).toEqual({ imported: 0, skipped: 125 });

  await server.run(
    editSettings,
    editOf<SettingsFields>(DEFAULT_SETTINGS, { completedStatuses: ['completed', 'shipped'] }),
  );
  expect((await api.post(IMPORT)).body).toEqual({ imported: 17, skipped: 125 });
  expect((await storeOrders()).filter(({ listing }) => listing === 'listed')).toHaveLength(141);
});

test('the list of store orders waits for the first fetch, is newest first, and pages', async () => {
  const store = await openStandIn({ orders: recordedOrders() });
  const { api, visitor } = await startShop({ env: environmentOf(store) });
  const all = storeOrderReply.array().parse((await api.get('/api/woocommerce/orders')).body);

  expect(all).toHaveLength(229);
  const dates = all.map((order) => order.date_created);
  expect(dates).toEqual(dates.toSorted().reverse());
  expect(all.find(({ id }) => id === 35)).toMatchObject({
    number: '35',
    total: '191.97',
    date_created: '2026-09-05T08:55:07.000Z',
    billing: { first_name: 'José', last_name: "O'Example", email: 'customer25@example.com' },
    shipping_lines: [{ method_title: 'Free shipping', total: '0.00' }],
    line_items: [{ id: 31, name: 'BPC-157 5mg', sku: 'BPC-157-5', quantity: 3 }, { id: 32 }],
  });
  expect((await api.get('/api/woocommerce/orders?per_page=100&page=3')).body).toEqual(all.slice(200));
  expect((await api.get('/api/woocommerce/orders?per_page=0')).status).toBe(400);
  expect((await visitor.get('/api/woocommerce/orders')).status).toBe(401);
});

test('Sync Batch Assignments fetches, attaches a Quick Entry to its line, and counts it once', async () => {
  const { api, server, store } = await startConnectedShop();
  const batch = await server.given.batch();
  await server.given.order({ orderNumber: '7', batchCode: batch.batchCode });
  await server.given.order({ orderNumber: 'by-hand', batchCode: batch.batchCode });
  store.save(aRawOrder({ id: 7, line_items: [{ name: 'TB-500 5mg' }, { name: 'BPC-157 10mg' }] }));

  expect((await api.post(SYNC)).body).toEqual({ synced: 1 });
  expect(new Set((await server.rows('allocations')).map(({ lineId }) => lineId))).toEqual(
    new Set([702, null]),
  );
  expect((await api.post(SYNC)).body).toEqual({ synced: 0 });
});

test('with no store, the calls say so and nothing fails', async () => {
  const { api } = await startShop();
  expect((await api.get('/api/woocommerce/orders')).body).toEqual([]);
  expect((await api.post('/api/woocommerce/refresh')).body).toMatchObject({
    isConnected: false,
    isFetching: false,
  });
  for (const path of [IMPORT, SYNC, '/api/woocommerce/connection/test'])
    expect(await api.post(path)).toMatchObject({ status: 409, body: { code: 'not_connected' } });
});
