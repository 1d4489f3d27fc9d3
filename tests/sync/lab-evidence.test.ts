import { expect, test } from 'vitest';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { aBatch, anOrder } from '#tests/support/inputs.ts';
import { releasedBackupWith } from '#tests/support/released-backup.ts';
import { aPdf } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { importInto } from '#tests/support/spreadsheets.ts';
import { changeBatch, inEitherOrder } from './two-tablets.ts';

const FAILED = { result: '48 EU/mg', pass: false };
const PASSED = { result: '0.4 EU/mg', pass: true };
const HEADINGS = 'Batch Code,Peptide,Dose,Seller,Price,Quantity,Manufacture Date,Expiry Date,Status';
const rowFor = (code: string) => `${code},BPC-157,10mg,Northfield,5,8,2026-01-15,2030-01-15,approved`;

test('an approved batch that failed a test, by any road, is not active, stops packing and is under the bell', async () => {
  const { server, api, visitor, addTablet, syncAll } = await startShop();
  const { peptideId } = await server.given.batch({ customBatchCode: 'REST', endotoxinResult: FAILED.result });
  await importInto(
    api,
    'batches',
    `${HEADINGS},Endotoxin,Endotoxin outcome\n${rowFor('FILE')},48 EU/mg,failed`,
  );
  const tablet = await addTablet();
  const entered = aBatch({ id: peptideId }, { batchCode: 'FORM', endotoxin: FAILED });
  await tablet.run(createBatch, entered);
  await expect(tablet.run(recordOrder, anOrder([entered]))).rejects.toThrow('FORM failed the Endotoxin test');
  await syncAll();

  for (const batchCode of ['REST', 'FILE', 'FORM']) {
    expect((await visitor.get(`/api/batches/code/${batchCode}`)).body).toMatchObject({
      verdict: 'failed_test',
      failedTests: ['endotoxin'],
    });
    expect((await api.post('/api/coa-tracking', { orderNumber: '1', batchCode })).body.code).toBe('warning');
  }
  expect((await api.get('/api/stats')).body.activeBatches).toBe(0);
  const bell = async () => (await server.rows('attentionItems')).map(({ kind }) => kind).sort();
  await server.given.order({ batchCode: 'FORM', force: true });
  expect(await bell()).toEqual(['failed-test', 'failed-test', 'failed-test', 'unfit-batch']);

  const idOf = async (code: string) => (await visitor.get(`/api/batches/code/${code}`)).body.id;
  await api.put(`/api/batches/${entered.id}`, { endotoxinResult: PASSED.result, endotoxinPass: true });
  await api.put(`/api/batches/${await idOf('FILE')}`, { status: 'rejected' });
  await api.post(`/api/batches/${await idOf('REST')}/recall`, { reason: 'Endotoxin', publicNotice: 'Stop.' });
  expect(await bell()).toEqual([]);
  expect((await api.get('/api/stats')).body.activeBatches).toBe(1);
});

inEitherOrder(
  'rule 9: an approval that crossed a failed test is not green until the result is corrected',
  async (shop) => {
    await changeBatch(shop.a, shop.x.batch, { status: 'testing' });
    await shop.sync();
    await changeBatch(shop.a, shop.x.batch, { status: 'approved' });
    await changeBatch(shop.b, shop.x.batch, { endotoxin: FAILED });
    await shop.sync();
    expect([await shop.verdict('X'), await shop.kinds()]).toEqual(['failed_test', ['failed-test']]);

    await changeBatch(shop.a, shop.x.batch, { endotoxin: PASSED });
    await shop.sync();
    expect([await shop.verdict('X'), await shop.kinds()]).toEqual(['verified', []]);
  },
);

inEitherOrder('packing that crossed a failed test is under the bell', async (shop) => {
  await shop.a.run(recordOrder, anOrder([shop.x.batch]));
  await changeBatch(shop.b, shop.x.batch, { endotoxin: FAILED });
  await shop.sync();
  expect(await shop.kinds()).toEqual(['failed-test', 'unfit-batch']);
});

test("a shared code names the failed test of either batch, above the other's hold", async () => {
  const { server, visitor } = await startShop();
  const { id, peptideId } = await server.given.batch({ customBatchCode: 'TWIN', status: 'pending' });
  await server.run(recordOrder, anOrder([{ id }], { orderNumber: '1001' }));
  const twin = aBatch({ id: peptideId }, { batchCode: 'TWIN', endotoxin: FAILED });
  await server.run(createBatch, twin, { phase: 'sync' });
  for (const path of ['/v/TWIN', '/coa-lookup?q=1001'])
    expect((await visitor.get(path)).text).toContain('It did not pass the Endotoxin test.');
});

test('words for a test that was not done are no failure, and other words are no pass', async () => {
  const { server, api, visitor } = await startShop();
  const { id } = await server.given.batch({ customBatchCode: 'REST' });
  const notDone = ['Not Requested', 'N/A', 'n.a.', 'PENDING', 'not  tested.', 'Results pending', 'TBD', '—'];
  const results = ['Not detected', 'None', 'ND', '82%', 'Failed, retest pending', 'Na 40 ppm'];
  for (const result of [...notDone, ...results]) {
    await api.put(`/api/batches/${id}`, { heavyMetalResult: result });
    const { text } = await visitor.get('/v/REST');
    const isDone = results.includes(result);
    expect([text.includes('>FAIL<'), text.includes('Product Verified')], result).toEqual([isDone, !isDone]);
  }
  await api.put(`/api/batches/${id}`, { heavyMetalResult: 'Not Requested', heavyMetalPass: true });
  expect((await visitor.get('/v/REST')).text).not.toMatch(/>PASS<|It passed/);

  const rows = [...notDone.map((result) => `${result},`), 'Not Requested,no', ',Not Requested', 'N/A,failed'];
  const file = rows.map((cells, index) => `${rowFor(`F${index}`)},${cells}`).join('\n');
  const imported = await importInto(api, 'batches', `${HEADINGS},Endotoxin,Endotoxin outcome\n${file}`);
  expect(imported.body).toMatchObject({ created: rows.length });
  for (const [index, cells] of rows.entries())
    expect((await visitor.get(`/api/batches/code/F${index}`)).body.verdict, cells).toBe(
      cells.endsWith('failed') ? 'failed_test' : 'verified',
    );
});

test('a green banner says what it rests on, or that nothing is on file', async () => {
  const { server, visitor } = await startShop();
  const [coa, results] = [await aPdf(), { purityResult: '99.1%', purityPass: true, endotoxinPass: true }];
  for (const [fields, words] of [
    [{}, 'No lab results or certificate are on file for this batch.'],
    [{ labResultsUrl: 'https://lab.example/1' }, 'are on file for this batch, only a link to the lab.'],
    [{ coa }, 'Its certificate of analysis is on file'],
    [results, 'It passed the Purity and Endotoxin tests. No certificate of analysis is on file.'],
    [
      { ...results, coa },
      'It passed the Purity and Endotoxin tests. Its certificate of analysis is on file.',
    ],
  ] as const) {
    const { batchCode } = await server.given.batch(fields);
    for (const path of [`/v/${batchCode}`, `/coa-lookup?type=batch&q=${batchCode}`])
      expect((await visitor.get(path)).text).toContain(words);
  }
});

test('batches of release 1.0 that turn amber are under the bell, after a restore or a start, until put right', async () => {
  const { server, visitor, addTablet } = await startShop();
  const backup = await releasedBackupWith({
    batches: (rows) =>
      rows.map((row) => ({
        ...row,
        endotoxin: JSON.stringify(FAILED),
        heavyMetal: JSON.stringify({ result: 'Not Requested', pass: false }),
      })),
  });
  const items = async () =>
    (await server.rows('attentionItems')).filter(({ kind }) => kind === 'failed-test');
  const expected = [
    { message: expect.stringContaining('SAMPLE-GOOD is approved, but failed the Endotoxin test.') },
  ];
  await restoreBackup(server.services.db, backup, { isUpToDate: true });
  expect(await items()).toMatchObject(expected);

  // As the migration leaves a database.
  await server.services.db('attentionItems').where({ kind: 'failed-test' }).delete();
  const start = () => startShop({ database: server.database });
  await start();
  const [item] = await items();
  expect([item]).toMatchObject(expected);

  const tablet = await addTablet();
  await changeBatch(tablet, { id: item!.subjectId! }, { endotoxin: PASSED });
  await tablet.syncFully();
  expect(await items()).toEqual([]);
  expect((await visitor.get('/api/batches/code/SAMPLE-GOOD')).body.verdict).toBe('verified');

  await changeBatch(tablet, { id: item!.subjectId! }, { endotoxin: FAILED });
  await tablet.run(settleAttentionItem, { id: item!.id });
  await tablet.syncFully();
  await start();
  expect(await items()).toEqual([]);
});

test('through REST, a worse result does not inherit the pass of the old one', async () => {
  const { api, visitor, server } = await startShop();
  const { id, batchCode } = await server.given.batch({ endotoxinResult: '0.2 EU/mg', endotoxinPass: true });
  const put = (fields: object) => api.put(`/api/batches/${id}`, fields);
  const published = async () => (await visitor.get(`/api/batches/code/${batchCode}`)).body;

  expect((await put({ endotoxinResult: '0.1 EU/mg', quantity: 90 })).status).toBe(200);
  for (const endotoxinResult of ['48 EU/mg', '0.1 EU/mg FAIL', '0.1 EU/µg', 'Detected'])
    expect(await put({ endotoxinResult })).toMatchObject({
      status: 400,
      body: { field: 'endotoxinPass' },
    });
  expect(await published()).toMatchObject({ verdict: 'verified', endotoxinResult: '0.1 EU/mg' });
  await put({ endotoxinResult: '48 EU/mg', endotoxinPass: false });
  expect((await published()).verdict).toBe('failed_test');
});
