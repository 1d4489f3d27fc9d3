import { expect, onTestFinished, test } from 'vitest';
import { recodeBatch } from '#shared-types/batches/code-claims.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import {
  IMPORT_LIMITS,
  importEvent,
  importRefusal,
  importReport,
  MEGABYTE,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { formOf } from '#tests/support/api-client.ts';
import { newDatabase } from '#tests/support/database.ts';
import { aBatch, anOrder } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import { exportFrom, importInto, SAMPLE_FILES, startStockedShop } from '#tests/support/spreadsheets.ts';

test('a shop brings in its records, and importing them again changes nothing', async () => {
  const { api, server, visitor } = await startStockedShop();

  expect((await visitor.get('/api/batches/code/00123')).body).toMatchObject({
    verdict: 'verified',
    purityResult: '99.4%',
  });
  expect((await server.rows('allocations')).map(({ quantity }) => quantity).sort((a, b) => a - b)).toEqual([
    1, 3,
  ]);
  expect(
    (await server.rows('inventoryItems')).map(({ stockLevel }) => stockLevel).sort((a, b) => a - b),
  ).toEqual([7, 20, 100]);
  expect(await server.rows('attentionItems')).toEqual([]);

  const head = await server.services.db('syncState').first();
  for (const [kind, file] of Object.entries(SAMPLE_FILES)) {
    const report = importReport.parse((await importInto(api, kind, file)).body);
    expect(report).toMatchObject({
      created: 0,
      updated: 0,
      unchanged: kind === 'inventory' ? 3 : 2,
      notes: [],
    });
    expect(await exportFrom(api, kind)).toContain(kind === 'orders' ? '1001,00123,3' : 'BPC-157,10,mg');
  }
  expect(await server.services.db('syncState').first()).toEqual(head);
});

test('a BOM, semicolons, 12,50, a title row and the code 00123 give the same as a clean file', async () => {
  const { api, server } = await startShop();
  await server.given.peptide();
  const untidy =
    '\uFEFFOur batches\r\n\r\nBatch Code;Peptide;Seller;Price;Qty;Manufacture Date;Expiry\r\n00123;bpc-157 10 mg;North;12,50;40;15.01.2026;01.03.2028\r\n';
  const clean =
    'batchCode,peptideName,dose,doseUnit,sellerName,price,quantity,manufactureDate,expiryDate\n00123,BPC-157,10,mg,North,12.50,40,2026-01-15,2028-03-01';

  expect((await importInto(api, 'batches', untidy)).body.created).toBe(1);
  expect(await server.rows('batches')).toMatchObject([
    { batchCode: '00123', priceCents: 1250, expiryDate: '2028-03-01' },
  ]);
  expect((await importInto(api, 'batches', clean)).body).toMatchObject({
    created: 0,
    updated: 0,
    unchanged: 1,
  });
});

test('dates like 01/11/2026 are asked about, and the preview spells the answer and saves nothing', async () => {
  const { api, server } = await startShop();
  const file = 'Order #,Order Date\n7,01/11/2026';

  const asked = await importInto(api, 'orders', file, { dryRun: true });
  expect(asked.status).toBe(400);
  expect(importRefusal.parse(asked.body)).toMatchObject({
    field: 'dateOrder',
    dateQuestion: { row: 2, mdy: 'January 11, 2026', dmy: 'November 1, 2026' },
  });
  const preview = await importInto(api, 'orders', file, { dryRun: true, dateOrder: 'dmy' });
  expect(preview.body).toMatchObject({
    created: 1,
    notes: [{ message: expect.stringContaining('November 1, 2026') }],
  });
  expect(await server.rows('orders')).toEqual([]);

  await importInto(api, 'orders', file, { dateOrder: 'dmy' });
  expect(await server.rows('orders')).toMatchObject([{ orderDate: '2026-11-01' }]);
});

test('every problem is named by row, column and cause, and nothing is saved', async () => {
  const { api, server } = await startStockedShop();
  const { status, body } = await importInto(
    api,
    'batches',
    `Code,Peptide,Seller,Price,Qty,Manufacture date,Expiry date,Purity
GOOD,BPC-157,North,1,1,2026-01-01,2027-01-01,
B,BPC-157 15mg,,free,1,2026-01-01,2027-01-01,
C,BPC-157,North,1,1,2026-01-01,2025-01-01,
D,BPC-157,North,1,1,2026-01-01,2027-01-01,>90%
good,BPC-157,North,1,2,2026-01-01,2027-01-01,
00123,TB-500,North,1,1,2026-01-01,2027-01-01,`,
  );
  expect(status).toBe(400);
  expect(
    importRefusal.parse(body).problems?.map(({ row, column, message }) => `${row} ${column}: ${message}`),
  ).toEqual([
    '3 Price: Price must be an amount (found “free”).',
    expect.stringContaining('3 Peptide: There is no peptide “BPC-157 15mg”'),
    '3 Seller: Seller name is required.',
    '4 Expiry date: Expiry date cannot be before the manufacture date.',
    expect.stringContaining('5 Purity outcome: Customers are told whether “>90%” passed'),
    expect.stringContaining('6 Qty: Batch GOOD is also on row 2'),
    expect.stringContaining('7 Peptide: Batch 00123 already exists, and is BPC-157 10mg'),
  ]);
  expect(await server.rows('batches')).toHaveLength(2);

  expect((await importInto(api, 'peptides', 'Dose\n5\n10')).body.problems).toEqual([
    { column: 'Peptide name', message: 'The file has no “Peptide name” column, which row 2 needs.' },
  ]);
  const orders = 'Order,Batch,Qty\n1,NOPE,1\n2,"00123, TB5-A7",2';
  expect((await importInto(api, 'orders', orders)).body.problems).toMatchObject([
    { row: 2, column: 'Batch' },
    { row: 3, column: 'Qty' },
  ]);
});

test('past orders take no stock and raise no warning, even of a rejected batch', async () => {
  const { api, server } = await startShop();
  await server.given.batch({ customBatchCode: 'BAD', status: 'rejected', quantity: 1, addToInventory: true });
  expect((await importInto(api, 'orders', 'Order,Batch,Qty,Date\n#9,bad,50,2026-01-01')).body.created).toBe(
    1,
  );
  expect(await server.rows('inventoryItems')).toMatchObject([{ stockLevel: 1 }]);
  expect(await server.rows('attentionItems')).toEqual([]);
});

test('rows whose order number only says that there is none are refused, not made one order', async () => {
  const { api, server } = await startShop();
  const { body } = await importInto(api, 'orders', 'Order,Notes\nn/a,First\nNaN,Second\n7,Third');
  expect(body.problems).toMatchObject([
    { row: 2, column: 'Order' },
    { row: 3, column: 'Order' },
  ]);

  await server.given.order({ orderNumber: 'NA' });
  expect((await importInto(api, 'orders', await exportFrom(api, 'orders'))).body.unchanged).toBe(1);
});

test('an empty shop takes an export with stock below zero and a code that two batches share', async () => {
  const { api, server } = await startShop();
  const peptide = await server.given.peptide();
  for (const [status, take] of [
    ['approved', 105],
    ['rejected', 2],
  ] as const) {
    const batch = aBatch(peptide, { batchCode: 'TWICE', status, inventoryItemId: newId() });
    await server.run(createBatch, batch, { phase: 'sync' });
    await server.run(recordOrder, anOrder([{ id: batch.id, take }]), { phase: 'sync' });
  }
  expect(await exportFrom(api, 'inventory')).toMatch(/TWICE,'?-5,/);

  const database = await newDatabase();
  onTestFinished(() => database.close());
  const empty = await startShop({ database });
  const lines = (text: string) => text.split('\r\n').sort();
  for (const kind of Object.keys(SAMPLE_FILES)) {
    const file = await exportFrom(api, kind);
    expect((await importInto(empty.api, kind, file)).status, kind).toBe(200);
    expect(lines(await exportFrom(empty.api, kind))).toEqual(lines(file));
    expect((await importInto(empty.api, kind, file)).body).toMatchObject({ created: 0, updated: 0 });
  }
  expect((await empty.visitor.get('/api/batches/code/TWICE')).body.verdict).toBe('rejected');
  const kinds = (await empty.server.rows('attentionItems')).map(({ kind }) => kind);
  expect(kinds.sort()).toEqual(['duplicate-code', 'oversold']);

  const [batch] = await empty.server.rows('batches');
  await empty.server.run(recodeBatch, { id: batch!.id, batchCode: 'ONCE' });
  const stale = await importInto(empty.api, 'orders', await exportFrom(api, 'orders'));
  expect(stale.body).toMatchObject({ problemCount: 2, message: expect.stringContaining('not shared here') });
});

test('exports cannot run as formulas, and import back unchanged into the same shop and an empty one', async () => {
  const { api, server, visitor } = await startStockedShop();
  await server.given.order({ orderNumber: '+7', customerName: '=SUM(A1)', notes: '- "two",\nlines; α' });
  await server.given.order({
    orderNumber: '8',
    customerName: '<b>',
    customerEmail: 'one@example.com',
    batchCode: '00123',
  });
  await server.given.order({ orderNumber: '9.001' });
  await server.given.order({ orderNumber: '8', customerEmail: 'two@example.com' });
  await importInto(
    api,
    'batches',
    'Code,Recall reason,Recall notice,Endotoxin outcome\n00123,@retest,Stop using it,failed',
  );
  expect(await exportFrom(api, 'orders')).toContain("\r\n'+7,,,'=SUM(A1),");

  const database = await newDatabase();
  onTestFinished(() => database.close());
  const empty = await startShop({ database });
  const lines = (text: string) => text.split('\r\n').sort();
  for (const kind of Object.keys(SAMPLE_FILES)) {
    const file = await exportFrom(api, kind);
    expect(file.startsWith('\uFEFF')).toBe(true);
    expect((await importInto(api, kind, file)).body).toMatchObject({ created: 0, updated: 0, notes: [] });
    expect((await importInto(empty.api, kind, file)).status).toBe(200);
    expect(lines(await exportFrom(empty.api, kind))).toEqual(lines(file));
  }
  expect((await empty.server.rows('orders')).map(({ customerName }) => customerName)).toEqual(
    expect.arrayContaining(['=SUM(A1)', '<b>']),
  );
  for (const each of [visitor, empty.visitor])
    expect((await each.get('/api/batches/code/00123')).body.verdict).toBe('recalled');
});

test('a long import reports progress, and one that was interrupted is finished by running it again', async () => {
  const { api, server } = await startStockedShop();
  const rows = Array.from({ length: 2200 }, (_, index) => `${5000 + index},00123,2,2026-02-01`);
  const file = ['orderNumber,batchCode,quantity,orderDate', ...rows].join('\n');
  const { db } = server.services;

  await db.raw(`alter table orders add constraint fault check ("orderNumber" <> '6100')`);
  const request = {
    method: 'POST',
    headers: api.headers,
    body: formOf({ progress: true, file: Buffer.from(file) }),
  };
  const interrupted = await (await fetch(`${api.url}/api/import/orders`, request)).text();
  await db.raw('alter table orders drop constraint fault');
  const events = interrupted
    .trim()
    .split('\n')
    .map((line) => importEvent.parse(JSON.parse(line)));
  expect(events).toContainEqual({ progress: { stage: 'checking', done: 2200, total: 2200 } });
  expect(events.slice(-2)).toMatchObject([
    { progress: { stage: 'saving', done: 1000 } },
    { refusal: { code: 'server_error' } },
  ]);

  let queries = 0;
  db.on('query', () => queries++);
  expect((await importInto(api, 'orders', file)).body).toMatchObject({ created: 1200, unchanged: 1000 });
  expect(queries).toBeLessThan(300);
  expect((await server.rows('batches')).find(({ batchCode }) => batchCode === '00123')?.packedQuantity).toBe(
    4403,
  );
  expect(new Set((await exportFrom(api, 'orders')).trim().split('\r\n')).size).toBe(1 + 3 + 2200);
  expect((await api.get('/api/coa-tracking')).body).toHaveLength(3 + 2200);
});

test('requests that are not an import get a clear refusal', async () => {
  const { api, visitor } = await startShop();
  const { peptides } = SAMPLE_FILES;
  expect((await importInto(visitor, 'peptides', peptides)).status).toBe(401);
  expect((await visitor.get('/api/export/orders.csv')).status).toBe(401);
  expect((await importInto(api, 'vials', peptides)).status).toBe(404);
  expect((await api.get('/api/export/vials.csv')).status).toBe(404);
  expect((await api.post('/api/import/peptides', {})).body).toMatchObject({ code: 'invalid', field: 'file' });
  expect((await importInto(api, 'peptides', peptides, { dryRun: 'perhaps' })).body.field).toBe('dryRun');
  expect((await importInto(api, 'peptides', peptides, { dateOrder: 'ydm' })).body.field).toBe('dateOrder');
  const tooLarge = await importInto(
    api,
    'peptides',
    Buffer.alloc(IMPORT_LIMITS.megabytes * MEGABYTE + 2, 'a'),
  );
  expect([tooLarge.status, tooLarge.body.message]).toEqual([413, expect.stringContaining('25MB')]);
});
