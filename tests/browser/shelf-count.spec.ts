import { SIZES } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';
import { scanAtOnce, scanWithWedge } from './support/wedge.ts';

test('a count by typing and scanning outlives the app, and undoes no sale', async ({ shop, openTablet }) => {
  const { id: peptideId } = await shop.given.peptide();
  const shelves = { SOLD1: 'A10', SCANNED: 'B1', AGREES: 'A2', SKIPPED: '' };
  for (const [batchNumber, location] of Object.entries(shelves)) {
    await shop.given.batch({ peptideId, customBatchCode: batchNumber });
    await shop.api.post('/api/inventory', { peptideId, batchNumber, location, stockLevel: 10 });
  }
  const tablet = await openTablet();
  const countOf = (code: string) => tablet.page.getByLabel(`Count of BPC-157 10mg ${code}`);
  const rows = () => tablet.page.getByRole('table').locator('tbody');
  await tablet.page.goto('/inventory');
  await tablet.page.getByRole('link', { name: 'Count the shelves' }).click();
  await expect(rows()).toHaveText([/AGREES/, /SOLD1/, /SCANNED/, /SKIPPED/]);

  await countOf('AGREES').fill('10');
  await tablet.page.keyboard.press('Enter');
  await expect(countOf('SOLD1')).toBeFocused();
  await countOf('SOLD1').fill('9');
  await shop.given.order({ batchCode: 'SOLD1', quantity: 2 });
  await expect(rows().nth(1).getByRole('cell', { name: '8', exact: true })).toBeVisible();
  // Its keys pass through the field that has the focus.
  await scanWithWedge(tablet.page, 'SCANNED');
  await scanAtOnce(tablet.page, 'SCANNED', 'https://verify.example.com/v/SCANNED');
  await expect(countOf('SCANNED')).toHaveValue('3');
  await tablet.page.setViewportSize(SIZES.phone);
  await tablet.expectAccessible();

  await tablet.restart();
  await tablet.setOffline(true);
  await tablet.page.goto('/inventory/count');
  await tablet.press('Review and Save');
  await expect(tablet.dialog).toContainText('3 items counted: 1 agrees with the record. 1 item not counted');
  await expect(tablet.dialog).toContainText(/SOLD1.*moved by −2 since, so the level becomes 7/);
  await expect(tablet.dialog).toContainText(/SCANNED.*3 found, 10 on record/);
  await tablet.press('Save Count');
  await tablet.page.getByRole('link', { name: 'Count the shelves' }).click();
  await expect(rows()).toHaveText([
    /AGREES[\d/]{10}10$/,
    /SOLD1[\d/]{10}7Recount$/,
    /[\d/]{10}3$/,
    /Never10$/,
  ]);

  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('1 needs attention');
  const { body: items } = await shop.api.get('/api/inventory');
  expect(Object.fromEntries(items.map((item) => [item.batchNumber, item.stockLevel]))).toEqual({
    AGREES: 10,
    SOLD1: 7,
    SCANNED: 3,
    SKIPPED: 10,
  });

  await test.step('a number that is typed over is a count as of now', async () => {
    await countOf('AGREES').fill('10');
    await shop.given.order({ orderNumber: '1002', batchCode: 'AGREES', quantity: 2 });
    await expect(rows().first().getByRole('cell', { name: '8', exact: true })).toBeVisible();
    await countOf('AGREES').fill('8');
    await tablet.press('Review and Save');
    await expect(tablet.dialog).toContainText('1 agrees with the record');
  });
});
