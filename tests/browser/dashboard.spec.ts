import { addDays, dateIn } from '#shared-types/values/calendar-date.ts';
import { aPdf } from '#tests/support/samples.ts';
import { SIZES } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

test('a new shop is led to its first verified vial, and then the checklist goes', async ({
  shop,
  openTablet,
}) => {
  const tablet = await openTablet({ timezoneId: 'America/Chicago' });
  const { page } = tablet;
  const checklist = page.getByRole('region', { name: 'Get to your first verified vial' });
  const goHome = () => page.getByRole('link', { name: 'Dashboard' }).click();
  await expect(page.getByRole('link', { name: 'Total Peptides' })).toHaveText(/Total Peptides0/);
  await expect(page.getByRole('heading', { level: 3 })).toHaveText([
    'Peptide Management',
    'Batch Tracking',
    'Customer Verification',
  ]);
  await expect(checklist).toContainText('Still to set: shop name, public URL.');
  await tablet.expectAccessible();

  const installHint = page.getByText('Install Batch Tracker on this device.');
  await expect(installHint).toBeVisible();
  await checklist.getByRole('link', { name: 'Set up your shop' }).click();
  await expect(page.getByLabel('Shop name')).toBeVisible();
  await expect(installHint).toBeHidden();
  await tablet.fill({
    'Shop name': 'Sample Shop',
    'Public URL': 'https://shop.example',
  });
  await expect(page.getByLabel('Time zone')).toHaveValue('America/Chicago');
  await page.getByLabel('Shop name').press('Enter');
  await expect(tablet.toast).toContainText('Settings saved');
  await goHome();
  await expect(checklist).toContainText('1 of 5 done');

  const { peptideId } = await shop.given.batch();
  await expect(checklist).toContainText('Edit a batch that is in date');
  await expect(checklist).toContainText('2 of 5 done');
  const batch = await shop.given.batch({ peptideId, coa: await aPdf() });
  await checklist.getByRole('link', { name: 'Print its label' }).click();
  await expect(page).toHaveURL(`/batches/${batch.id}`);
  await tablet.press('Print labels');
  await tablet.press('Download PNG');
  await expect(tablet.toast).toContainText('Label image downloaded');
  await tablet.press('Close');
  await goHome();
  await expect(checklist).toContainText('4 of 5 done');

  const opened = tablet.context.waitForEvent('page');
  await checklist.getByRole('link', { name: 'Open its verify page' }).click();
  await expect((await opened).getByRole('heading', { name: 'Product Verified' })).toBeVisible();
  await expect(checklist).toBeHidden();
  await page.reload();
  await expect(page.getByRole('region', { name: "Today's work" })).toBeVisible();
  await expect(checklist).toBeHidden();
});

test('with no connection, each figure opens the list that it counts', async ({ shop, openTablet }) => {
  const peptideId = (await shop.given.peptide()).id;
  const batch = (customBatchCode: string, fields = {}) =>
    shop.given.batch({ peptideId, customBatchCode, addToInventory: true, ...fields });
  await batch('GOOD', { coa: await aPdf() });
  await batch('SOON', { quantity: 12, expiryDate: addDays(dateIn('UTC', new Date()), 10) });
  await batch('WAITING', { status: 'testing' });
  await batch('PAST', { expiryDate: '2021-01-01' });
  await batch('GONE', { quantity: 0, expiryDate: '2021-01-01' });
  await shop.given.order({ batchCode: 'GOOD', quantity: 4 });
  await shop.given.order({ batchCode: 'SOON', quantity: 3 });
  const tablet = await openTablet();
  const { page } = tablet;
  await tablet.setOffline(true);
  await page.reload();

  await expect(page.getByRole('region', { name: "Today's work" })).toBeVisible();
  await expect(page.getByText('Get to your first verified vial')).toBeHidden();
  await tablet.expectAccessible();

  const lists = {
    'Active Batches': [/SOON/, /GOOD/],
    'Pending Lab Tests': [/WAITING/],
    'Expiring Soon': [/SOON/],
  };
  for (const [name, rows] of Object.entries(lists)) {
    const card = page.getByRole('link', { name });
    await expect(card).toContainText(`${name}${rows.length}`);
    await card.click();
    await expect(page.getByRole('table', { name: 'Batches' }).locator('tbody')).toHaveText(rows);
    await page.goBack();
  }

  await page.setViewportSize(SIZES.phone);
  const topOfNumber = async (name: string) =>
    (await page.getByRole('link', { name }).getByText('1', { exact: true }).boundingBox())?.y ?? NaN;
  expect((await topOfNumber('Pending Lab Tests')) - (await topOfNumber('Expiring Soon'))).toBe(0);
  await tablet.expectAccessible();
  await page.goto('/inventory?stock=running-low');
  await expect(page.getByRole('table', { name: 'Inventory' }).locator('tbody')).toHaveText([/SOON/]);
});
