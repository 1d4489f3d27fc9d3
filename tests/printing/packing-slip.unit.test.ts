import { expect, test } from 'vitest';
import { readSlipContent } from '#pwa/domain-ui/packing-slip/slip-content.ts';
import { makeSlips } from '#pwa/domain-ui/packing-slip/slip-pdf.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import type { Command, InputOf } from '#shared-types/commands/command.ts';
import { Overlay } from '#shared-types/commands/overlay.ts';
import { plan } from '#shared-types/commands/plan.ts';
import { NO_ROWS } from '#shared-types/commands/row-source.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { slipUrl } from '#shared-types/orders/slip-url.ts';
import { FREE_WATER_LINE_ID } from '#shared-types/packing/allocation.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { aBatch, anOrder, aPeptide, TODAY } from '#tests/support/inputs.ts';
import { bytesOf, FACES, printPdf } from '#tests/support/printed.ts';
import { readQr } from '#tests/support/read-qr.ts';

const PUBLIC_URL = 'https://verify.example.com';

function startRecords() {
  const rows = new Overlay(NO_ROWS);
  async function run<Given extends Command>(command: Given, input: InputOf<Given>) {
    const envelope = { id: newId(), name: command.name, at: `${TODAY}T12:00:00.000Z`, input };
    for (const change of (await plan(rows, command, envelope, 'entry')).changes) rows.put(change);
    return input;
  }
  const make = async (orderId: string) =>
    makeSlips([await readSlipContent(rows, orderId)], PUBLIC_URL, FACES);
  return {
    rows,
    run,
    batch: async (peptide: object, fields = {}) =>
      run(createBatch, aBatch(await run(createPeptide, aPeptide(peptide)), fields)),
    make,
    print: async (orderId: string) => printPdf(await bytesOf((await make(orderId)).pdf), 150),
  };
}

test("a store order's slip has its lines, batches and address, and a QR that opens its certificates", async () => {
  const { rows, run, batch, print } = startRecords();
  const early = await batch({ name: 'Thymosin α1' }, { batchCode: 'THY010AAAA', expiryDate: '2027-03-01' });
  const late = await batch({ name: 'Thymosin α1' }, { batchCode: 'THY010BBBB' });
  const water = await batch({ name: 'Bacteriostatic Water', doseUnit: 'mL' }, { batchCode: 'BAC010K7M2' });
  const { id, slipToken } = await run(
    recordOrder,
    anOrder([], { orderNumber: '1042', slipToken: '7K2M9QXW4TBR0HCD5ZNF' }),
  );
  const lines = [
    {
      id: 1,
      name: 'Thymosin α1 (Thymalfasin) Lyophilised Powder, Research Grade ≥99%',
      sku: '',
      attributes: ['10mg'],
      quantity: 5,
    },
    { id: 2, name: 'Cold pack', sku: '', attributes: [], quantity: 1 },
  ];
  const shipping = {
    firstName: 'Sample',
    lastName: 'Müller',
    address1: '1 Example Street',
    address2: '',
    city: 'Springfield',
    state: 'IL',
    postcode: '62701',
    country: 'US',
  };
  rows.put({ table: 'orders', row: { ...(await rows.get('orders', id)), store: { lines, shipping } } });
  const packings = [
    { batchId: early.id, lineId: 1, quantity: 2 },
    { batchId: late.id, lineId: 1, quantity: 3 },
    { batchId: water.id, lineId: FREE_WATER_LINE_ID, quantity: 1 },
  ];
  await run(packOrder, { id, packedOn: TODAY, packings });

  const [page, ...more] = await print(id);

  expect(more).toEqual([]);
  expect(await readQr(page.image)).toBe(slipUrl(PUBLIC_URL, slipToken));
  const text = page.text.replace(/\s+/g, ' ');
  expect(text).toContain('Sample Müller 1 Example Street Springfield IL 62701');
  expect(text).toContain('Research Grade ≥99%, 10mg THY010AAAA 03/01/2027 5 2 THY010BBBB 03/01/2028 3');
  expect(text).toContain('Cold pack — 1 Bacteriostatic Water 10mL (free) BAC010K7M2 03/01/2028 1');
  expect(text).not.toMatch(/Northfield|18\.75/);
});

test("a slip never holds the order's staff note", async () => {
  const { run, batch, print } = startRecords();
  const order = anOrder([await batch({})], { customerName: 'Sample Buyer', staffNote: 'Slow to pay' });
  const [page] = await print((await run(recordOrder, order)).id);
  expect(page.text).toContain('Sample Buyer');
  expect(page.text).not.toContain('Slow to pay');
});

test('a long order goes on to more pages and loses no batch', async () => {
  const { run, batch, print } = startRecords();
  const batches = [];
  for (let count = 0; count < 45; count++) batches.push(await batch({}));

  const pages = await print((await run(recordOrder, anOrder(batches))).id);

  expect(pages.map(({ text }) => /Page \d of \d/.exec(text)?.[0])).toEqual(
    [1, 2, 3].map((page) => `Page ${page} of 3`),
  );
  const printedCodes = pages.flatMap(({ text }) => text.match(/BPC010\w{12}/g) ?? []);
  expect(printedCodes).toEqual(batches.map(({ batchCode }) => batchCode).sort());
});

test.each([
  ['见本 🧪 Sample', '?? ? Sample'],
  ['नमूना\tSample', '????? Sample'],
  ['ⵜⴰⵎ ߒߞߏ', '??? ???'],
  ['<b>=SUM(A1)</b>', '<b>=SUM(A1)</b>'],
])('with no fonts on the device, the name %s prints as %s', async (customerName, printed) => {
  const { run, print } = startRecords();
  const [page] = await print((await run(recordOrder, anOrder([], { customerName }))).id);
  expect(page.text).toContain(printed);
  expect(page.text).toContain('No batches are recorded for this order.');
});

test('a slip says which of its texts lose characters, and no others', async () => {
  const { run, batch, make } = startRecords();
  const batches = [await batch({ name: '肽' }), await batch({ name: 'Thymosin α1?' })];
  const { id } = await run(recordOrder, anOrder(batches, { customerName: '见本 Sample' }));
  expect((await make(id)).unprintable).toEqual(['见本 Sample', '肽 10mg']);
});

test('a slip prints a code or an order number as it is, or not at all', async () => {
  const { run, batch, make } = startRecords();
  const orderOf = async (batchCode: string, fields = {}) =>
    (await run(recordOrder, anOrder([await batch({}, { batchCode })], fields))).id;
  await expect(make(await orderOf('批次-甲7'))).rejects.toThrow('in the batch code 批次-甲7');
  await expect(make(await orderOf('A7', { orderNumber: '单7' }))).rejects.toThrow('in the order number 单7');
});

test('the slip of an order that was merged is that of the order it became', async () => {
  const { rows, run, batch } = startRecords();
  const first = await run(recordOrder, anOrder([await batch({})], { orderNumber: '7' }));
  const second = await run(recordOrder, anOrder([await batch({})], { orderNumber: '#7' }));

  const content = await readSlipContent(rows, second.id);

  expect([content.order.id, content.rows.length]).toEqual([first.id, 2]);
  await expect(readSlipContent(rows, newId())).rejects.toThrow('Order not found');
});
