import { readFile } from 'node:fs/promises';
import { printPdf } from '#tests/support/printed.ts';
import {
  approveChosen,
  downloadLabels,
  openLastDelivery,
  receiveDelivery,
  sendSamples,
} from './support/delivery.ts';
import { SIZES } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ shopEnv: { PUBLIC_URL: 'https://verify.example.com' } });

test('a delivery is received, sampled, approved and labelled with no connection', async ({
  shop,
  openTablet,
}) => {
  const { peptideId } = await shop.given.batch({ sellerName: 'Acme', price: '12.50' });
  await shop.given.batch({ peptideId, sellerName: 'Other', price: '20' });
  for (const name of ['Selank', 'Semax']) await shop.given.peptide({ name, prefix: name.toUpperCase() });
  const tablet = await openTablet();
  const { page, dialog } = tablet;
  const batchesOf = async (seller: string) =>
    (await shop.api.get('/api/batches')).body.filter(({ sellerName }) => sellerName === seller);
  await tablet.setOffline(true);

  await test.step('by keyboard, in kits, with a row of its own dates', async () => {
    await page.goto('/batches/delivery');
    await tablet.fill({ Supplier: 'acme', 'Manufacture Date': '2025-01-15', 'Expiry Date': '2034-01-15' });
    await page.getByLabel('Add a product').fill('bpc');
    await page.keyboard.press('Enter');
    const row = page.getByRole('group', { name: 'BPC-157 10mg' });
    await expect(row.getByLabel('Quantity')).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(row.getByLabel('Supplier lot')).toBeFocused();
    await row.getByLabel('Counted in').selectOption('Kits');
    await expect(row.getByLabel('Price per kit')).toHaveValue('125.00');
    await tablet.press('Save Delivery');
    await expect(row.getByLabel('Quantity')).toHaveAccessibleDescription('This field is required');
    await tablet.press('Give it other dates');
    const typed = {
      Quantity: '2',
      'Vials in a kit': '3',
      'Price per kit': '100',
      Shelf: 'A1',
      Expiry: '2030-01-01',
    };
    for (const [label, value] of Object.entries(typed)) await row.getByLabel(label).fill(value);
    await expect(row).toContainText('6 vials at $33.33 each, to the nearest cent');
    await page.setViewportSize(SIZES.phone);
    await tablet.expectAccessible();
    await page.setViewportSize(SIZES.landscape);
    await page.getByRole('link', { name: 'Batches' }).click();
    await tablet.press('Keep editing');
    await page.getByRole('button', { name: 'Save Delivery' }).dblclick();
    await expect(page.getByLabel('1 chosen')).toBeVisible();
  });

  await receiveDelivery(tablet, 'Birch', [
    { product: 'BPC-157 10mg', quantity: '1', supplierLot: 'L-1' },
    { product: 'Selank 10mg', quantity: '2', price: '30', supplierLot: 'L-2' },
    { product: 'Semax 10mg', quantity: '1', price: '30', supplierLot: 'L-3' },
  ]);
  await sendSamples(tablet, 'Alder Labs');
  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('Synced');
  expect(await batchesOf('acme')).toMatchObject([{ quantity: 6, price: '33.33', expiryDate: '2030-01-01' }]);
  const stock = (await shop.api.get('/api/inventory')).body.filter((item) => item.peptideId === peptideId);
  expect(stock.map(({ location, stockLevel }) => `${location} ${stockLevel}`).sort()).toEqual([
    'A1 2',
    'A1 6',
  ]);

  const batches = await batchesOf('Birch');
  const [passed, untested, rejected] = ['L-1', 'L-2', 'L-3'].map((lot) =>
    batches.find(({ supplierLot }) => supplierLot === lot),
  );
  expect(passed).toMatchObject({ status: 'testing', labName: 'Alder Labs' });
  for (const { id } of [passed, rejected])
    await shop.api.put(`/api/batches/${id}`, { purityResult: '99.1%', purityPass: true });
  await page.goto('/batches');
  await openLastDelivery(tablet);
  await tablet.press('Approve');
  await expect(dialog.getByRole('list', { name: 'Ready' })).toContainText(rejected.batchCode);
  await shop.api.put(`/api/batches/${rejected.id}`, { status: 'rejected' });
  await expect(dialog.getByRole('list', { name: 'Left out' })).toContainText('was rejected');
  await expect(dialog.getByRole('list', { name: 'No lab results' })).toContainText(untested.batchCode);
  await tablet.expectAccessible();
  await tablet.press('Cancel');
  await approveChosen(tablet, 1);
  await expect(page.getByRole('table').locator('tbody')).toHaveText([/Approved/, /Testing/, /Rejected/]);

  await tablet.press('Print labels');
  await expect(dialog).toBeVisible();
  await tablet.fill({ 'Storage line': 'Store at -20°C' });
  await tablet.expectAccessible();
  await tablet.download('button', 'Download PDF');
  await tablet.press('Close');
  const pages = await printPdf(await readFile(await downloadLabels(tablet)), 20);
  expect(pages.map(({ text }) => text)).toEqual(
    [2, 5].flatMap((vials, index) =>
      Array(vials).fill(expect.stringMatching(`${[passed, untested][index].batchCode}[^]*Store at -20°C`)),
    ),
  );
  await expect
    .poll(async () => (await shop.api.get('/api/settings')).body.labelStorageLine)
    .toBe('Store at -20°C');
});
