import { expect, test } from 'vitest';
import type { BatchFields } from '#shared-types/batches/batch-fields.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { Warned } from '#shared-types/commands/refusal.ts';
import { createInventoryItem, editInventoryItem } from '#shared-types/inventory/commands.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import type { PeptideFields } from '#shared-types/peptides/peptide.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { startPackingShop } from '#tests/packing/packing-shop.ts';
import { aBatch, anOrder, aPeptide, TODAY } from '#tests/support/inputs.ts';

/** A tablet, batch X of BPC-157 10mg with ten vials, and Ada Sample's store order 1001. */
async function openShop() {
  const shop = await startPackingShop([{ name: 'BPC-157 10mg' }], 1);
  const stocked = await shop.stock('X', 'BPC-157', 10, { shortLink: 'https://qr.example/aB3' });
  await shop.syncAll();
  return { ...shop, ...stocked, tablet: shop.tablets[0] };
}

/** None if it was saved. */
function questionsOf(saving: Promise<unknown>): Promise<string[]> {
  return saving.then(
    () => [],
    (error: unknown) => (error instanceof Warned ? error.questions : Promise.reject(error as Error)),
  );
}

test('an unlikely batch is asked about at a screen, once, and stops neither sync nor REST', async () => {
  const { server, tablet, peptide, syncAll, bell } = await openShop();
  const ask = (fields: Partial<BatchFields>) => questionsOf(tablet.run(createBatch, aBatch(peptide, fields)));
  const cases: [Partial<BatchFields>, string][] = [
    [{ labResultsDate: '2062-03-01' }, 'The lab results date, 03/01/2062, is in the future.'],
    [{ manufactureDate: '2026-06-16' }, 'The manufacture date, 06/16/2026, is in the future.'],
    [
      { labDispatchDate: '2026-03-05', labReceiveDate: '2026-03-01' },
      'The lab receive date, 03/01/2026, is before the lab dispatch date, 03/05/2026.',
    ],
    [{ labResultsDate: '2025-03-01' }, 'is before the manufacture date, 01/15/2026.'],
    [{ expiryDate: '2062-03-01' }, 'is more than ten years after the manufacture date'],
    [{ expiryDate: '2026-03-01' }, 'has passed'],
    [{ priceCents: 125000 }, 'The price is $1,250.00 for each vial.'],
    [{ purity: { result: '992%', pass: true } }, 'is above 100%'],
    [{ shortLink: 'http://QR.example/aB3/' }, 'Batch X already has this short link'],
  ];
  for (const [fields, words] of cases) expect(await ask(fields)).toEqual([expect.stringContaining(words)]);
  expect(await tablet.rows('batches')).toHaveLength(1);
  const usual = {
    labDispatchDate: TODAY,
    labReceiveDate: TODAY,
    labResultsDate: TODAY,
    expiryDate: '2099-01-01',
  };
  expect(
    await ask({ ...usual, shortLink: 'https://qr.example/ab3', purity: { result: '≥ 99.2%', pass: true } }),
  ).toEqual([]);

  const odd = aBatch(peptide, { labResultsDate: '2062-03-01' });
  await tablet.run(createBatch, odd, { force: true });
  const edit = async (changes: Partial<BatchFields>) =>
    questionsOf(tablet.run(editBatch, editOf<BatchFields>((await tablet.get('batches', odd.id))!, changes)));
  expect(await edit({ labName: 'Harbor Analytical' })).toEqual([]);
  expect(await edit({ labDispatchDate: '2027-01-01' })).toEqual([expect.stringContaining('in the future')]);

  await syncAll();
  await server.given.batch({ peptideId: peptide.id, labResultsDate: '2062-03-01' });
  const dates = (await server.rows('batches')).map(({ labResultsDate }) => labResultsDate);
  expect(dates.filter((date) => date === '2062-03-01')).toHaveLength(2);
  expect(await bell()).toEqual([]);
});

test('a second identical peptide and a shared prefix are asked about', async () => {
  const { tablet } = await openShop();
  const ask = (fields: Partial<PeptideFields>) => questionsOf(tablet.run(createPeptide, aPeptide(fields)));
  const twin = ['BPC-157 10mg already exists. Saving makes a second product of that name.'];
  expect(await ask({})).toEqual(twin);
  expect(await ask({ name: 'bpc 157', dose: 10_000, doseUnit: 'mcg', prefix: 'B' })).toEqual(twin);
  expect(await ask({ dose: 5, prefix: 'BPC005' })).toEqual([]);
  expect(await ask({ name: 'Semaglutide', prefix: 'SEM010' })).toEqual([]);
  expect(await ask({ name: 'Semax', prefix: 'sem010' })).toEqual([
    'Semaglutide 10mg already has the prefix SEM010, so their batch codes will look alike.',
  ]);
});

test('renaming a peptide says what it affects, and shows in the history of the batches that it had then', async () => {
  const { api, tablet, peptide, batch, syncAll } = await openShop();
  await tablet.run(recordOrder, anOrder([{ ...batch, take: 3 }]));
  const edit = (changes: Partial<PeptideFields>) => editOf<PeptideFields>(peptide, changes);
  expect(await questionsOf(tablet.run(editPeptide, edit({ prefix: 'BPC' })))).toEqual([]);
  expect(await questionsOf(tablet.run(editPeptide, edit({ dose: 5 })))).toEqual([
    '1 batch of BPC-157 10mg will verify as BPC-157 5mg, including 3 vials already packed. Save only to correct a mistake.',
  ]);

  await tablet.run(editPeptide, edit({ dose: 5 }), { force: true });
  const later = aBatch(peptide);
  await tablet.run(createBatch, later);
  await syncAll();
  expect((await api.get(`/api/batches/${batch.id}/history`)).body).toMatchObject([
    { event: 'Its product was edited', changes: [{ field: 'Dose', from: '10', to: '5' }] },
    { event: 'Added' },
  ]);
  expect((await api.get(`/api/batches/${later.id}/history`)).body).toMatchObject([{ event: 'Added' }]);
});

test("an order's date, and another customer's name under a store order's number, are asked about", async () => {
  const { tablet, batch } = await openShop();
  const ask = (fields: object) => questionsOf(tablet.run(recordOrder, anOrder([batch], fields)));
  const future = ['The order date, 06/15/2062, is in the future.'];
  expect(await ask({ orderDate: '2062-06-15' })).toEqual(future);
  expect(await ask({ orderDate: '2025-06-15' })).toEqual(['The order date, 06/15/2025, is 365 days ago.']);
  const id = newId();
  expect(await ask({ id, orderDate: '2026-05-01' })).toEqual([]);
  const edit = { id, changes: { orderDate: '2062-06-15' }, base: { orderDate: '2026-05-01' } };
  expect(await questionsOf(tablet.run(editOrder, edit))).toEqual(future);

  expect(await ask({ orderNumber: '#1001', customerName: 'Bo Example' })).toEqual([
    "Order #1001 already exists! It is the store's order for Ada Sample. Saving adds Bo Example's vials to it.",
  ]);
  expect(await ask({ orderNumber: '1001', customerName: 'A. Sample' })).toEqual([]);
});

test('crossed stock limits, a count that is a digit off, and a changed public URL are asked about', async () => {
  const { tablet, peptide } = await openShop();
  const item = (await tablet.rows('inventoryItems'))[0]!;
  const crossed = ['The minimum stock, 2,000, is above the maximum, 1,000.'];
  const added = { id: newId(), peptideId: peptide.id, minStockLevel: 2000 };
  expect(await questionsOf(tablet.run(createInventoryItem, added))).toEqual(crossed);
  const edit = (more: object) =>
    questionsOf(tablet.run(editInventoryItem, { id: item.id, changes: {}, base: {}, ...more }));
  expect(await edit({ changes: { minStockLevel: 2000 }, base: { minStockLevel: 10 } })).toEqual(crossed);
  expect(await edit({ count: countOf(item, 100) })).toEqual([
    'The record has 10 in stock, so a count of 100 books 90 vials in.',
  ]);
  expect(await edit({ count: countOf(item, 0) })).toEqual([expect.stringContaining('books 10 vials out')]);
  expect(await edit({ count: countOf(item, 7) })).toEqual([]);

  const move = (from: string, publicUrl: string) =>
    questionsOf(tablet.run(editSettings, { id: 'shop', changes: { publicUrl }, base: { publicUrl: from } }));
  expect(await move('', 'https://a.example')).toEqual([]);
  expect(await move('https://a.example', 'https://a.example/')).toEqual([]);
  expect(await move('https://a.example', 'https://b.example')).toEqual([
    expect.stringContaining('already printed lead to https://a.example.'),
  ]);
});
