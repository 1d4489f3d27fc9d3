import { expect, test } from 'vitest';
import { confirmRelabelling, recodeBatch } from '#shared-types/batches/code-claims.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS, type SettingsFields } from '#shared-types/settings/settings.ts';
import { aBatch, anOrder, aPeptide, aRecall } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';

async function shopWithPeptide() {
  const shop = await startShop();
  const peptide = aPeptide();
  await shop.server.run(createPeptide, peptide);
  return {
    ...shop,
    async givenBatch(fields = {}) {
      const batch = aBatch(peptide, fields);
      await shop.server.run(createBatch, batch, { phase: 'sync' });
      return batch;
    },
    ask: async (code: string) =>
      (await shop.visitor.get(`/api/batches/code/${encodeURIComponent(code)}`)).body,
    changeSettings: (changes: Partial<SettingsFields>) =>
      shop.server.run(editSettings, editOf<SettingsFields>(DEFAULT_SETTINGS, changes)),
  };
}

const FAILED = { result: '48 EU/mg', pass: false };

test.each([
  ['verified', {}, 'This product is authentic and verified'],
  ['unreleased', { status: 'pending' }, 'Not Yet Released'],
  ['unreleased', { status: 'testing' }, 'Not Yet Released'],
  ['failed_test', { endotoxin: FAILED }, 'It did not pass the Endotoxin test.'],
  ['failed_test', { status: 'pending', purity: FAILED, endotoxin: FAILED }, 'the Purity and Endotoxin tests'],
  ['expired', { status: 'expired', endotoxin: FAILED }, 'This product has expired'],
  ['expired', { expiryDate: '2026-06-14' }, 'This product has expired'],
  ['expired', { status: 'expired' }, 'This product has expired'],
  ['rejected', { status: 'rejected', expiryDate: '2026-06-14' }, 'This batch did not pass review'],
  ['recalled', { status: 'rejected' }, 'Batch Recalled'],
  ['recalled', {}, 'Please stop using this batch.'],
])('every reply and page says %s for %j', async (verdict, fields, words) => {
  const { server, visitor, givenBatch, ask } = await shopWithPeptide();
  const batch = await givenBatch({ batchCode: 'A1', ...fields });
  const order = anOrder([batch], { orderNumber: '1001' });
  await server.run(recordOrder, order, { force: true });
  if (verdict === 'recalled') await server.run(recallBatch, aRecall(batch));

  expect((await ask('A1')).verdict).toBe(verdict);
  expect((await visitor.get('/api/verification/batch/A1')).body.batch.verdict).toBe(verdict);
  expect((await visitor.get('/api/verification/order/1001')).body[0].batch.verdict).toBe(verdict);
  for (const path of [
    '/V/a1',
    '/coa-lookup?type=batch&q=A1',
    '/coa-lookup?q=1001',
    `/o/${order.slipToken}`,
  ]) {
    const { text } = await visitor.get(path);
    expect(text).toContain(words);
    expect(text.includes('Product Verified')).toBe(verdict === 'verified');
  }
});

test("a batch is good through the last minute of its expiry date in the shop's zone", async () => {
  const { server, givenBatch, ask, changeSettings } = await shopWithPeptide();
  await changeSettings({ timeZone: 'Pacific/Honolulu' });
  await givenBatch({ batchCode: 'A1', expiryDate: '2027-03-01' });

  server.time.now = new Date('2027-03-01T23:59:59-10:00');
  expect(await ask('A1')).toMatchObject({ verdict: 'verified', expiryDate: '2027-03-01' });
  server.time.now = new Date('2027-03-02T00:00:00-10:00');
  expect(await ask('A1')).toMatchObject({ verdict: 'expired', expiryDate: '2027-03-01' });
});

test('a shared code is never green, by any road, until the vials are relabelled', async () => {
  const { server, visitor, givenBatch, ask } = await shopWithPeptide();
  const first = await givenBatch({ batchCode: 'TWIN' });
  const second = await givenBatch({ batchCode: 'twin', expiryDate: '2029-01-01' });
  await server.run(recordOrder, anOrder([first], { orderNumber: '1001' }));
  const packed = async () => (await visitor.get('/api/verification/order/1001')).body[0].batch;
  expect(await ask('TWIN')).toMatchObject({ verdict: 'unreleased', codeIsShared: true });
  expect((await visitor.get('/verify/TWIN')).text).toContain('more than one batch');

  await server.run(recodeBatch, { id: second.id, batchCode: 'INITIAL_META' });
  await server.run(recallBatch, aRecall(second));
  expect(await ask('TWIN')).toMatchObject({ verdict: 'recalled', batchCode: 'TWIN' });
  expect((await visitor.get('/verification?code=twin')).headers.get('Location')).toBe('/verify/TWIN');
  expect(await packed()).toMatchObject({ id: first.id, verdict: 'recalled', codeIsShared: true });

  await server.run(confirmRelabelling, { id: second.id, oldCode: 'TWIN' });
  expect(await packed()).toMatchObject({ verdict: 'verified', codeIsShared: false, recall: null });
});

test('whatever is typed or scanned leads from the landing page to its batch', async () => {
  const { visitor, givenBatch } = await shopWithPeptide();
  await givenBatch({ batchCode: 'BPC010K7M2', shortLink: 'https://qr.example/aB3' });
  for (const batchCode of ['D9T', '10D9T', 'A/1 #5%/']) await givenBatch({ batchCode });

  for (const [code, batchCode] of [
    [' bpc010k7m2 ', 'BPC010K7M2'],
    ['https://old.example/verify/BPC010K7M2/?utm=x', 'BPC010K7M2'],
    ['https://qr.example/aB3', 'BPC010K7M2'],
    ['10D9T', '10D9T'],
    ['a/1 #5%/', 'A/1 #5%/'],
  ] as const) {
    const { headers } = await visitor.get(`/verify-batch?code=${encodeURIComponent(code)}`);
    expect((await visitor.get(headers.get('Location')!)).text).toContain(`<p class="code">${batchCode}</p>`);
  }
  expect((await visitor.get('/verify-batch')).text).toContain('Verify Product');
  expect((await visitor.get('/verification?code=+')).status).toBe(400);
});

test.each(['NOPE', '%00', '%E0%A4%A', '%3Cb%3E', '%27%22%3F%5C', 'A'.repeat(3000)])(
  'unknown code number %# is not found, and stays text',
  async (code) => {
    const { visitor, givenBatch } = await shopWithPeptide();
    await givenBatch();
    for (const path of [
      '/verify/',
      '/o/',
      '/verification?code=',
      '/coa-lookup?type=batch&q=',
      `/coa-lookup?email=${code}&q=`,
      '/api/batches/code/',
      '/api/verification/batch/',
      '/api/verification/order/',
    ]) {
      const { status, text } = await visitor.get(path + code);
      expect(status, path).toBe(404);
      expect(text.replace('<b>Batch Tracker</b>', '')).not.toContain('<b>');
    }
  },
);

test('a shop with no batches calls no code invalid, and no order unknown or empty', async () => {
  const { server, visitor, givenBatch } = await shopWithPeptide();
  await server.run(recordOrder, anOrder([], { orderNumber: '1001' }));
  const paths = [
    '/v/A1',
    '/verification?code=A1',
    '/coa-lookup?type=batch&q=A1',
    '/coa-lookup?q=1001',
    '/coa-lookup?q=1002',
    `/o/${'A'.repeat(20)}`,
    '/api/batches/code/A1',
    '/api/verification/batch/A1',
    '/api/verification/order/1002',
  ];
  for (const path of paths) {
    const { status, text } = await visitor.get(path);
    expect([status, text], path).toEqual([503, expect.stringContaining('We could not check this code')]);
  }
  expect((await visitor.get('/verification')).status).toBe(200);

  await givenBatch({ batchCode: 'B2' });
  for (const path of paths) expect((await visitor.get(path)).status, path).toBe(404);
});

test('a failure of the database is no verdict', async () => {
  const { server, visitor, givenBatch } = await shopWithPeptide();
  await givenBatch({ batchCode: 'A1' });
  const { db } = server.services;
  await db.schema.renameTable('recalls', 'recallsAway');
  try {
    for (const path of ['/verify/A1', '/verification?code=A1', '/coa-lookup?type=batch&q=A1']) {
      const { status, text } = await visitor.get(path);
      expect(status).toBe(503);
      expect(text).toMatch(/We could not check this code.*href="">Try Again/);
      expect(text).not.toMatch(/Invalid Batch Number|Product Verified/);
    }
  } finally {
    await db.schema.renameTable('recallsAway', 'recalls');
  }
});

test('contact buttons write to the support email, and without one say where to turn', async () => {
  const { visitor, changeSettings } = await shopWithPeptide();
  const before = (await visitor.get('/coa-lookup')).text;
  expect(before).toContain('contact us through the store');
  expect(before).not.toMatch(/mailto:|Email Support/);

  await changeSettings({ supportEmail: 'help@shop.example' });
  expect((await visitor.get('/coa-lookup')).text).toMatch(/mailto:help@shop\.example[^>]*>Email Support/);
});
