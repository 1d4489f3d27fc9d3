import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { slugOf } from '#shared-types/peptides/peptide.ts';
import { formOf } from '#tests/support/api-client.ts';
import { aBatch } from '#tests/support/inputs.ts';
import { releasedBackupWith } from '#tests/support/released-backup.ts';
import { aPdf } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { restoreBackup } from '../backup/restore-backup.ts';
import { LOTS_TO_A_PAGE } from './read-library.ts';

const RECALL = { reason: 'Seals', publicNotice: 'Please set it aside.' };

async function shopWithLibrary() {
  const shop = await startShop();
  const { server, api, visitor } = shop;
  await api.put('/api/settings', { publicLibrary: true });
  const peptide = await server.given.peptide();
  return {
    ...shop,
    peptide,
    lot: (customBatchCode: string, fields = {}) =>
      server.given.batch({ peptideId: peptide.id, customBatchCode, purityResult: '99%', ...fields }),
    page: async (path = peptide.libraryUrl) => (await visitor.get(path)).text,
    listed: async () =>
      (await visitor.get('/api/verification/products')).body.flatMap(({ lots }) =>
        lots.map(({ batchCode, verdict, isCurrent }) => `${batchCode} ${isCurrent ? 'current' : verdict}`),
      ),
  };
}

test('only lots that were released are listed, and bad news of one stays', async () => {
  const { api, lot, listed, page, server } = await shopWithLibrary();
  for (const status of ['pending', 'testing', 'rejected', 'expired'])
    await lot(`NEVER-${status}`, { status });
  await lot('NEVER-failed', { purityResult: '62%' });
  const held = await lot('NEVER-recalled', { status: 'testing' });
  await api.post(`/api/batches/${held.id}/recall`, RECALL);
  await api.put(`/api/batches/${held.id}`, { status: 'approved' });
  await server.given.batch({
    peptideId: (await server.given.peptide({ name: 'NEVER' })).id,
    status: 'pending',
  });

  const later = {
    GOOD: {},
    REJECTED: { status: 'rejected' },
    EXPIRED: { manufactureDate: '2020-01-01', expiryDate: '2021-01-01' },
    FAILED: { purityResult: '62%', status: 'testing' },
    'NEVER-meant': { status: 'pending' },
  };
  for (const [code, changes] of Object.entries(later))
    await api.put(`/api/batches/${(await lot(code)).id}`, changes);
  await api.delete(`/api/batches/${(await lot('NEVER-deleted')).id}`);

  expect((await listed()).sort()).toEqual([
    'EXPIRED expired',
    'FAILED failed_test',
    'GOOD current',
    'REJECTED rejected',
  ]);
  expect((await page()) + (await page('/coas'))).not.toContain('NEVER');
  expect(await page()).toMatch(/Lots in Stock.*GOOD.*Earlier Lots.*>Expired</s);
  expect(await page()).toMatch(/REJECTED<\/a><span class="tag bad">Rejected/);
});

test('a lot is in stock as its items say, or its quantity where it has none', async () => {
  const { api, lot, listed, server, peptide } = await shopWithLibrary();
  await lot('ITEM', { addToInventory: true, quantity: 2, manufactureDate: '2026-01-01' });
  await lot('PLAIN', { quantity: 2, manufactureDate: '2026-01-02' });
  await lot('EMPTY', { quantity: 0, manufactureDate: '2026-01-03' });
  expect(await listed()).toEqual(['PLAIN current', 'ITEM current', 'EMPTY verified']);

  await server.given.order({ batchCode: 'PLAIN', quantity: 2 });
  const [item] = (await api.get('/api/inventory')).body;
  await api.put(`/api/inventory/${item.id}`, { stockLevel: 0 });
  expect(await listed()).toEqual(['EMPTY verified', 'PLAIN verified', 'ITEM verified']);

  await server.run(createBatch, aBatch(peptide, { batchCode: 'EMPTY', status: 'rejected' }), {
    phase: 'sync',
  });
  expect(await listed()).toContain('EMPTY rejected');
});

test('a recall shows on the very next request, however many newer lots there are', async () => {
  const { api, lot, listed, page, visitor, peptide } = await shopWithLibrary();
  const old = await lot('OLDEST', { manufactureDate: '2025-01-01', quantity: 0 });
  for (let index = 0; index <= LOTS_TO_A_PAGE; index++)
    await lot(`NEW-${index}-`, { manufactureDate: '2026-01-01' });
  const second = `${peptide.libraryUrl}?page=2`;
  expect(await page()).not.toContain('OLDEST');
  expect(await page()).toContain(`href="${second}"`);
  expect(await page(second)).toContain('OLDEST');
  expect(new Set(((await page()) + (await page(second))).match(/NEW-\d+-/g)).size).toBe(LOTS_TO_A_PAGE + 1);

  await api.post(`/api/batches/${old.id}/recall`, RECALL);
  expect(await listed()).toContain('OLDEST recalled');
  for (const path of ['/coas', peptide.libraryUrl]) {
    const { text, headers } = await visitor.get(path);
    expect(text).toMatch(/OLDEST<\/a><span class="tag bad">Recalled.*Please set it aside/s);
    expect(headers.get('cache-control')).toBe('no-store');
  }
  for (const query of ['?page=3', '?page=0', '?page=x', '%00'])
    expect((await visitor.get(peptide.libraryUrl + query)).status, query).toBe(404);
});

test("a product's address outlives its name, and the list is searched by name or by a vial's code", async () => {
  const { api, lot, page, peptide, visitor, server } = await shopWithLibrary();
  await lot('LOT-1');
  await server.given.batch({ peptideId: (await server.given.peptide({ name: 'Selank' })).id });
  expect(peptide.libraryUrl).toMatch(/^\/coas\/bpc-157-10mg-\w{6}$/);
  await api.put(`/api/peptides/${peptide.id}`, { name: '<b>Repair</b>' });
  expect((await visitor.get('/api/verification/products')).body[0]).toMatchObject({
    name: '<b>Repair</b>',
    url: peptide.libraryUrl,
  });
  expect(await page()).toContain('<h1>&lt;b&gt;Repair&lt;/b&gt; 10mg</h1>');

  const found = await page('/coas?q=10+repair');
  expect([found.includes('LOT-1'), found.includes('Selank')]).toEqual([true, false]);
  expect(await page('/coas?q=nothing%00')).toContain('No product matches');
  expect((await fetch(`${server.url}/coas?q=lot-1`)).url).toBe(`${server.url}/verify/LOT-1`);
});

test('library pages are indexed and previewed, and no preview holds a verdict', async () => {
  const { api, lot, page, server, visitor, peptide } = await shopWithLibrary();
  await api.put('/api/settings', { publicUrl: 'https://verify.example.com' });
  await lot('LOT-1');
  await server.given.order({ orderNumber: '1001', batchCode: 'LOT-1' });
  const [{ slipToken }] = await server.rows('orders');
  for (const path of ['/coas', peptide.libraryUrl]) {
    const { text, headers } = await visitor.get(path);
    expect(text).toContain(`<link rel="canonical" href="https://verify.example.com${path}"/>`);
    expect(text).not.toContain('noindex');
    expect(headers.get('content-security-policy')).toContain('frame-ancestors *');
  }
  for (const path of ['/coa-lookup?q=1001', `/o/${slipToken}`, '/v/LOT-1'])
    expect(await page(path)).toContain('content="noindex"');
  const previews = ((await page('/v/LOT-1')) + (await page())).match(
    /property="og:(title|description)" content="[^"]*/g,
  );
  expect(previews).toHaveLength(4);
  expect(previews?.join()).not.toMatch(/verified|99|pass/i);
});

test('the verify page gives each result its limit and date, and lists every report that stands', async () => {
  const { api, lot, page, server } = await shopWithLibrary();
  const { id } = await lot('LOT-1', {
    purityResult: '91%',
    labResultsDate: '2026-02-01',
    labReportNumber: 'FIRST',
    labName: 'Alder Labs',
  });
  const add = async (fields) => (await api.post(`/api/batches/${id}/reports`, formOf(fields))).body;
  const link = 'https://www.lab.example/r/2';
  const retest = await add({
    file: await aPdf(),
    reportNumber: 'RETEST',
    reportDate: '2026-03-01',
    lot: 'S-77',
    purityResult: '99%',
    labResultsUrl: link,
  });
  await add({
    file: Buffer.from('%PDF-1.4 damaged'),
    reportNumber: 'ENDO',
    reportDate: '2026-03-09',
    endotoxinResult: '1 EU/mg',
    endotoxinPass: true,
  });
  await api.delete(`/api/batches/${id}/reports/${(await add({ reportNumber: 'MISTAKE' })).id}`);

  const text = await page('/v/LOT-1');
  expect(text).toMatch(
    /View Document.*Test Results.*Limit: at least 95% · Tested\s03\/01\/2026.*Tested\s03\/09\/2026/s,
  );
  expect(text).toMatch(
    /Report ENDO.*Report RETEST.*S-77.*Check it at lab\.example.*Report FIRST.*91%.*Failed, superseded/s,
  );
  expect(text).not.toMatch(/MISTAKE|Alder Labs/);
  expect(await page()).toMatch(
    /<svg class="chart".*class="failed".*03\/01\/2026.*99%.*02\/01\/2026.*91% \(failed\)/s,
  );
  await api.put('/api/settings', { showLabName: true });
  expect(await page('/v/LOT-1')).toContain('Alder Labs');

  const previews = [...text.matchAll(/<img src="(\/files\/[^"]+)"/g)].map(([, path]) =>
    fetch(server.url + path),
  );
  const [blank, drawn] = await Promise.all(
    previews.map(async (reply) => sharp(await (await reply).arrayBuffer()).stats()),
  );
  expect([blank.channels[0].min > 200, drawn.channels[0].min < 100]).toEqual([true, true]);
  await api.delete(`/api/batches/${id}/reports/${retest.id}`);
  expect((await fetch(`${server.url}${retest.fileUrl}/display`)).status).toBe(401);
});

test("release 1.0's products get addresses, and its batches that were ever approved count as released", async () => {
  const { server, visitor } = await startShop();
  const { db } = server.services;
  const isGood = ({ batchCode }) => batchCode === 'SAMPLE-GOOD';
  let goodId = '';
  const backup = await releasedBackupWith({
    batches: (rows) => {
      goodId = rows.find(isGood)!.id!;
      return rows.map((row) => ({ ...row, status: 'rejected' }));
    },
    receipts: (rows) => {
      const changes = JSON.stringify([
        { table: 'batches', id: goodId, from: { status: 'approved' }, to: { status: 'rejected' } },
      ]);
      return rows.map((row, index) => (index === 0 ? { ...row, name: 'batches.edit', changes } : row));
    },
  });
  await restoreBackup(db, backup, { isUpToDate: true });
  await db('settings').update({ publicLibrary: true });
  const [product, ...others] = (await visitor.get('/api/verification/products')).body;
  expect([product.lots, others]).toMatchObject([[{ batchCode: 'SAMPLE-GOOD', verdict: 'rejected' }], []]);
  for (const peptide of await server.rows('peptides')) expect(peptide.slug).toBe(slugOf(peptide));

  await restoreBackup(db, backup, { overwrite: true });
  await db('settings').update({ publicLibrary: true });
  expect((await visitor.get('/coas')).status, 'while work may be missing').toBe(503);
});

test('no run of other lots hides one in stock, or one with bad news, from the list', async () => {
  const { api, lot, page } = await shopWithLibrary();
  const change = async (code: string, fields: object, changes: object) =>
    api.put(`/api/batches/${(await lot(code, fields)).id}`, changes);
  await lot('STOCKED', { manufactureDate: '2019-01-01', endotoxinResult: 'Not Requested' });
  await change('FAILED', { quantity: 0 }, { purityResult: '<80%', labResultsDate: '2026-01-01' });
  const newer = {
    manufactureDate: '2026-01-01',
    quantity: 0,
    purityResult: '>98%',
    labResultsDate: '2026-02-01',
  };
  for (let index = 0; index < LOTS_TO_A_PAGE; index++)
    await change(`HELD-${index}`, newer, { status: 'testing' });
  for (let index = 0; index < 6; index++) await lot(`SOLD-${index}`, { ...newer, heavyMetalResult: 'N/A' });
  expect((await page('/coas')).match(/(?<=>)(STOCKED|FAILED|HELD|SOLD)/g)).toEqual(['STOCKED', 'FAILED']);
  expect(await page()).toMatch(/SOLD-5.*>80%<.*class="failed"/s);

  for (let index = 0; index < 6; index++) await change(`REJECTED-${index}`, newer, { status: 'rejected' });
  expect(await page('/coas')).toMatch(/STOCKED.*REJECTED/s);
  const oldest = await lot('RECALLED', { manufactureDate: '2018-01-01' });
  await api.post(`/api/batches/${oldest.id}/recall`, RECALL);
  expect(await page('/coas')).toContain(RECALL.publicNotice);
});
