import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { slipUrl } from '#shared-types/orders/slip-url.ts';
import { FREE_WATER_LINE_ID } from '#shared-types/packing/allocation.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { verificationResult } from '#shared-types/public/verification-result.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS, type SettingsFields } from '#shared-types/settings/settings.ts';
import { receiveStoreOrder } from '#shared-types/store/receive-store-order.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { aBatch, anOrder, aPeptide, aRecall, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import { ORDER_LOOKUP_LIMIT } from './find-order.ts';

const CUSTOMER = {
  customerName: 'Sample Buyer',
  customerEmail: 'sample@example.com',
  notes: 'Shipped cold',
  staffNote: 'Secret: slow to pay',
};

function aStoreOrder(orderNumber: string) {
  const line = { sku: 'SECRET-SKU', attributes: [], quantity: 2 };
  const address = { address1: '12 Secret Lane', address2: '', city: 'Secretville', state: '', country: 'US' };
  const person = { firstName: 'Sample Ann', lastName: 'Buyer', phone: '555-0100', postcode: 'SECRET' };
  const at = `${TODAY}T09:00:00.000Z`;
  return receiveStoreOrder.input.parse({
    id: newId(),
    slipToken: newToken(),
    orderNumber,
    orderDate: '2026-06-10',
    details: {
      id: 77,
      status: 'processing',
      currency: 'USD',
      totalCents: 1875,
      refundedCents: 0,
      placedAt: at,
      modifiedAt: at,
      paymentMethod: 'Secret card',
      customerNote: 'Secret gate code',
      billing: { ...address, ...person, email: CUSTOMER.customerEmail },
      shipping: { ...address, ...person },
      shippingLines: [],
      lines: [
        { ...line, id: 5, name: 'BPC-157 <10mg>' },
        { ...line, id: 6, name: 'Not packed yet' },
      ],
    },
  });
}

async function shopWithOrder(env = {}) {
  const shop = await startShop({ env });
  const peptide = aPeptide();
  const batch = aBatch(peptide, {
    batchCode: 'A1',
    sellerName: 'Secret Synthesis',
    supplierLot: 'SECRET-77',
  });
  const order = anOrder([{ ...batch, take: 2 }], { orderNumber: '1001', ...CUSTOMER });
  await shop.server.run(createPeptide, peptide);
  await shop.server.run(createBatch, batch);
  await shop.server.run(recordOrder, order);
  const ask = (query: string, headers = {}) => shop.visitor.get(`/api/verification/order/${query}`, headers);
  return { ...shop, peptide, batch, order, ask };
}

test('public replies hold exactly these fields', async () => {
  const { server, visitor, batch, ask } = await shopWithOrder();
  await server.run(recallBatch, aRecall(batch));
  const fieldsOf = (value: object) => Object.keys(value).sort().join(' ');
  const results = [(await visitor.get('/api/verification/batch/A1')).body, ...(await ask('1001')).body];

  for (const result of results) {
    expect(fieldsOf(result)).toBe(
      'batch customerFirstName id notes orderDate orderNumber productName quantity source',
    );
    expect(verificationResult.parse(result)).toEqual(result);
  }
  for (const shown of [
    (await visitor.get('/api/batches/code/A1')).body,
    ...results.map((each) => each.batch),
  ]) {
    expect(fieldsOf(shown)).toBe(
      'batchCode coaUrl codeIsShared endotoxinPass endotoxinResult expiryDate failedTests heavyMetalPass heavyMetalResult id ' +
        'isPastExpiry labDispatchDate labReceiveDate labResultsDate labResultsUrl labWebsiteUrl manufactureDate ' +
        'netContentPass netContentResult peptide purityPass purityResult qrCodeUrl recall reports status verdict',
    );
    expect(fieldsOf(shown.peptide)).toBe('dose doseUnit imageUrl name prefix');
    expect(fieldsOf(shown.recall)).toBe('date publicNotice');
  }
});

test('every public reply and page keeps private things private, and is never cached', async () => {
  const { server, visitor, batch, order } = await shopWithOrder();
  await server.run(receiveStoreOrder, aStoreOrder('1001'));
  await server.run(recallBatch, aRecall(batch, { reason: 'Secret reason' }));
  const proof = `email=${CUSTOMER.customerEmail}`;

  for (const path of [
    '/api/batches/code/A1',
    '/api/verification/batch/A1',
    `/api/verification/order/1001?${proof}`,
    '/verify/A1',
    '/coa-lookup?type=batch&q=A1',
    `/coa-lookup?q=1001&${proof}`,
    `/o/${order.slipToken}`,
  ]) {
    const { text, headers } = await visitor.get(path);
    expect(text, path).toContain('Please stop using this batch.');
    expect(text, path).not.toMatch(/secret|Buyer|example\.com|555-0100|18\.75|\b1875\b/i);
    expect(text, path).not.toContain(order.slipToken);
    expect(headers.get('Cache-Control'), path).toBe('no-store');
  }
});

test('any site may frame the public pages and call the public API, but not the staff ones', async () => {
  const { visitor, order } = await shopWithOrder();
  for (const path of ['/verification', '/verify-batch', '/coa-lookup', '/v/A1', `/O/${order.slipToken}`]) {
    const { headers, text } = await visitor.get(path, { 'Sec-Fetch-Dest': 'iframe' });
    expect(headers.get('Content-Security-Policy')).toContain('frame-ancestors *');
    expect(headers.get('X-Frame-Options')).toBeNull();
    expect(text).not.toContain('<header');
    expect((await visitor.get(path)).text).toMatch(/<header.*not been evaluated by the FDA.*© 2026/);
  }
  const origin = { Origin: 'https://store.example' };
  for (const path of ['batches/code/A1', 'verification/batch/NOPE', 'verification/order/1001']) {
    for (const method of ['OPTIONS', 'GET']) {
      const { headers } = await visitor.send(method, `/api/${path}`, undefined, origin);
      expect(headers.get('Access-Control-Allow-Origin')).toBe('*');
      expect(headers.get('Access-Control-Allow-Credentials')).toBeNull();
    }
  }
  const staff = await visitor.get('/api/batches', origin);
  expect(staff.headers.get('Access-Control-Allow-Origin')).toBeNull();
  expect(staff.headers.get('X-Frame-Options')).toBe('DENY');
});

test('a number shows the batches alone, and the email or the slip adds the date, quantities, first name and notes', async () => {
  const { server, visitor, batch, order, ask } = await shopWithOrder();
  const product = { source: 'coa', orderNumber: '1001', productName: 'BPC-157 10mg' };
  const anonymous = { orderDate: null, quantity: null, customerFirstName: null, notes: null };
  for (const query of ['%231001', '1001?email=', '1001?email=other@example.com'])
    expect((await ask(query)).body).toMatchObject([{ ...product, ...anonymous }]);
  expect((await ask('1001?email=+SAMPLE@Example.com')).body).toMatchObject([
    { ...product, orderDate: TODAY, quantity: 2, customerFirstName: 'Sample', notes: 'Shipped cold' },
  ]);
  expect((await visitor.get('/coa-lookup?q=1001')).text).not.toMatch(
    /Sample|Shipped cold|Quantity|Order Date|06\/15\/2026/,
  );

  const scanned = encodeURIComponent(slipUrl('https://old.example', order.slipToken));
  for (const path of [`/coa-lookup?q=${scanned}`, `/verification?code=${scanned}`])
    expect((await visitor.get(path)).headers.get('Location')).toBe(`/o/${order.slipToken}`);
  expect((await visitor.get(`/O/${order.slipToken.toLowerCase()}`)).text).toMatch(
    /Hello, Sample.*Shipped cold/,
  );

  await server.run(recordOrder, anOrder([batch], { orderNumber: '1002', notes: 'No email on file' }));
  expect((await ask('1002?email=')).body).toMatchObject([anonymous]);
});

test('when proof is required, a real order and a made-up one get the same answer without it', async () => {
  const { server, visitor, order, ask } = await shopWithOrder();
  await server.run(editSettings, editOf<SettingsFields>(DEFAULT_SETTINGS, { orderLookupNeedsProof: true }));

  const { body } = await ask('9999');
  expect(body.code).toBe('proof_needed');
  for (const query of ['1001', '1001?email=other@example.com'])
    expect(await ask(query)).toMatchObject({ status: 404, body });
  for (const path of ['/coa-lookup?q=1001', '/coa-lookup?type=batch&q=1001'])
    expect((await visitor.get(path)).text).not.toContain('BPC-157');
  expect((await ask('1001?email=sample@example.com')).body).toHaveLength(1);
  expect((await visitor.get(`/o/${order.slipToken}`)).text).toContain('BPC-157');
});

test('two orders with one number show nothing until an email says which', async () => {
  const { server, batch, ask } = await shopWithOrder();
  const other = anOrder([{ ...batch, take: 7 }], { orderNumber: '1001', customerEmail: 'other@example.com' });
  await server.run(recordOrder, other, { force: true });

  expect(await ask('1001')).toMatchObject({ status: 404, body: { code: 'proof_needed' } });
  expect((await ask('1001?email=other@example.com')).body).toMatchObject([{ quantity: 7, notes: null }]);
  expect((await ask('1001?email=sample@example.com')).body).toMatchObject([{ quantity: 2 }]);
});

test('a store order shows what was packed, under the names of its lines, and no more', async () => {
  const { server, visitor, batch, ask } = await shopWithOrder();
  const order = aStoreOrder('2001');
  await server.run(receiveStoreOrder, order);
  async function expectNothingPacked() {
    expect(await ask('2001')).toMatchObject({ status: 200, text: '[]' });
    for (const path of ['/coa-lookup?q=2001', `/o/${order.slipToken}`]) {
      const { text } = await visitor.get(path);
      expect(text).toContain('No batch is recorded for this order');
      expect(text).not.toContain('not in our database');
    }
  }
  await expectNothingPacked();

  const water = await server.given.batch({
    peptideId: (await server.given.peptide({ name: 'Bac Water' })).id,
  });
  const packings = [
    { batchId: water.id, lineId: FREE_WATER_LINE_ID, quantity: 1 },
    { batchId: batch.id, lineId: 5, quantity: 1 },
  ];
  await server.run(packOrder, { id: order.id, packedOn: TODAY, packings }, { force: true });
  expect((await ask('2001?email=sample@example.com')).body).toMatchObject([
    { source: 'woocommerce', productName: 'BPC-157 <10mg>', customerFirstName: 'Sample Ann' },
    { productName: 'Bacteriostatic Water (Free)', orderDate: '2026-06-10' },
  ]);
  expect((await visitor.get(`/o/${order.slipToken}`)).text).toMatch(
    /WooCommerce.*2 products.*BPC-157 &lt;10mg/,
  );
  // A line's name can tell a quantity, as in "10-pack".
  const { text } = await visitor.get('/coa-lookup?q=2001');
  expect(text).toMatch(/2 products.*BPC-157 10mg/);
  expect(text).not.toContain('&lt;10mg');

  await server.run(deleteOrder, { id: order.id });
  await expectNothingPacked();
});

test('a deleted order is gone, by number and by slip', async () => {
  const { server, visitor, order, ask } = await shopWithOrder();
  await server.run(deleteOrder, { id: order.id });
  expect(await ask('1001')).toMatchObject({ status: 404, body: { code: 'not_found' } });
  expect((await visitor.get(`/o/${order.slipToken}`)).text).toContain('does not lead to an order');
});

test('digits are an order first, then a batch', async () => {
  const { server, visitor, peptide } = await shopWithOrder();
  for (const batchCode of ['1001', '5005']) await server.run(createBatch, aBatch(peptide, { batchCode }));
  expect((await visitor.get('/coa-lookup?q=1001')).text).toContain('COA Tracking');
  for (const query of ['q=5005', 'type=batch&q=1001'])
    expect((await visitor.get(`/coa-lookup?${query}`)).text).toContain('Batch Created');
});

test.each([
  ['with no proxy', { TRUST_PROXY: '0' }, (forged: number) => `192.0.2.${forged}`, 429],
  ['behind a proxy', {}, (forged: number) => `192.0.2.${forged}, 198.51.100.1`, 200],
])('guessing is limited %s, whatever address the caller claims', async (_, env, claim, neighbourStatus) => {
  const { visitor, order, ask } = await shopWithOrder(env);
  const from = (forged: number) => ({ 'X-Forwarded-For': claim(forged) });
  // A lookup with the right email is no guess.
  await ask('1001?email=sample@example.com', from(0));
  for (let guess = 0; guess < ORDER_LOOKUP_LIMIT.attempts; guess++)
    expect((await ask(String(guess), from(guess))).status).toBe(404);

  const refused = await ask('1001', from(200));
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(0);
  expect(await visitor.get('/coa-lookup?q=1001', from(201))).toMatchObject({
    status: 429,
    text: expect.stringContaining('Too many order lookups'),
  });
  for (const path of ['/verify/A1', `/o/${order.slipToken}`])
    expect((await visitor.get(path, from(202))).status).toBe(200);
  expect((await ask('1001', { 'X-Forwarded-For': '198.51.100.2' })).status).toBe(neighbourStatus);
});
