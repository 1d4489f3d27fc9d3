import { expect, test } from 'vitest';
import { oldOrders, openStandIn, recordedReply } from '#tests/support/store-shop.ts';
import { htmlReply, jsonReply, type Reply } from '../stand-in/replies.ts';
import { startStandInStore, type StandInStore } from '../stand-in/stand-in-store.ts';
import { oauthSignature } from './authorize.ts';
import { StoreClient } from './store-client.ts';

const clientOf = (store: StandInStore, timeoutMs = 100_000) =>
  new StoreClient(store, new AbortController().signal, { timeoutMs, pausesMs: [] });

async function listWhenStoreSays(reply: Reply) {
  const store = await openStandIn();
  store.faults.intercept = () => reply;
  return clientOf(store).list({});
}

test('OAuth gives the signature that a real store accepted', () => {
  const query = {
    per_page: '1',
    status: 'processing,completed',
    modified_after: '2026-12-01T00:00:00',
    _fields: 'id',
    oauth_consumer_key: `ck_${'1'.repeat(40)}`,
    oauth_nonce: '212a102bdc81e90a22a64a31d539ecc5',
    oauth_signature_method: 'HMAC-SHA256',
    oauth_timestamp: '1798177443',
  };
  expect(
    oauthSignature('GET', 'http://127.0.0.1:4200/wp-json/wc/v3/orders', query, `cs_${'1'.repeat(40)}`),
  ).toBe('+9SVqbrB5fcml3ocFvp/AyiJf0gijvXkFZD1MdM9noc=');
});

test('OAuth signs the method of a write as a real store accepted', () => {
  const query = {
    _fields: 'id,stock_quantity',
    oauth_consumer_key: `ck_${'1'.repeat(40)}`,
    oauth_nonce: '59ca8ebf99ad4fc1b8bc7ec9de558a70',
    oauth_signature_method: 'HMAC-SHA256',
    oauth_timestamp: '1798219199',
  };
  expect(
    oauthSignature('PUT', 'http://127.0.0.1:4342/wp-json/wc/v3/products/11', query, `cs_${'1'.repeat(40)}`),
  ).toBe('JaQtI9o1/mqTuWmZEmNN6Wcloy8rCF1wHwk6rR9mRKI=');
});

test('a write is never sent twice, though a read that fails in the same way is', async () => {
  const store = await openStandIn({ orders: oldOrders(1) });
  const client = new StoreClient(store, new AbortController().signal, { timeoutMs: 100_000, pausesMs: [0] });
  store.faults.losesReply = () => true;
  for (const call of [
    () => client.notes(1),
    () => client.addNote(1, { text: 'Packed', isForCustomer: true }),
    () => client.setStatus(1, 'completed'),
  ])
    await expect(call()).rejects.toThrow('connection to the store failed');
  expect(store.requests.map(({ method }) => method)).toEqual(['GET', 'GET', 'POST', 'PUT']);
});

test("OAuth adopts the store's clock when that is 16 minutes off", async () => {
  const store = await openStandIn({ orders: oldOrders(2), clock: () => new Date(Date.now() + 16 * 60_000) });
  expect((await clientOf(store).list({})).total).toBe(2);
});

test.each(['bom', 'bom_unbuffered', 'stray_echo', 'php_warning_accept_any'])(
  'the recorded reply "%s" is read',
  async (name) => {
    expect((await listWhenStoreSays(recordedReply(name))).rows).toEqual([{ id: 273 }]);
  },
);

test.each(['[notice] {cache} ', '{"debug":[]}\n'])(
  'stray text %j around the JSON is passed over',
  async (text) => {
    const body = `${text}[{"id":1,"refunds":[]}]\n<!-- served in 0.2s -->`;
    expect((await listWhenStoreSays({ ...jsonReply([]), body })).rows).toEqual([{ id: 1, refunds: [] }]);
  },
);

test.each([
  ['none', 'does not know this consumer key'],
  ['https_basic_wrong_secret', 'Consumer secret is invalid'],
  ['bom_unbuffered_bad_secret', 'Consumer secret is invalid'],
  ['write_key_on_read', 'does not have read permissions'],
  ['key_of_customer_user', 'may not see orders'],
  ['no_route', 'WooCommerce is not active'],
  ['plain_wp_json_no_rewrite', 'Permalinks'],
  ['maintenance_accept_json', 'maintenance'],
])('the recorded reply "%s" is explained', async (name, words) => {
  await expect(listWhenStoreSays(recordedReply(name))).rejects.toThrow(words);
});

test.each<[string, Reply]>([
  ['a web page', htmlReply(200)],
  ['a reply cut short at an empty list', { ...jsonReply([]), body: '[{"id":1,"refunds":[]' }],
  ['an empty body', { ...jsonReply([]), body: '' }],
  ['an object', jsonReply({ orders: [] })],
  ['a list with status 202', jsonReply([], {}, 202)],
])('%s is never taken for "no orders"', async (_, reply) => {
  await expect(listWhenStoreSays(reply)).rejects.toMatchObject({ status: 502 });
});

test('the redirect of plain permalinks is explained', async () => {
  const redirect = { status: 301, headers: { Location: '/wp-json/wc/v3/orders/?per_page=1' }, body: '' };
  await expect(listWhenStoreSays(redirect)).rejects.toThrow('Permalinks');
});

test('a store that hangs, or is down, is named as such', async () => {
  const hanging = await openStandIn();
  hanging.faults.intercept = () => new Promise(() => {});
  await expect(clientOf(hanging, 1).list({})).rejects.toThrow('took too long');
  const down = await startStandInStore();
  await down.close();
  await expect(clientOf(down).list({})).rejects.toThrow('connection was refused');
});
