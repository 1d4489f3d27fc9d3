import { PDFDocument } from 'pdf-lib';
import { expect, test } from 'vitest';
import { formOf } from '#tests/support/api-client.ts';
import { aPdf, aPng, sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { importInto } from '#tests/support/spreadsheets.ts';

async function shopWithBatch(fields = {}) {
  const shop = await startShop();
  const { api, visitor, server } = shop;
  const batch = await server.given.batch({ customBatchCode: 'LOT', ...fields });
  const path = `/api/batches/${batch.id}`;
  return {
    ...shop,
    batch,
    path,
    add: (report: Parameters<typeof formOf>[0]) => api.post(`${path}/reports`, formOf(report)),
    reports: async () => (await api.get(`${path}/reports`)).body,
    published: async () => (await visitor.get('/api/batches/code/LOT')).body,
    isPublic: async (file: Uint8Array) => (await visitor.get(`/files/${sha256(file)}`)).status === 200,
  };
}

test('each test shows its newest result, by the date of its report', async () => {
  const { add, reports, published, api, path, isPublic } = await shopWithBatch();
  const [first, second] = [await aPdf('Purity'), await aPdf('Endotoxin')];
  await add({ file: first, reportNumber: 'P-1', reportDate: '2026-03-01', purityResult: '99.1%' });
  await add({
    file: second,
    reportNumber: 'E-1',
    reportDate: '2026-03-05',
    endotoxinResult: '<1 EU/mg',
    endotoxinPass: true,
  });
  await add({ reportNumber: 'UNDATED', purityResult: '62%' });
  await add({ reportNumber: 'OLD', reportDate: '2026-02-01', purityResult: '97%' });
  expect(await published()).toMatchObject({
    verdict: 'verified',
    purityResult: '99.1%',
    purityPass: true,
    endotoxinPass: true,
    coaUrl: `/files/${sha256(first)}`,
    labResultsDate: '2026-03-01',
  });
  expect([await isPublic(first), await isPublic(second)]).toEqual([true, true]);

  const retest = await aPdf('Retest');
  const { body: failed } = await add({
    file: retest,
    reportNumber: 'P-2',
    reportDate: '2026-04-01',
    purityResult: '91%',
  });
  await add({ reportNumber: 'SAME-DAY', reportDate: '2026-04-01', purityResult: '98%' });
  expect(await published()).toMatchObject({
    verdict: 'failed_test',
    purityResult: '91%',
    endotoxinPass: true,
  });
  expect((await reports()).map(({ reportNumber }) => reportNumber)).toEqual([
    'SAME-DAY',
    'P-2',
    'E-1',
    'P-1',
    'OLD',
    'UNDATED',
  ]);

  expect((await api.delete(`${path}/reports/${failed.id}`)).status).toBe(200);
  expect(await published()).toMatchObject({ verdict: 'verified', purityResult: '98%' });
  expect((await reports())[1]).toMatchObject({ reportNumber: 'P-2', withdrawnAt: expect.any(String) });
  expect([await isPublic(retest), (await api.get(failed.fileUrl)).status]).toEqual([false, 200]);
  expect((await api.get(`${path}/history`)).body.slice(0, 2)).toMatchObject([
    { event: 'Report P-2 withdrawn' },
    {
      event: 'Report SAME-DAY added',
      changes: expect.arrayContaining([{ field: 'Purity', from: null, to: '“98%” (passed)' }]),
    },
  ]);
});

test.each(['before', 'after'])(
  'a pass whose date is in the future hides no failure that is added %s it',
  async (when) => {
    const { add, published } = await shopWithBatch();
    const failure = { reportDate: '2026-03-01', purityResult: '91%' };
    const mistyped = { reportDate: '2099-01-01', purityResult: '99%' };
    for (const report of when === 'before' ? [failure, mistyped] : [mistyped, failure])
      expect((await add(report)).status).toBe(201);
    expect(await published()).toMatchObject({ verdict: 'failed_test', purityResult: '91%' });

    await add({ reportDate: '2026-04-01', purityResult: '98%' });
    expect(await published()).toMatchObject({ verdict: 'verified', purityResult: '98%' });
  },
);

test("a batch's own fields are a view of its reports, and a replaced file is for staff", async () => {
  const [old, replacement, other] = [await aPdf('Old'), await aPdf('New'), await aPdf('Endotoxin')];
  const { add, reports, api, path, isPublic, published, server } = await shopWithBatch({
    coa: old,
    purityResult: '99%',
    labReportNumber: 'P-1',
  });
  await add({ file: other, reportDate: '2026-03-05', endotoxinResult: '2 EU/mg', endotoxinPass: true });
  await api.put(path, formOf({ coa: replacement, purityResult: '98.5%', endotoxinResult: '1 EU/mg' }));
  expect(await reports()).toMatchObject([
    { fileUrl: `/files/${sha256(other)}`, purityResult: null, endotoxinResult: '1 EU/mg' },
    {
      fileUrl: `/files/${sha256(replacement)}`,
      reportNumber: 'P-1',
      purityResult: '98.5%',
      endotoxinResult: null,
    },
  ]);
  expect([await isPublic(old), await isPublic(replacement)]).toEqual([false, true]);

  for (const { id } of await reports()) await api.delete(`${path}/reports/${id}`);
  expect(await published()).toMatchObject({ coaUrl: null, purityResult: null, purityPass: false });
  await api.put(path, { purityResult: '97%' });
  expect((await reports()).filter(({ withdrawnAt }) => !withdrawnAt)).toMatchObject([
    { purityResult: '97%', fileUrl: null },
  ]);

  const sent = await server.given.batch({ labName: 'Alder Labs' });
  expect((await api.get(`/api/batches/${sent.id}/reports`)).body).toEqual([]);
  expect((await api.delete(`/api/batches/${sent.id}/reports/${(await reports())[0].id}`)).status).toBe(404);
});

test('a report that is a picture is served as a PDF, and what is no report is refused', async () => {
  const { add, published, server, reports } = await shopWithBatch();
  await add({ file: await aPng({ width: 1000, height: 1400 }) });
  const { coaUrl } = await published();
  for (const reply of await Promise.all([fetch(server.url + coaUrl), fetch(server.url + coaUrl)])) {
    expect(reply.headers.get('content-disposition')).toContain('COA-BPC-157-10mg-LOT.pdf');
    const pages = (await PDFDocument.load(await reply.arrayBuffer())).getPages();
    expect(pages.map((page) => (page.getHeight() / page.getWidth()).toFixed(1))).toEqual(['1.4']);
  }

  for (const [report, field, message] of [
    [{ file: Buffer.from('<svg/>') }, 'file', 'must be a PDF or a picture'],
    [{ reportDate: '2026-02-30' }, 'reportDate', 'Report date must be a real date'],
    [{ labResultsUrl: 'javascript:1' }, 'labResultsUrl', 'must be a link'],
    [{ labName: 'Alder Labs' }, undefined, 'needs a file, a result'],
  ] as const) {
    const { status, body } = await add(report);
    expect([status, body.field, body.message]).toEqual([400, field, expect.stringContaining(message)]);
  }
  expect(await reports()).toHaveLength(1);
});

test('a pass outside the limit is refused by every road, with the limit', async () => {
  const { add, api, path, batch, published } = await shopWithBatch();
  const low = { purityResult: '62%', purityPass: true };
  const created = { ...batch, customBatchCode: 'NEW', ...low };
  const message = 'Purity “62%” cannot be marked as passed: the limit is at least 95%';
  for (const reply of [await add(low), await api.put(path, low), await api.post('/api/batches', created)])
    expect(reply).toMatchObject({ status: 400, body: { message } });
  expect((await add({ netContentResult: '12.2 mg; 8.1 mg', netContentPass: true })).body.message).toContain(
    'at least 90% of the label (9 mg)',
  );

  const headings =
    'Batch Code,Peptide,Dose,Seller,Price,Quantity,Manufacture Date,Expiry Date,Purity,Purity outcome';
  const row = (code: string, cells: string) =>
    `${headings}\n${code},BPC-157,10mg,Northfield,5,8,2026-01-15,2030-01-15,${cells}`;
  for (const code of ['LOT', 'FILE'])
    expect(JSON.stringify((await importInto(api, 'batches', row(code, '62%,passed'))).body)).toContain(
      message,
    );
  expect((await published()).purityResult).toBeNull();
  await importInto(api, 'batches', row('LOT', '62%,'));
  expect((await published()).verdict).toBe('failed_test');
});

test("a report keeps the limit that it was held to, a product can have its own, and a person's failure stands", async () => {
  const { add, api, batch, reports, published, path } = await shopWithBatch();
  await add({
    reportDate: '2026-01-01',
    purityResult: '96%',
    endotoxinResult: '9 EU/mg',
    endotoxinPass: true,
  });
  await api.put('/api/settings', { minPurity: 98 });
  await api.put(`/api/peptides/${batch.peptideId}`, { maxEndotoxin: 5, minNetContentPercent: 80 });
  expect((await api.put(path, { purityResult: '96%', purityPass: true, labReportNumber: 'A' })).status).toBe(
    200,
  );
  expect((await reports())[0]).toMatchObject({ purityPass: true, endotoxinPass: true });
  expect((await reports())[0].limits).toEqual({ purity: 'at least 95%' });

  const { body } = await add({
    reportDate: '2025-01-01',
    purityResult: '96%',
    netContentResult: '8.5 mg',
    endotoxinResult: '4 EU/mg',
  });
  expect(body).toMatchObject({
    purityPass: false,
    netContentPass: true,
    endotoxinPass: true,
    limits: {
      purity: 'at least 98%',
      netContent: 'at least 80% of the label (8 mg)',
      endotoxin: 'at most 5 EU/mg',
    },
  });
  expect((await published()).verdict).toBe('verified');
  await add({ reportDate: '2026-02-01', purityResult: '99.9%', purityPass: false });
  expect((await published()).verdict).toBe('failed_test');
  expect((await api.put(`/api/peptides/${batch.peptideId}`, { maxEndotoxin: '' })).body).toMatchObject({
    maxEndotoxin: null,
    minNetContentPercent: 80,
  });
});

test('the owner can require a COA before approval', async () => {
  const { add, api, path, batch, server } = await shopWithBatch({ status: 'testing' });
  const earlier = await server.given.batch();
  await api.put('/api/settings', { requireCoa: true });
  const refused = {
    status: 400,
    body: { message: expect.stringContaining('needs a COA before it can be approved') },
  };
  expect(await api.put(path, { status: 'approved' })).toMatchObject(refused);
  expect(
    await api.post('/api/batches', { ...batch, customBatchCode: 'NEW', status: 'approved' }),
  ).toMatchObject(refused);
  expect((await api.put(`/api/batches/${earlier.id}`, { status: 'approved', quantity: 7 })).status).toBe(200);
  await add({ file: await aPdf() });
  expect((await api.put(path, { status: 'approved' })).body.verdict).toBe('verified');
});

test('a file that was exported before a retest does not overwrite it', async () => {
  const { add, api, reports } = await shopWithBatch({
    purityResult: '99%',
    labResultsDate: '2026-01-01',
    labReportNumber: 'P-1',
  });
  const exported = (await api.get('/api/export/batches.csv')).text;
  await add({ reportDate: '2026-06-01', reportNumber: 'P-2', purityResult: '96%' });
  const before = await reports();
  expect((await importInto(api, 'batches', exported)).body).toMatchObject({ updated: 0 });
  expect(await reports()).toEqual(before);
});

test("no change to a batch's own fields brings an earlier pass forward over a failure", async () => {
  const first = {
    labResultsDate: '2026-03-01',
    purityResult: '99%',
    endotoxinResult: '1 EU/mg',
    endotoxinPass: true,
  };
  const { add, api, path, published } = await shopWithBatch(first);
  await add({ reportDate: '2026-04-01', endotoxinResult: '48 EU/mg', endotoxinPass: false });
  for (const changes of [
    { purityResult: '98%', labResultsDate: '2026-04-05' },
    { endotoxinResult: 'Pending' },
  ])
    expect(await api.put(path, changes)).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining('failure of the Endotoxin test') },
    });
  expect((await published()).verdict).toBe('failed_test');
  await api.put(path, { endotoxinResult: '0.48 EU/mg', endotoxinPass: true });
  expect((await published()).verdict).toBe('verified');
});

test('a COA that comes after an endotoxin report is a report of its own', async () => {
  const { add, api, path, published, isPublic, reports } = await shopWithBatch();
  const [endotoxin, coa] = [await aPdf('Endotoxin'), await aPdf('Purity')];
  await add({ file: endotoxin, endotoxinResult: '1 EU/mg', endotoxinPass: true });
  await api.put(path, formOf({ coa, purityResult: '99%' }));
  expect(await published()).toMatchObject({
    coaUrl: `/files/${sha256(coa)}`,
    purityPass: true,
    endotoxinPass: true,
  });
  expect([await isPublic(endotoxin), (await reports()).length]).toEqual([true, 2]);
});
