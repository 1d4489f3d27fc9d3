import { expect, onTestFinished, test } from 'vitest';
import { signedInClient } from '#tests/support/api-client.ts';
import { newCertificate } from '#tests/support/certificate.ts';
import { newLocation } from '#tests/support/database.ts';
import { startServerProcess } from '#tests/support/server-process.ts';
import { startShop } from '#tests/support/shop.ts';
import {
  connectionOf,
  environmentOf,
  oldOrders,
  openStandIn,
  startConnectedShop,
} from '#tests/support/store-shop.ts';
import { errorReply } from '../stand-in/replies.ts';

const CONNECTION = '/api/woocommerce/connection';
const TEST = `${CONNECTION}/test`;

test('over HTTPS: Basic, then query keys if the header is dropped, then OAuth if a proxy hides TLS', async () => {
  const { path, tls } = await newCertificate();
  const store = await openStandIn({ orders: oldOrders(3), tls });
  const { dataDir, databaseUrl, remove } = await newLocation();
  // Only a new process can be told to trust a certificate.
  const server = await startServerProcess({
    DATA_DIR: dataDir,
    DATABASE_URL: databaseUrl,
    NODE_EXTRA_CA_CERTS: path,
  });
  onTestFinished(() => server.stop().then(remove));
  const api = await signedInClient(server.url);
  async function attempt(changes = {}) {
    store.requests.length = 0;
    const { body } = await api.post(TEST, { ...connectionOf(store), ...changes });
    const methods = store.requests.map(({ url, authorization }) =>
      authorization ? 'basic' : url.searchParams.has('consumer_secret') ? 'query' : 'oauth',
    );
    return [body.orderCount ?? body.message, methods.join(' ')];
  }

  expect(await attempt()).toEqual([3, 'basic']);
  expect(await attempt({ secret: 'cs_wrong' })).toEqual([
    expect.stringContaining('Consumer secret is invalid'),
    'basic',
  ]);
  expect((await attempt({ key: 'ck_unknown' }))[0]).toContain('Consumer key is invalid');
  store.faults.hidesTls = true;
  expect(await attempt()).toEqual([3, 'basic query oauth oauth']);
  store.faults = { dropsAuthorization: true };
  expect(await attempt()).toEqual([3, 'basic query']);

  await api.put(CONNECTION, connectionOf(store));
  expect((await api.get('/api/woocommerce/orders')).body).toHaveLength(3);
  for (const faults of [{}, { hidesTls: true }, { dropsAuthorization: true }]) {
    store.faults = faults;
    store.isKeyReadOnly = true;
    expect((await api.put('/api/settings', { storeNotes: true })).body.code).toBe('read_only_key');
    store.isKeyReadOnly = false;
    expect((await api.put('/api/settings', { storeNotes: true })).status).toBe(200);
    await api.put('/api/settings', { storeNotes: false });
  }
  store.faults.intercept = (url) =>
    url.searchParams.has('consumer_secret')
      ? errorReply(401, 'woocommerce_rest_authentication_error', `Refused ${url.href}`)
      : undefined;
  const refused = await api.post('/api/woocommerce/refresh');
  expect(refused.body.message).toContain('Refused https:');
  expect(refused.text + server.output()).not.toContain(store.secret.slice(0, 12));
});

test('a certificate that is not trusted is named, and gets no key', async () => {
  const store = await openStandIn({ tls: (await newCertificate()).tls });
  const { api } = await startShop();
  expect((await api.post(TEST, connectionOf(store))).body.message).toContain('certificate is not trusted');
  expect(store.requests).toEqual([]);
});

test('no secret reaches a reply, the log or a tablet, and none travels over plain HTTP', async () => {
  const { api, server, store, addTablet, refresh } = await startConnectedShop({ orders: oldOrders(1) });
  const replies = [await api.put('/api/woocommerce/webhook-secret', { webhookSecret: store.webhookSecret })];
  store.faults.intercept = () =>
    errorReply(401, 'woocommerce_rest_authentication_error', `${store.key} ${store.secret}`);
  replies.push(
    await refresh(),
    await api.post(TEST),
    await api.get(CONNECTION),
    await api.get('/api/woocommerce/status'),
  );
  const tablet = await addTablet();
  const told = JSON.stringify([
    replies,
    server.logLines,
    await tablet.rows('settings'),
    await tablet.rows('orders'),
  ]);

  expect(told).toContain('refused the key');
  for (const secret of [store.key, store.secret, store.webhookSecret]) expect(told).not.toContain(secret);
  expect(
    store.requests.filter(({ url, authorization }) => authorization || url.href.includes(store.secret)),
  ).toEqual([]);
});

test('a saved secret serves its own address, and is never sent to another', async () => {
  const { api, store } = await startConnectedShop({ orders: oldOrders(2) });
  const other = await openStandIn();
  expect((await api.post(TEST, { url: `${store.url}/wp-admin/admin.php?page=wc` })).body).toEqual({
    orderCount: 2,
  });
  for (const reply of [
    await api.post(TEST, { url: other.url, key: 'ck_1' }),
    await api.put(CONNECTION, { url: other.url, key: 'ck_1' }),
  ])
    expect(reply).toMatchObject({ status: 400, body: { field: 'secret' } });

  store.faults.intercept = (url) => ({
    status: 301,
    headers: { Location: other.url + url.pathname + url.search },
    body: '',
  });
  expect((await api.post(TEST)).body.message).toBe(
    `The store redirects to ${other.url}. If that is your store, use it as the address.`,
  );
  expect(other.requests).toEqual([]);
});

test('the environment wins over Settings', async () => {
  const [store, other] = [await openStandIn(), await openStandIn()];
  const { api } = await startShop({ env: environmentOf(store) });
  expect((await api.get(CONNECTION)).body).toEqual({
    url: store.url,
    source: 'environment',
    webhookSecretSource: 'environment',
  });
  expect((await api.put(CONNECTION, connectionOf(other))).status).toBe(409);
  expect((await api.delete(CONNECTION)).status).toBe(409);
  expect(
    (await api.put('/api/woocommerce/webhook-secret', { webhookSecret: other.webhookSecret })).status,
  ).toBe(409);
});

test('removing the connection forgets the secrets and keeps the orders', async () => {
  const { api, server, store, settled, storeOrders } = await startConnectedShop({ orders: oldOrders(2) });
  expect((await api.delete(CONNECTION)).body).toMatchObject({ url: '', source: 'none' });
  expect(await settled()).toMatchObject({ isConnected: false, lastSuccessAt: null });
  expect(JSON.stringify(await server.services.db('serverValues'))).not.toContain(store.secret);
  expect(await storeOrders()).toHaveLength(2);
});

test('bad input is refused by field, and a visitor is refused altogether', async () => {
  const { api, visitor } = await startShop();
  const good = connectionOf(await openStandIn());
  for (const [field, value] of [
    ['url', ''],
    ['url', 'ftp://127.0.0.1'],
    ['url', 'not an address'],
    ['key', 7],
    ['key', ''],
    ['secret', 'cs_\0'],
  ] as const)
    expect(await api.put(CONNECTION, { ...good, [field]: value })).toMatchObject({
      status: 400,
      body: { field },
    });
  expect((await api.put(CONNECTION, '[]')).status).toBe(400);
  expect((await visitor.post(TEST, good)).status).toBe(401);
});
