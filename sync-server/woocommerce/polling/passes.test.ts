import { expect, test } from 'vitest';
import { isPage, oldOrders, startConnectedShop, startShopBesideStore } from '#tests/support/store-shop.ts';
import { aRawOrder } from '../stand-in/raw-order.ts';
import { errorReply, htmlReply, jsonReply } from '../stand-in/replies.ts';

type Shop = Awaited<ReturnType<typeof startConnectedShop>>;

const idsWithStatus = async ({ storeOrders }: Shop, status: string) =>
  (await storeOrders()).filter((order) => order.store!.status === status).map((order) => order.store!.id);

test.each([-10, -6, 1, 13])(
  'a store %i hours from UTC: a change is fetched, and old orders are not',
  async (utcOffsetHours) => {
    const orders = [aRawOrder({ id: 1 }), aRawOrder({ id: 2, date_modified_gmt: '2026-06-15T09:00:00' })];
    const shop = await startConnectedShop({ orders, utcOffsetHours });
    shop.store.save({ id: 1, status: 'completed' });
    shop.store.orders.get(2)!.status = 'completed';
    shop.passMinutes(1);
    await shop.poll();
    expect(await idsWithStatus(shop, 'completed')).toEqual([1]);
  },
);

test("the cursor follows the store's clock, however far that is from ours", async () => {
  const shop = await startConnectedShop({
    orders: oldOrders(1),
    clock: () => new Date('2026-03-01T00:00:00Z'),
  });
  shop.store.save({ id: 1, status: 'completed' });
  await shop.poll();
  expect(await idsWithStatus(shop, 'completed')).toEqual([1]);
});

test('121 orders changed in one second all arrive', async () => {
  const shop = await startConnectedShop({ orders: oldOrders(130) });
  for (let id = 1; id <= 121; id++) shop.store.save({ id, status: 'completed' });
  await shop.poll();
  expect(await idsWithStatus(shop, 'completed')).toHaveLength(121);
});

test('an edit between two pages hides no order, and arrives with the next poll', async () => {
  const shop = await startConnectedShop({ orders: oldOrders(130) });
  for (let id = 2; id <= 122; id++) shop.store.save({ id, status: 'completed' });
  shop.store.faults.intercept = (url) => {
    if (isPage(url, 2)) for (const id of [1, 5]) shop.store.save({ id, status: 'on-hold' });
  };
  await shop.poll();
  expect(await idsWithStatus(shop, 'completed')).toHaveLength(121);

  shop.store.faults.intercept = undefined;
  await shop.poll();
  expect(await idsWithStatus(shop, 'on-hold')).toEqual([1, 5]);
});

test.each([1, 150])('%i orders deleted between two pages hide no other', async (count) => {
  const { store, connect, storeOrders } = await startShopBesideStore({ orders: oldOrders(360) });
  store.faults.intercept = (url) => {
    if (isPage(url, 3)) for (let id = 1; id <= count; id++) store.orders.delete(id);
  };
  await connect();
  expect(await storeOrders()).toHaveLength(360);
});

test('without total headers, and with a short first page, every page is read', async () => {
  const { store, connect, storeOrders } = await startShopBesideStore({ orders: oldOrders(205) });
  Object.assign(store.faults, { losesHeaders: true, textBeforeJson: '\uFEFF', withheldIds: [3, 4] });
  expect((await connect()).lastError).toBeNull();
  expect(await storeOrders()).toHaveLength(203);
});

test('an HTML page with status 202 on page 2 is a visible failure, and the next run goes on from there', async () => {
  const { store, connect, refresh, settled, storeOrders } = await startShopBesideStore({
    orders: oldOrders(205),
  });
  store.faults.intercept = (url) => (isPage(url, 2) ? htmlReply(202) : undefined);
  expect(await connect()).toMatchObject({
    lastSuccessAt: null,
    lastError: expect.stringContaining('firewall'),
  });
  expect(await refresh()).toMatchObject({
    status: 502,
    body: { message: expect.stringContaining('HTTP 202') },
  });
  expect(await storeOrders()).toHaveLength(100);

  store.faults.intercept = undefined;
  store.requests.length = 0;
  await refresh();
  expect(await settled()).toMatchObject({ lastError: null, lastSuccessAt: expect.any(String) });
  expect(await storeOrders()).toHaveLength(205);
  expect(
    store.requests.filter(({ url }) => isPage(url, 1) && !url.searchParams.has('modified_after')),
  ).toEqual([]);
});

test('a failed run does not move the cursor', async () => {
  const shop = await startConnectedShop({ orders: oldOrders(130) });
  for (let id = 1; id <= 121; id++) shop.store.save({ id, status: 'completed' });
  shop.passMinutes(600);
  shop.store.faults.intercept = (url) => (isPage(url, 2) ? htmlReply(202) : undefined);
  await expect(shop.poll()).rejects.toThrow('HTTP 202');

  // Only the pass over changes is let through, as a sweep would mend the loss.
  shop.store.faults.intercept = (url) =>
    url.searchParams.has('modified_after') ? undefined : htmlReply(403);
  await expect(shop.poll()).rejects.toThrow('HTTP 403');
  expect(await idsWithStatus(shop, 'completed')).toHaveLength(121);
});

test('an error object with status 200 is a failure, and deletes nothing', async () => {
  const shop = await startConnectedShop({ orders: oldOrders(2) });
  shop.store.faults.losesHeaders = true;
  shop.store.secret = 'cs_changed';
  expect(await shop.refresh()).toMatchObject({
    status: 502,
    body: { message: expect.stringContaining('refused the key') },
  });
  expect(await idsWithStatus(shop, 'processing')).toEqual([1, 2]);
});

test('a cache that gives one page for all is a failure, not an endless run', async () => {
  const { store, connect } = await startShopBesideStore();
  store.faults.intercept = () => jsonReply(oldOrders(2));
  expect((await connect()).lastError).toContain('same page twice');
});

test.each([429, 503])('a brief %i is waited out within the run', async (status) => {
  const { store, connect, storeOrders } = await startShopBesideStore({ orders: oldOrders(101) });
  let refusals = 2;
  store.faults.intercept = (url) =>
    isPage(url, 2) && refusals-- > 0 ? htmlReply(status, { 'Retry-After': '0' }) : undefined;
  expect((await connect()).lastError).toBeNull();
  expect(await storeOrders()).toHaveLength(101);
});

test.each([429, 503])(
  'after a %i with a long Retry-After, the store is left alone for that long',
  async (status) => {
    const shop = await startConnectedShop({ orders: oldOrders(1) });
    shop.store.faults.intercept = () => errorReply(status, 'wp_die', 'Later', { 'Retry-After': '600' });
    await expect(shop.poll()).rejects.toThrow(`HTTP ${status}`);
    shop.store.faults.intercept = undefined;
    shop.store.save({ id: 1, status: 'completed' });

    shop.store.requests.length = 0;
    shop.passMinutes(9);
    await shop.poll();
    expect(shop.store.requests).toEqual([]);
    shop.passMinutes(1);
    await shop.poll();
    expect(await idsWithStatus(shop, 'completed')).toEqual([1]);
  },
);

test('the hourly sweep finds unflagged edits and hard deletes, and keeps an order that is merely unlisted', async () => {
  const shop = await startConnectedShop({
    orders: [...oldOrders(2), aRawOrder({ id: 3, status: 'shipped' })],
  });
  shop.store.orders.get(1)!.line_items[0]!.quantity = 4;
  shop.store.orders.delete(2);
  shop.store.faults.unlistedStatuses = ['shipped'];
  const states = async () =>
    (await shop.storeOrders()).map(({ store }) => `${store!.status} ${store!.lines[0]!.quantity}`);

  await shop.poll();
  expect(await states()).toEqual(['processing 1', 'processing 1', 'shipped 1']);
  shop.passMinutes(60);
  await shop.poll();
  expect(await states()).toEqual(['processing 4', 'trash 1', 'shipped 1']);
});

test('a 404 that is not WooCommerce saying "no such order" deletes nothing', async () => {
  const shop = await startConnectedShop({ orders: oldOrders(1) });
  shop.store.faults.unlistedStatuses = ['processing'];
  shop.store.faults.intercept = (url) =>
    url.pathname.endsWith('/1') ? errorReply(404, 'rest_no_route', 'No route') : undefined;
  expect((await shop.refresh()).status).toBe(502);
  expect(await idsWithStatus(shop, 'processing')).toEqual([1]);
});

test('a long first import lets a new order through before it ends, and Refresh then sweeps only when asked', async () => {
  const shop = await startShopBesideStore({ orders: oldOrders(1101) });
  // Twelve pages, thinned to keep the test light.
  shop.store.faults.withheldIds = [...shop.store.orders.keys()].filter((id) => id % 50 !== 0);
  let hadArrived = false;
  shop.store.faults.intercept = async (url) => {
    if (isPage(url, 3)) shop.store.save(aRawOrder({ id: 5000 }));
    if (isPage(url, 11)) hadArrived = (await shop.storeOrder(5000)) !== undefined;
  };
  await shop.connect();
  expect([hadArrived, (await shop.storeOrders()).length]).toEqual([true, 23]);

  shop.store.faults.intercept = undefined;
  shop.store.orders.delete(1050);
  await shop.refresh();
  expect(await idsWithStatus(shop, 'trash')).toEqual([]);
  await shop.refresh({ everything: true });
  expect(await idsWithStatus(shop, 'trash')).toEqual([1050]);
});
