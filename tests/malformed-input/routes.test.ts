import Router from '@koa/router';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { formOf, signedInClient } from '#tests/support/api-client.ts';
import { aPdf } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { oddText, oddValue } from './values.ts';

const OPEN_ROUTES = [
  /^GET \/(healthz|files\/|api\/batches\/code\/|api\/verification\/|(v|verify|o|coas)(\/|$)|verification$|verify-batch$|coa-lookup$)/,
  /^OPTIONS \/api\/(batches\/code|verification)\//,
  /^(GET|POST|DELETE) \/api\/session$/,
  /^POST \/api\/(woocommerce\/webhook|sync\/log)$/,
];

/** A shop, and every route that its server registered, so that a new route is tested without being listed. */
async function shopAndRoutes() {
  const register = vi.spyOn(Router.prototype, 'register');
  const shop = await startShop();
  const routes = register.mock.calls.flatMap(([paths, methods]) =>
    [paths]
      .flat()
      .flatMap((path) => methods.map((method) => ({ method: method.toUpperCase(), path: String(path) }))),
  );
  register.mockRestore();
  return {
    ...shop,
    routes: [...new Map(routes.map((route) => [`${route.method} ${route.path}`, route])).values()],
  };
}

test('only the public routes, health, sign-in, the webhook and the return of a log work without a session, in any letter case', async () => {
  const { visitor, routes } = await shopAndRoutes();
  const guarded = routes.filter(
    ({ method, path }) => !OPEN_ROUTES.some((open) => open.test(`${method} ${path}`)),
  );
  expect(guarded.length).toBeGreaterThan(20);
  for (const { method, path } of guarded) {
    for (const address of [path, path.toUpperCase()]) {
      expect(
        (await visitor.send(method, address.replace(/[:*]\w+/g, '1'))).status,
        `${method} ${address}`,
      ).toBe(401);
    }
  }
});

test('no malformed request gets a 500 from any route, and none that is refused saves anything', async () => {
  const { server, routes } = await shopAndRoutes();
  const { db } = server.services;
  const batch = await server.given.batch({ addToInventory: true });
  const record = await server.given.order({ batchCode: batch.batchCode });
  const [item] = await server.rows('inventoryItems');
  const coa = await aPdf();
  /* Sound for most routes at once, since each ignores the fields of the others. It names no store address. */
  const sound = {
    name: 'Semax',
    dose: 5,
    doseUnit: 'mg',
    prefix: 'SEM',
    peptideId: batch.peptideId,
    sellerName: 'Harbor Labs',
    price: '5',

    quantity: 2,
    manufactureDate: '2026-01-01',
    expiryDate: '2027-01-01',
    status: 'approved',
    customBatchCode: '',
    purityPass: true,

    orderNumber: '7',
    batchCode: batch.batchCode,
    customerEmail: '',
    orderDate: '2026-01-01',
    notes: '',
    force: true,

    batchNumber: 'B',
    stockLevel: 5,
    unitCost: '1',
    reason: 'adjustment',
    publicNotice: 'Notice',
    dryRun: false,
    dateOrder: 'mdy',

    wooCommerceOrderId: 1,
    lineItemId: 1,
    productName: 'Semax',
    cursor: null,
    commands: [],
    password: 'wrong',
  };
  const idFor = (path: string) =>
    ({ peptides: batch.peptideId, batches: batch.id, inventory: item?.id, 'coa-tracking': record.id })[
      path.split('/')[2]!
    ] ?? '1';
  const escaped = (text: string) => encodeURIComponent(text.toWellFormed());

  const fields = fc
    .dictionary(fc.constantFrom(...Object.keys(sound)), oddValue, { minKeys: 1, maxKeys: 6 })
    .map((odd) => ({ ...sound, ...odd }));
  const multipart = fc
    .tuple(
      fields,
      fc.constantFrom('coa', 'image', 'file', 'other'),
      fc.oneof(fc.constant(coa), fc.uint8Array()),
    )
    .map(([values, name, bytes]) => {
      const texts = Object.entries(values).map(([key, value]) => [
        key,
        typeof value === 'string' ? value : JSON.stringify(value),
      ]);
      return formOf({ ...Object.fromEntries(texts), [name]: bytes });
    });
  const request = fc.record({
    parameter: fc.option(fc.oneof(oddText.map(escaped), fc.constantFrom('%', '%E0%A4%A', '%ED%A0%80')), {
      freq: 2,
    }),
    query: fc.array(
      fc.tuple(
        fc.constantFrom('page', 'per_page', 'email', 'code', 'q', 'mode', 'dryRun'),
        oddText.map(escaped),
      ),
      { maxLength: 2 },
    ),
    body: fc.oneof(
      { weight: 5, arbitrary: fields },
      { weight: 2, arbitrary: multipart },
      oddValue,
      fc.uint8Array(),
      fc.constant('['.repeat(50_000) + ']'.repeat(50_000)),
    ),
    type: fc.option(
      fc.constantFrom('multipart/form-data', 'multipart/form-data; boundary=x', 'text/plain', ';'),
      { freq: 2 },
    ),
  });

  let api = await signedInClient(server.url);
  const saved = async () =>
    (await db.raw('select version, (select count(*) from "fileContents") as files from "syncState"')).rows;
  // Deletes go last, so that the other routes still have their records.
  for (const { method, path } of routes.toSorted(
    (a, b) => Number(a.method === 'DELETE') - Number(b.method === 'DELETE'),
  )) {
    await db('rateLimits').delete();
    await fc.assert(
      fc.asyncProperty(request, async ({ parameter, query, body, type }) => {
        const address = path
          .replace(/:kind/, () => parameter ?? 'batches')
          .replace(/[:*]\w+/g, () => parameter ?? idFor(path));
        const before = await saved();
        const search = query.map((pair) => pair.join('=')).join('&');
        const headers: Record<string, string> =
          type && typeof body !== 'object' ? { 'Content-Type': type } : {};
        const reply = await api.send(
          method,
          `${address}?${search}`,
          method === 'GET' ? undefined : body,
          headers,
        );

        expect(reply.status, `${method} ${path}: ${server.logLines.at(-1)}`).toBeLessThan(500);
        if (reply.status >= 400) expect(await saved()).toEqual(before);
        if (reply.status >= 400 && reply.body)
          expect(reply.body).toMatchObject({ code: expect.any(String), message: expect.any(String) });
        if (reply.body?.code === 'signed_out')
          api = await db('rateLimits')
            .delete()
            .then(() => signedInClient(server.url));
      }),
      { seed: 1, numRuns: method === 'GET' ? 15 : 30, endOnFailure: true },
    );
  }
}, 600_000);
