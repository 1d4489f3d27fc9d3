import type { Locator } from '@playwright/test';
import { SIZES, type Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

const rowsOf = ({ page }: Device) => page.getByRole('table', { name: 'Inventory' }).locator('tbody');

async function choose(tablet: Device, row: Locator, action: string) {
  await row.getByRole('button', { name: /^More actions/ }).click();
  await tablet.page.getByRole('menuitem', { name: action }).click();
}

test('stock is added, tied to a batch, moved, counted and deleted with no connection', async ({
  shop,
  openTablet,
}) => {
  const batch = await shop.given.batch({ customBatchCode: 'BPC010K7M2' });
  const semax = await shop.given.peptide({ name: 'Semax', dose: 500, doseUnit: 'mcg', prefix: 'SMX500' });
  await shop.api.post('/api/inventory', {
    peptideId: semax.id,
    batchNumber: 'OLD-1',
    stockLevel: 4,
    unitCost: 2,
  });
  const tablet = await openTablet();
  const { page, dialog, toast } = tablet;
  await tablet.setOffline(true);
  await page.goto('/inventory');
  const row = rowsOf(tablet).filter({ hasText: 'BPC-157' });
  await expect(rowsOf(tablet)).toHaveText([/SMX500 · 500mcg.*Low Stock/]);

  await tablet.press('Add Inventory Item');
  await expect(dialog).toBeVisible();
  await tablet.press('Create Item');
  await expect(toast).toContainText('Please fill in all required fields');
  await tablet.fill({
    Peptide: 'BPC-157 10mg',
    'Stock Level': '-1',
    'Min Stock Level': '',
    'Unit Cost': '12.5',
    Location: 'Freezer 2',
  });
  await tablet.press('Create Item');
  await expect(dialog).toContainText('Stock level must be a whole number from 0');
  await tablet.expectAccessible();
  await tablet.fill({ 'Stock Level': '40' });
  await tablet.press('Create Item');
  await expect(row).toContainText(/Missing.*Min 10 .*In Stock.*\$12\.50.*\$500\.00/);
  await expect(page.getByRole('group', { name: 'Total Inventory Value' })).toContainText('$508.00');
  await expect(row.getByRole('button', { name: /^Details/ })).toBeDisabled();

  await tablet.press('Add Batch Number');
  await row.getByLabel('Batch Number').fill('HTTPS://SHOP.EXAMPLE/V/BPC010K7M2');
  await tablet.expectAccessible();
  await row.getByLabel('Batch Number').press('Enter');
  await expect(row).toContainText(`Orders packed from batch ${batch.batchCode} take from this stock.`);

  await row.getByRole('button', { name: 'Add stock' }).click();
  await expect(dialog).toContainText('Add Stock');
  await tablet.fill({ Quantity: '1000', Reason: 'Restock', Notes: '<b>Box 2</b>' });
  await dialog.getByRole('button', { name: 'Add Stock' }).click();
  await expect(toast).toContainText('Stock updated successfully');
  await expect(row).toContainText('Overstock');

  await row.getByRole('button', { name: 'Remove stock' }).click();
  await expect(dialog).toContainText('Remove Stock');
  await tablet.fill({ Quantity: '1041', Reason: 'Damage' });
  await dialog.getByRole('button', { name: 'Remove Stock' }).click();
  await expect(dialog).toContainText('only 1040 in stock');
  await tablet.expectAccessible();
  await tablet.press('Record anyway');
  await expect(row).toContainText(/Out of Stock.*\$0\.00/);

  await choose(tablet, row, 'Edit');
  await expect(dialog).toContainText('Edit Inventory Item');
  await tablet.fill({ 'Stock Level': '25', 'Adjustment Reason': 'Found a tray' });
  await tablet.expectAccessible();
  await tablet.press('Update Item');
  await expect(toast).toContainText('Inventory item updated successfully');

  await page.setViewportSize(SIZES.phone);
  await choose(tablet, row, 'View movements');
  await expect(dialog.locator('tbody tr')).toHaveText([
    /IN\+26-1 → 25AdjustmentFound a tray/,
    /OUT-1,0411,040 → -1Damage/,
    /IN\+1,00040 → 1,040Restock<b>Box 2<\/b>/,
    /IN\+400 → 40/,
  ]);
  await tablet.expectAccessible();
  await tablet.press('Done');

  await page.getByLabel('Search inventory').fill('FREEZER');
  await expect(rowsOf(tablet)).toHaveText([/BPC-157/]);
  await tablet.expectAccessible();
  await page.getByLabel('Search inventory').fill('');
  await page.getByRole('link', { name: 'Low Stock Items' }).click();
  await expect(rowsOf(tablet)).toHaveText([/Semax/]);
  await choose(tablet, rowsOf(tablet), 'Delete');
  await expect(dialog).toContainText('Are you sure you want to delete inventory for Semax?');
  await tablet.expectAccessible();
  await tablet.press('Delete Item');
  await expect(page.getByText('No inventory items found')).toBeVisible();

  await tablet.setOffline(false);
  // The count made up the shortfall, which cleared its item.
  await expect(tablet.syncState).toHaveText('Synced');
  await expect
    .poll(async () => (await shop.api.get('/api/inventory')).body, { timeout: 60_000 })
    .toMatchObject([{ batchNumber: 'BPC010K7M2', stockLevel: 25, location: 'Freezer 2' }]);
});

test('an open form undoes no sale, and the bell leads to a recount that settles it', async ({
  shop,
  openTablet,
}) => {
  await shop.given.batch({ quantity: 10, addToInventory: true });
  const [item] = (await shop.api.get('/api/inventory')).body;
  await shop.api.post('/api/inventory', { peptideId: item.peptideId, batchNumber: 'OTHER' });
  const sell = (quantity: number) =>
    shop.api.post(`/api/inventory/${item.id}/remove-stock`, { quantity, reason: 'sale' });
  const tablet = await openTablet();
  const { page, dialog } = tablet;
  await page.goto('/inventory');
  const row = rowsOf(tablet).filter({ hasText: item.batchNumber });
  /** The page behind a dialog has no roles. */
  const expectLevel = (level: number) =>
    expect(
      page.locator('tbody', { hasText: item.batchNumber }).getByText(String(level), { exact: true }),
    ).toBeAttached();

  await choose(tablet, row, 'Edit');
  await dialog.getByLabel('Location').fill('Shelf B2');
  await sell(3);
  await expectLevel(7);
  await tablet.press('Update Item');
  await expect(row).toContainText('Shelf B2');
  await expectLevel(7);
  await expect(tablet.syncState).toHaveText('Synced');

  await choose(tablet, row, 'Edit');
  await dialog.getByLabel('Stock Level', { exact: true }).fill('6');
  await sell(2);
  await expectLevel(5);
  await tablet.press('Update Item');
  await expect(tablet.syncState).toHaveText('1 needs attention');

  await page.getByLabel('Search inventory').fill('other');
  await page.getByRole('button', { name: /attention/i }).click();
  await page.getByRole('link', { name: 'Open Inventory' }).click();
  await expect(rowsOf(tablet)).toHaveText([/Please count it again/]);
  await tablet.press('Count now');
  await dialog.getByLabel('Vials on the shelf').fill('4');
  await tablet.expectAccessible();
  await tablet.press('Record Count');
  await expect(tablet.syncState).toHaveText('Synced');
  await expectLevel(4);
  await tablet.press('Show all items');
  await expect(rowsOf(tablet)).toHaveCount(2);
});
