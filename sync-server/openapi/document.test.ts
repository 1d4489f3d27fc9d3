import type Router from '@koa/router';
import { expect, test } from 'vitest';
import { publicSite } from '#pwa/public-site/site.tsx';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { formOf, PASSWORD } from '#tests/support/api-client.ts';
import { readApiDocument } from '#tests/support/api-document.ts';
import { aPdf, aPng, sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { connectionOf, oldOrders, startShopBesideStore } from '#tests/support/store-shop.ts';
import { createApp } from '../app.ts';
import { readConfig } from '../config.ts';
import { allRoutes } from '../routes.ts';
import { StorePoller } from '../woocommerce/polling/poller.ts';

const withoutNames = (route: string) => route.replace(/\{\w+\}|[:*]\w+/g, '{}');

/** All that is no part of the API: customer pages, downloads, and a browser's question before it calls the API. */
const UNDOCUMENTED = [
  'GET /coa-lookup,/o',
  'GET /coas',
  'GET /coas/*slug',
  'GET /files/:hash',
  'GET /files/:hash/display',
  'GET /o/*token',
  'GET /verification,/verify-batch,/verify,/v',
  'GET /verify/*code,/v/*code',
  'OPTIONS /api/batches/code/*rest,/api/verification/*rest',
];

/** The routes as they are declared, and as the app's routers hold them. */
async function shopAndRoutes() {
  const { api, server } = await startShop();
  const parts = { services: server.services, config: readConfig({}), publicSite, appDirectory: '.' };
  const poller = new StorePoller(parts.services, parts.config);
  const served = createApp(parts, poller)
    .middleware.flatMap((middleware) => (middleware as { router?: Router }).router?.stack ?? [])
    .flatMap(({ methods, path }) => methods.map((method) => `${method} ${String(path)}`))
    .filter((route) => !route.startsWith('HEAD '));
  return { api, served, declared: allRoutes(parts, poller) };
}

test('the document has every route of the API, and no other', async () => {
  const { api, served, declared } = await shopAndRoutes();
  const ofApi = served.filter((route) => /^(GET|POST|PUT|PATCH|DELETE) \/(api\/|healthz)/.test(route));

  const { operations } = await readApiDocument(api);
  expect([...operations.keys()].map(withoutNames).sort()).toEqual(ofApi.map(withoutNames).sort());
  expect(new Set([...operations.values()].map(({ operationId }) => operationId)).size).toBe(operations.size);
  const undocumented = declared.filter(({ operation }) => !operation);
  expect(undocumented.map(({ method, path }) => `${method} ${String(path)}`).sort()).toEqual(UNDOCUMENTED);
});

test('every route that is served states who may call it', async () => {
  const { served, declared } = await shopAndRoutes();
  const stated = declared
    .filter(({ access }) => ['public', 'any-site', 'staff', 'owner', 'disabled'].includes(access))
    .flatMap(({ method, path }) => [path].flat().map((each) => `${method} ${each}`));
  expect(served.sort()).toEqual(stated.sort());
});

test('exactly the operations that are marked public work without a session', async () => {
  const { api, visitor } = await startShop();
  const { operations, attempt } = await readApiDocument(api);
  for (const [route, { security }] of operations) {
    const { body } = await attempt(route, { client: visitor });
    expect(body?.code !== 'signed_out', route).toBe(security?.length === 0);
  }
});

test('an empty request, or one for an unknown record, gets a documented answer', async () => {
  const { api } = await startShop();
  const { operations, attempt } = await readApiDocument(api);
  for (const route of operations.keys()) {
    if (route === 'DELETE /api/session') continue;
    expect((await attempt(route)).body?.message, route).not.toBe('There is no such route');
  }
});

test('real replies about the catalogue, orders and stock are as documented', async () => {
  const { api } = await startShop({ tablets: 1, env: { PUBLIC_URL: 'https://shop.example' } });
  const { call, attempt } = await readApiDocument(api);

  const peptide = await call('POST /api/peptides', { body: { name: 'BPC-157', dose: 10, prefix: 'BPC010' } });
  await call('PUT /api/peptides/{id}', {
    at: peptide.id,
    body: formOf({ image: await aPng({ width: 8, height: 8 }) }),
  });
  const made = {
    peptideId: peptide.id,
    sellerName: 'Northfield',
    price: '18.75',
    quantity: 9,
    manufactureDate: '2026-01-15',
    expiryDate: '2028-03-01',
  };
  const { id: at, batchCode } = await call('POST /api/batches', { body: made });
  await call('PUT /api/batches/{id}', {
    at,
    body: formOf({ coa: await aPdf(), purityResult: '99%', purityPass: true, labResultsDate: '2026-02-01' }),
  });

  const item = await call('POST /api/inventory', { body: { peptideId: peptide.id, batchNumber: batchCode } });
  await call('PUT /api/inventory/{id}', { at: item.id, body: { stockLevel: 9, unitCost: '2.50' } });
  await call('POST /api/inventory/{id}/add-stock', { at: item.id, body: { quantity: 2, reason: 'restock' } });
  await call('POST /api/inventory/{id}/remove-stock', {
    at: item.id,
    body: { quantity: 1, reason: 'damage' },
  });
  await call('GET /api/inventory/{id}/movements', { at: item.id });

  await call('POST /api/coa-tracking', { body: { orderNumber: '1002' } });
  const record = await call('POST /api/coa-tracking', {
    body: { orderNumber: '1001', batchCode, quantity: 2 },
  });
  await call('PUT /api/coa-tracking/{id}', { at: record.id, body: { customerEmail: 'sample@example.com' } });
  await call('POST /api/batches/{id}/recall', {
    at,
    body: { reason: 'Retest failed', publicNotice: 'Do not use.' },
  });

  await call('PUT /api/batches/{id}/recall', { at, body: { publicNotice: 'Please do not use.' } });

  for (const list of ['peptides', 'batches', 'coa-tracking', 'inventory'])
    expect(await call(`GET /api/${list}?per_page=5`)).not.toEqual([]);
  for (const about of ['trace', 'history', 'recall/reach'])
    await call(`GET /api/batches/{id}/${about}`, { at });
  for (const path of ['batches/code', 'verification/batch'])
    await call(`GET /api/${path}/{code}`, { at: batchCode });
  await call('GET /api/verification/order/{number}?email=sample@example.com', { at: '1001' });
  await call('POST /api/batches/{id}/qr', { at });

  for (const [route, options] of [
    ['PUT /api/coa-tracking/{id}', { at: record.id, body: { quantity: 500 } }],
    ['POST /api/inventory/{id}/remove-stock', { at: item.id, body: { quantity: 500, reason: 'sale' } }],
    ['POST /api/batches', { body: { ...made, customBatchCode: batchCode } }],
    ['DELETE /api/batches/{id}', { at }],
    ['DELETE /api/peptides/{id}', { at: peptide.id }],
  ] as const)
    expect((await attempt(route, options)).status, route).toBe(409);

  await call('DELETE /api/batches/{id}/recall', { at });
  await call('DELETE /api/coa-tracking/{id}', { at: record.id });
  await call('DELETE /api/inventory/{id}', { at: item.id });
});

test('real replies about sessions, sync and files are as documented', async () => {
  const { api, server } = await startShop();
  const { call } = await readApiDocument(api);
  await server.given.batch();
  const [device, pdf] = [{ id: newId(), name: 'Label printer' }, await aPdf()];

  await call('POST /api/session', { body: { password: PASSWORD, device } });
  await call('POST /api/devices/{id}/revoke', { at: device.id });
  await call('GET /api/devices');
  await call('PUT /api/files/{hash}', { at: sha256(pdf), body: pdf });
  const { cursor, checkpoint } = await call('POST /api/sync/pull', {
    body: { schema: SCHEMA_VERSION, cursor: null },
  });
  await call('POST /api/sync/push', {
    body: { schema: SCHEMA_VERSION, cursor, commands: [{ id: newId() }] },
  });
  await call('POST /api/sync/log', { body: { schema: SCHEMA_VERSION, checkpoint, isAll: true } });
  await call('GET /api/recovery');
  await call('POST /api/recovery/confirm');
  await call('DELETE /api/session');
});

test('real replies about the store and spreadsheets are as documented', async () => {
  const { api, server, store, settled } = await startShopBesideStore({
    orders: oldOrders(1, { status: 'completed' }),
  });
  const { call, attempt } = await readApiDocument(api);
  const { batchCode } = await server.given.batch();

  await call('POST /api/woocommerce/connection/test', { body: connectionOf(store) });
  await call('PUT /api/woocommerce/connection', { body: connectionOf(store) });
  await call('PUT /api/woocommerce/webhook-secret', { body: { webhookSecret: 'a long enough secret' } });
  await call('POST /api/woocommerce/import-completed-orders');
  await call('PUT /api/settings', { body: { ...(await call('GET /api/settings')), storeNotes: true } });
  const [{ id, line_items: lines }] = await call('GET /api/woocommerce/orders');
  await call('POST /api/orders/line-items/assign-batch', {
    body: { wooCommerceOrderId: id, lineItemId: lines[0].id, batchCode },
  });
  expect(await call('GET /api/orders/{orderId}/line-items/batches', { at: id })).toHaveLength(1);
  await call('POST /api/woocommerce/sync-batch-assignments');
  await settled();

  const fileOf = (text: string) => ({ at: 'peptides', body: formOf({ file: Buffer.from(text) }) });
  await call('GET /api/export/{kind}.csv', { at: 'peptides' });
  await call('POST /api/import/{kind}', fileOf('name,dose,prefix\nTB-500,5,TB5005'));
  const refusal = await attempt('POST /api/import/{kind}', fileOf('name,dose,prefix\nTB-500,lots,TB5005'));
  expect(refusal.body.problems).toHaveLength(1);
});
