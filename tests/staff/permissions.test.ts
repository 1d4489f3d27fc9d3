import { expect, test } from 'vitest';
import { publicSite } from '#pwa/public-site/site.tsx';
import { editOf } from '#shared-types/commands/edit.ts';
import { COMMANDS, LOGGED_COMMANDS } from '#shared-types/commands/registry.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import { linkTo } from '#shared-types/product-matching/link-product.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { readConfig } from '#sync-server/config.ts';
import { allRoutes } from '#sync-server/routes.ts';
import { StorePoller } from '#sync-server/woocommerce/polling/poller.ts';
import { formOf, PASSWORD, signedInClient, type ApiClient } from '#tests/support/api-client.ts';
import { anOrder, aRecall, TODAY } from '#tests/support/inputs.ts';
import { aPdf, aPng } from '#tests/support/samples.ts';
import { ADA, startStaffedShop } from './staffed-shop.ts';

const words = (text: string) => text.trim().split(/\s*[;\n]\s*/);

/** A new route or command fails here until it is placed in one of these lists. */
const ROUTES = {
  anyone: words(`
    GET /verification; GET /verify/*code; GET /coa-lookup; GET /o/*token; GET /coas; GET /coas/*slug
    GET /files/:hash; GET /files/:hash/display; GET /healthz; OPTIONS /api/batches/code/*rest
    GET /api/batches/code/*code; GET /api/verification/batch/*code; GET /api/verification/order/*number
    GET /api/verification/products; POST /api/woocommerce/webhook
    GET /api/session; POST /api/session; DELETE /api/session; POST /api/sync/log`),
  disabled: ['POST /api/sync/hand-in'],
  packer: words(`
    GET /api/peptides; GET /api/batches; GET /api/inventory; GET /api/inventory/:id/movements
    PUT /api/inventory/:id; POST /api/inventory/:id/add-stock; POST /api/inventory/:id/remove-stock
    POST /api/coa-tracking; GET /api/orders/:orderId/line-items/batches; POST /api/orders/line-items/assign-batch
    GET /api/woocommerce/status; POST /api/woocommerce/refresh
    POST /api/sync/push; POST /api/sync/pull; PUT /api/files/:hash; GET /api/openapi.json`),
  owner: words(`
    POST /api/peptides; PUT /api/peptides/:id; DELETE /api/peptides/:id
    POST /api/batches; PUT /api/batches/:id; DELETE /api/batches/:id; POST /api/batches/:id/qr; GET /api/stats
    GET /api/batches/:id/reports; POST /api/batches/:id/reports; DELETE /api/batches/:id/reports/:reportId
    GET /api/batches/:id/trace; GET /api/batches/:id/history; GET /api/batches/:id/recall/reach
    POST /api/batches/:id/recall; PUT /api/batches/:id/recall; DELETE /api/batches/:id/recall
    GET /api/coa-tracking; PUT /api/coa-tracking/:id; DELETE /api/coa-tracking/:id
    POST /api/inventory; DELETE /api/inventory/:id
    GET /api/woocommerce/orders; POST /api/woocommerce/import-completed-orders
    POST /api/woocommerce/sync-batch-assignments; POST /api/woocommerce/import-products
    GET /api/woocommerce/connection; PUT /api/woocommerce/connection; DELETE /api/woocommerce/connection
    POST /api/woocommerce/connection/test; PUT /api/woocommerce/webhook-secret
    GET /api/settings; PUT /api/settings; POST /api/import/:kind; GET /api/export/:kind.csv
    GET /api/backup; GET /api/backups; GET /api/backups/:name; GET /api/recovery; POST /api/recovery/confirm
    GET /api/devices; POST /api/devices/:id/revoke; GET /api/password; PUT /api/password
    GET /api/staff; POST /api/staff; PUT /api/staff/:id`),
};

const OWNERS_COMMANDS = words(`
  peptides.create; peptides.edit; peptides.delete; peptides.restore
  batches.create; batches.edit; batches.delete; batches.restore; batches.recode; batches.confirmRelabelling
  batches.sendSamples; labReports.add; labReports.edit; labReports.withdraw; labReports.restore
  recalls.edit; recalls.withdraw; recalls.markContacted; inventory.create; inventory.delete; inventory.restore
  orders.delete; orders.restore; settings.edit; settings.adoptTimeZone`);

async function send(client: ApiClient, name: string, input: unknown, more = {}) {
  const commands = [{ id: newId(), name, at: `${TODAY}T12:00:00.000Z`, input, ...more }];
  const { body } = await client.post('/api/sync/push', { schema: SCHEMA_VERSION, cursor: null, commands });
  return body.results[0].reason ?? body.results[0].outcome;
}

test('every route has a stated rule, and keeps to it for a packer', async () => {
  const { server, visitor } = await startStaffedShop();
  const parts = { services: server.services, config: readConfig({}), publicSite, appDirectory: '.' };
  const found: Record<string, string[]> = { anyone: [], disabled: [], packer: [], owner: [] };
  for (const { method, path } of allRoutes(parts, new StorePoller(parts.services, parts.config))) {
    const pattern = [path].flat()[0]!;
    const address = pattern.replace(/[:*]\w+/g, 'unknown');
    const packer = await signedInClient(server.url, PASSWORD, ADA);
    const [asVisitor, asPacker] = [await visitor.send(method, address), await packer.send(method, address)];
    const needsSession = asVisitor.body?.code === 'signed_out';
    const forPacker =
      { forbidden: 'owner', signed_out: 'disabled' }[asPacker.body?.code as string] ?? 'packer';
    const rule = needsSession ? forPacker : 'anyone';
    if (rule === 'owner') expect(asPacker.status, pattern).toBe(403);
    found[rule]!.push(`${method} ${pattern}`);
  }
  for (const [rule, routes] of Object.entries(ROUTES))
    expect(found[rule]!.sort(), rule).toEqual(routes.toSorted());
});

test('every command has a stated rule, and keeps to it for a packer', async () => {
  const { server, x, item, orderId, adas } = await startStaffedShop();
  const [packer, order] = [
    await signedInClient(server.url, PASSWORD, ADA),
    (await server.get('orders', orderId))!,
  ];
  const [recall, batchId, id] = [aRecall(x.batch), x.batch.id, item.id];
  await server.run(recallBatch, recall);
  await server.run(recordOrder, anOrder([{ id: batchId, take: 11 }]), { force: true });
  const itemOf = async (wanted: string) => ({
    id: (await server.rows('attentionItems')).find(({ kind }) => kind === wanted)!.id,
  });
  const packing = { packedOn: TODAY, packings: [{ batchId, lineId: 1, quantity: 2 }] };
  /** For each command that a packer has: an input that they may give, then any that they may not. */
  const PACKERS_COMMANDS: Record<string, unknown[]> = {
    'attention.settle': [await itemOf('oversold'), await itemOf('unfit-batch')],
    'orders.record': [anOrder([x.batch]), anOrder([x.batch], { isHistoric: true })],
    'orders.pack': [{ id: orderId, ...packing }],
    'orders.returnVials': [{ id: orderId, outcome: 'restocked', returns: [{ batchId, vials: 1 }] }],
    'orders.linkProduct': [linkTo('id:7', 'A gift card', [])],
    'orders.edit': [
      { ...editOf(order, { staffNote: 'Fragile' }), packing },
      editOf(order, { customerEmail: 'other@example.com' }),
      editOf(order, { orderNumber: '1002' }),
      { ...editOf(order, {}), packing: { ...packing, isHistoric: true } },
    ],
    'inventory.addStock': [{ id, quantity: 1, reason: 'restock' }],
    'inventory.removeStock': [{ id, quantity: 1, reason: 'damage' }],
    'inventory.edit': [
      { ...editOf(item, { location: 'Shelf 2' }), count: countOf(item, 9) },
      editOf(item, { unitCostCents: 1 }),
      editOf(item, { batchNumber: 'Y' }),
    ],
    'recalls.create': [recall, aRecall(x.batch)],
  };
  expect([...OWNERS_COMMANDS, ...Object.keys(PACKERS_COMMANDS)].sort()).toEqual([...COMMANDS.keys()].sort());

  const forbidden = OWNERS_COMMANDS.map((name): [string, unknown] => [name, { id: batchId }]);
  await adas.syncFully();
  for (const [name, [, ...others]] of Object.entries(PACKERS_COMMANDS))
    for (const input of others) forbidden.push([name, input]);
  for (const [name, input] of forbidden) {
    expect(await send(packer, name, input), name).toBe('Only an owner can do that');
    await expect(adas.run(COMMANDS.get(name)!, input), name).rejects.toThrow('Only an owner can do that');
  }
  const held = (await server.rows('attentionItems')).filter(({ kind }) => kind === 'held');
  expect(held.map(({ refusedCommand }) => JSON.parse(refusedCommand!).name as string).sort()).toEqual(
    forbidden.map(([name]) => name).sort(),
  );
  for (const [name, [input]] of Object.entries(PACKERS_COMMANDS))
    expect(await send(packer, name, input), name).toBe('applied');
  for (const name of [...LOGGED_COMMANDS.keys()].filter((each) => !COMMANDS.has(each)))
    expect(await send(packer, name, {}), name).toBe('This server does not know that kind of change');
});

test("a packer gains nothing by naming an owner as a command's author, or by calling it accepted", async () => {
  const { server, x, ben, item, bens, moves } = await startStaffedShop();
  const packer = await signedInClient(server.url, PASSWORD, ADA);
  await bens.run(recallBatch, aRecall(x.batch));
  const { author } = (await bens.db.outbox.toArray())[0]!.envelope;
  const restock = { id: item.id, quantity: 1, reason: 'restock' };
  for (const claim of [
    author,
    { ...ben, role: 'owner', signature: '' },
    { id: 'admin', name: 'Admin User', role: 'owner', signature: author!.signature },
  ]) {
    expect(await send(packer, 'batches.delete', { id: x.batch.id }, { author: claim })).toBe(
      'Only an owner can do that',
    );
    expect(await send(packer, 'inventory.addStock', restock, { author: claim })).toBe('applied');
  }
  expect(await send(packer, 'inventory.addStock', restock, { accepts: newId() })).toBe(
    'Only an owner can do that',
  );
  expect(await moves()).toEqual(Array(3).fill('1 by Sent by Ada Sample, API'));
});

test("a packer's REST calls are held to the commands' rules, and a right guess at a cost looks like a wrong one", async () => {
  const { server, item } = await startStaffedShop();
  const packer = await signedInClient(server.url, PASSWORD, ADA);
  const path = `/api/inventory/${item.id}`;
  for (const body of [
    { unitCost: '18.75' },
    { unitCost: '18.76' },
    { supplier: item.supplier },
    { minStockLevel: 1 },
  ])
    expect((await packer.put(path, body)).status, JSON.stringify(body)).toBe(403);
  expect((await packer.put(path, { stockLevel: 9, location: 'Shelf 2' })).body).toMatchObject({
    stockLevel: 9,
    location: 'Shelf 2',
    unitCost: null,
  });
  expect(await server.get('inventoryItems', item.id)).toMatchObject({
    unitCostCents: 1875,
    supplier: item.supplier,
  });
  expect((await packer.post('/api/woocommerce/refresh', { everything: true })).status).toBe(403);
});

test("a packer gets public files and products' pictures, and no certificate that was replaced", async () => {
  const { server, api, x } = await startStaffedShop();
  const packer = await signedInClient(server.url, PASSWORD, ADA);
  const { imageUrl } = await server.given.peptide({ name: 'Semax', image: await aPng() });
  const attach = async (coa: Uint8Array) =>
    (await api.put(`/api/batches/${x.batch.id}`, formOf({ coa }))).body.coaUrl;
  const replaced = await attach(await aPdf());
  const [report] = (await api.get(`/api/batches/${x.batch.id}/reports`)).body;
  await api.delete(`/api/batches/${x.batch.id}/reports/${report.id}`);
  const current = await attach(Buffer.from('%PDF-1.4 another'));
  const statuses = await Promise.all(
    [imageUrl, current, replaced].map(async (path) => (await packer.get(path)).status),
  );
  expect(statuses).toEqual([200, 200, 403]);
  expect((await api.get(replaced)).status).toBe(200);
});
