import { addDays, dateIn } from '#shared-types/values/calendar-date.ts';
import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { approveChosen } from './support/delivery.ts';
import { SIZES } from './support/device.ts';
import { expect } from './support/fixtures.ts';
import { stock, test } from './support/store-shop.ts';

const inDays = (days: number) => addDays(dateIn('UTC', new Date()), days);

test("with no connection, each line of the day's work opens just what it counts", async ({
  store,
  shop,
  openTablet,
}) => {
  await stock(
    shop,
    { name: 'Semax', prefix: 'SMX' },
    {
      SELLING: { quantity: 20 },
      READY: { status: 'testing', quantity: 2 },
      REJECTED: { status: 'rejected', quantity: 500, expiryDate: inDays(3) },
    },
  );
  await stock(
    shop,
    { name: 'Selank', prefix: 'SLK' },
    { SOON: { expiryDate: inDays(10) }, EMPTY: { quantity: 0, expiryDate: inDays(2) } },
  );
  const { id: peptideId } = await shop.given.peptide({ name: 'Epitalon' });
  for (const [customBatchCode, days] of Object.entries({ LATE: -20, SENT: -3 }))
    await shop.given.batch({ peptideId, customBatchCode, status: 'testing', labDispatchDate: inDays(days) });
  await shop.given.peptide({ name: 'KPV' });
  await shop.given.order({ batchCode: 'SELLING', quantity: 14 });
  await shop.given.order({ orderNumber: '4', batchCode: 'SOON', quantity: 1 });
  const line_items = [{ name: 'Selank 10mg', quantity: 1 }];
  for (const [index, status] of ['processing', 'cancelled', 'on-hold', 'processing', 'processing'].entries())
    store.save(aRawOrder({ id: index + 1, status, line_items }));
  await shop.api.post('/api/woocommerce/import-completed-orders');
  const tablet = await openTablet();
  const { page } = tablet;
  await tablet.setOffline(true);
  await page.reload();

  const lines = page.getByRole('region', { name: "Today's work" }).getByRole('link');
  await expect(lines).toHaveText([
    /^2 orders to pack/,
    /^1 batch with results overdueEpitalon 10mg \(2\d days at the lab\)$/,
    /^1 batch ready to approveSemax 10mg$/,
    /^1 batch with stock about to expireSelank 10mg \(9 vials, in \d+ days\)$/,
    /^2 products to reorder.*Semax 10mg4 days left6 for sale · 2 awaiting approval · 14 packed in 7 daysSelank/,
    /^1 product with no stockKPV 10mg$/,
  ]);
  await tablet.expectAccessible();

  const [batches, products] = [
    page.getByRole('table', { name: 'Batches' }).locator('tbody'),
    page.getByRole('article'),
  ];
  for (const [hasText, list, rows] of [
    ['results overdue', batches, [/LATE.*Overdue/]],
    ['ready to approve', batches, [/READY.*COA/]],
    ['about to expire', batches, [/SOON.*109Approved/]],
    ['to reorder', products, [/Semax.*4 days left/, /Selank/]],
    ['with no stock', products, [/KPV.*No stock/]],
  ] as const) {
    await lines.filter({ hasText }).click();
    await expect(list).toHaveText([...rows]);
    await page.goBack();
  }
  for (const view of ['the default', 'another that was left open']) {
    await lines.first().click();
    await expect(page.getByRole('tab', { name: 'To pack (2)', selected: true }), view).toBeVisible();
    await page.getByRole('tab', { name: 'All orders' }).click();
    await expect(products).toHaveCount(5);
    await page.goBack();
  }

  await page.setViewportSize(SIZES.phone);
  await page.goto('/peptides?only=no-stock');
  await tablet.press('Only: No Stock');
  await expect(products).toHaveCount(4);
  await page.getByLabel('Search peptides').fill('smx');
  await expect(products).toHaveText([/Semax.*6 for sale · 2 awaiting approval/]);
  await tablet.expectAccessible();
  await page.getByLabel('Search peptides').fill('nothing');
  await expect(page.getByText('Try adjusting your search criteria.')).toBeVisible();

  await page.goto('/');
  await lines.filter({ hasText: 'ready to approve' }).click();
  await page.getByRole('checkbox', { name: 'Choose all' }).check();
  await approveChosen(tablet, 1);
  // It stays, to have its labels printed.
  await expect(batches).toHaveText([/READY.*Approved/]);
});

test('the reorders follow unsent packing, its sync and its deletion, in a shop with no inventory', async ({
  shop,
  openTablet,
}) => {
  await shop.given.batch({ customBatchCode: 'LOT-1', quantity: 21 });
  const tablet = await openTablet({ viewport: SIZES.phone });
  const { page } = tablet;
  const work = page.getByRole('region', { name: "Today's work" });
  await expect(work).toContainText('No orders to pack');

  await tablet.setOffline(true);
  await page.goto('/order-entry');
  await tablet.fill({ 'Order Number': '7' });
  await page.getByRole('combobox', { name: 'Product Batch' }).fill('LOT-1');
  await page.getByRole('option', { name: /LOT-1/ }).click();
  await tablet.fill({ 'Quantity of LOT-1': '7' });
  await tablet.press('Create Order');
  await expect(tablet.toast).toContainText('7');
  const [toast, header] = [await tablet.toast.boundingBox(), await page.getByRole('banner').boundingBox()];
  expect(toast!.y).toBeGreaterThan(header!.y + header!.height);

  await page.goto('/');
  await expect(work).toContainText('14 days left14 for sale · 7 packed in 7 days');
  await tablet.expectAccessible();
  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('Synced');
  await shop.given.order({ orderNumber: '8', batchCode: 'LOT-1', quantity: 7 });
  await expect(work).toContainText('3 days left7 for sale · 14 packed in 7 days');
  for (const { id } of (await shop.api.get('/api/coa-tracking')).body)
    await shop.api.delete(`/api/coa-tracking/${id}`);
  await expect(work).toContainText('No orders to pack');

  await page.goto('/batches');
  await expect(page.getByRole('link', { name: 'LOT-1' })).toBeInViewport();
  await tablet.press('More ways to add');
  await page.getByRole('menuitem', { name: 'Receive a delivery' }).click();
  await expect(page).toHaveURL('/batches/delivery');
});
