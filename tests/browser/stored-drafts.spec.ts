import { readFile } from 'node:fs/promises';
import { expect, test } from './support/fixtures.ts';

/** The keys of localStorage that hold somebody's work. The others are choices that cost a tap to make again. */
const DRAFTS = new URL('../fixtures/local-storage-2.0.json', import.meta.url);

test('rule 30: a shelf count and a form that release 2.0 put aside are still there', async ({
  shop,
  openTablet,
}) => {
  const { peptideId } = await shop.given.batch({ customBatchCode: 'LOT-1' });
  const { body: item } = await shop.api.post('/api/inventory', {
    peptideId,
    batchNumber: 'LOT-1',
    stockLevel: 10,
  });
  await shop.given.order({ batchCode: 'LOT-1', quantity: 2 });
  const tablet = await openTablet();
  const { page } = tablet;
  await page.evaluate(
    (drafts) =>
      Object.entries(drafts).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value))),
    JSON.parse((await readFile(DRAFTS, 'utf8')).replace('ITEM-ID', item.id)),
  );

  await page.goto('/inventory/count');
  await expect(page.getByRole('main')).toContainText(
    /“Add New Peptide” was not saved.*Peptide Name: Selank\s*Dose: 5/,
  );
  await tablet.press('Review and Save');
  await tablet.press('Save Count');
  // Seven were counted, and two were sold afterwards.
  await expect
    .poll(async () => (await shop.api.get('/api/inventory')).body)
    .toMatchObject([{ stockLevel: 5 }]);
});
