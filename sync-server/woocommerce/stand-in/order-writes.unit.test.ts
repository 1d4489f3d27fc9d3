import { expect, test } from 'vitest';
import { oldOrders, openStandIn } from '#tests/support/store-shop.ts';
import { authorize } from '../client/authorize.ts';
import type { StandInStore } from './stand-in-store.ts';

/* What these expect was recorded from WooCommerce 11.0.1. */

async function send(store: StandInStore, verb: string, path: string, body?: object, wanted = {}) {
  const address = `${store.url}/wp-json/wc/v3${path}`;
  const { query } = authorize('oauth', store, { verb, address, query: wanted, time: Date.now() });
  const response = await fetch(`${address}?${new URLSearchParams(query)}`, {
    method: verb,
    body: JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

test('a note is private unless it is for the customer, and posting twice makes two notes and two emails', async () => {
  const store = await openStandIn({ orders: oldOrders(1) });
  const note = 'BPC010K7M2 & GHK050A1. <a href="https://verify.example.com/o/ABC">Certificates</a>\n?a=1&b=2';
  const stored =
    'BPC010K7M2 &amp; GHK050A1. <a href="https://verify.example.com/o/ABC">Certificates</a>\n?a=1&amp;b=2';
  expect(await send(store, 'POST', '/orders/1/notes', { note: 'Packed' })).toMatchObject({
    status: 201,
    body: { id: 1, author: 'WooCommerce', note: 'Packed', customer_note: false },
  });
  expect(store.writes.emails).toEqual([]);
  for (const id of [2, 3])
    expect((await send(store, 'POST', '/orders/1/notes', { note, customer_note: true })).body).toMatchObject({
      id,
      note: stored,
    });
  expect(store.writes.emails).toHaveLength(2);

  expect((await send(store, 'GET', '/orders/1/notes', undefined, { type: 'customer' })).body).toMatchObject([
    { id: 3 },
    { id: 2 },
  ]);
  expect((await send(store, 'GET', '/orders/1/notes')).body).toHaveLength(3);
  expect((await send(store, 'PUT', '/orders/1/notes/2', { note: 'x' })).body).toMatchObject({
    code: 'rest_no_route',
  });
  expect(store.orders.get(1)?.date_modified_gmt).toBe('2026-01-05T10:00:00');
});

test.each(['processing', 'cancelled', 'refunded', 'pending', 'trash'])(
  'nothing guards the change from %s to completed, which emails the customer once',
  async (status) => {
    const store = await openStandIn({ orders: oldOrders(1, { status }) });
    const complete = () => send(store, 'PUT', '/orders/1', { status: 'completed' });
    for (const reply of [await complete(), await complete()])
      expect(reply).toMatchObject({
        status: 200,
        body: { status: 'completed', date_paid_gmt: expect.any(String) },
      });
    expect(store.writes.emails).toEqual([{ orderId: 1, kind: 'completed' }]);
    expect(store.orders.get(1)?.date_modified_gmt).not.toBe('2026-01-05T10:00:00');
  },
);

test("a read key's write is a 401 with the code of a wrong secret, and an empty batch tests a key", async () => {
  const store = await openStandIn({ orders: oldOrders(1) });
  expect(await send(store, 'POST', '/products/batch', {})).toEqual({ status: 200, body: [] });
  store.isKeyReadOnly = true;
  for (const [verb, path] of [
    ['POST', '/products/batch'],
    ['POST', '/orders/1/notes'],
    ['PUT', '/orders/1'],
  ] as const) {
    expect(await send(store, verb, path, { note: 'x', status: 'completed' })).toEqual({
      status: 401,
      body: {
        code: 'woocommerce_rest_authentication_error',
        message: 'The API key provided does not have write permissions.',
        data: { status: 401 },
      },
    });
  }
  expect((await send(store, 'GET', '/orders/1')).body).toMatchObject({ status: 'processing' });
});
