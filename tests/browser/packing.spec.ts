import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { htmlReply } from '#sync-server/woocommerce/stand-in/replies.ts';
import { SIZES } from './support/device.ts';
import { expect, test as base } from './support/fixtures.ts';
import { levels, stock, test } from './support/store-shop.ts';
import { scanAtOnce as scan } from './support/wedge.ts';

test('a three-line order is packed offline by scanning, and its customer finds each COA', async ({
  store,
  shop,
  openTablet,
  openDevice,
}) => {
  await stock(shop, { name: 'BPC-157', dose: 10 }, { BPC10: {} });
  await stock(shop, { name: 'BPC-157', dose: 5 }, { BPC5: {} });
  await stock(shop, { name: 'TB-500', dose: 5 }, { TB5: {} });
  await stock(shop, { name: 'Melanotan 2', dose: 10 }, { MT2: {} });
  const line_items = [
    { name: 'BPC-157 10mg', quantity: 2 },
    { name: 'TB-500', meta_data: [{ key: 'size', value: '5mg', display_key: 'Size', display_value: '5mg' }] },
    { name: 'MT-II Tanning Research 10mg', sku: 'MT2' },
  ];
  store.save(aRawOrder({ id: 1042, line_items }));
  store.save(aRawOrder({ id: 1043, line_items: line_items.slice(2) }));
  await shop.api.post('/api/woocommerce/import-completed-orders');
  const tablet = await openTablet();
  const { page } = tablet;
  await tablet.setOffline(true);

  await page.goto('/woo-orders');
  await expect(page.getByText('2 of 2 orders')).toBeVisible();
  await scan(page, 'BPC10');
  await expect(page.getByRole('region', { name: 'Last scan' })).toContainText('Nothing was packed');
  await scan(page, '#1043');
  await expect(page.getByRole('heading', { level: 1, name: 'Order #1043' })).toBeVisible();
  await page.reload();
  await page.getByRole('link', { name: 'Back to the list' }).click();
  await page.getByRole('article', { name: 'Order 1042' }).getByRole('link', { name: 'Scan to pack' }).click();
  const dock = page.getByRole('region', { name: 'Last scan' });
  await expect(dock).toContainText('4 vials to go');
  await tablet.expectAccessible();

  await scan(page, 'BPC5', 'HTTPS://VERIFY.EXAMPLE.COM/V/TB5');
  await expect(dock).toContainText('1 vial packed since');
  await expect(dock).toContainText('batch BPC5 is BPC-157 5mg, but the line is “BPC-157 10mg”');
  await expect(dock).toHaveAttribute('data-tone', 'bad');
  await expect(dock.getByRole('button', { name: 'Record anyway' })).toBeVisible();
  await tablet.expectAccessible();
  await tablet.press('Set it aside');

  await scan(page, 'BPC10', 'BPC10');
  await expect(dock).toContainText('BPC-157 10mg, 2 of 2');
  await expect(dock).toHaveAttribute('data-tone', 'good');
  await tablet.press('Undo');
  await expect(page.getByRole('listitem', { name: 'BPC-157 10mg' })).toContainText('1 of 2 vials');
  await tablet.fill({ 'Scan or type a batch code': 'bpc10' });
  await tablet.press('Pack');
  await expect(dock).toContainText('2 of 2');

  await scan(page, 'MT2');
  await expect(dock).toContainText('Is Melanotan 2 10mg what was ordered?');
  await tablet.press('Yes, it is “MT-II Tanning Research 10mg”');
  await expect(dock).toContainText('Order packed');
  await tablet.press('Packing slip');
  await expect(tablet.toast).toContainText('Packing slip downloaded');
  const toastEnd = await tablet.toast.evaluate((toast) => toast.getBoundingClientRect().bottom);
  expect(toastEnd).toBeLessThan(await dock.evaluate((bar) => bar.getBoundingClientRect().top));
  await tablet.press('Dismiss');
  await expect(tablet.toast).toBeEmpty();

  // A vial that is stopped holds the packer here, however soon the next parcel's number follows it.
  await scan(page, 'BPC5', '1043');
  await expect(dock).toContainText('Go to order #1043?A scan for this order was stopped.');
  await tablet.press('No, stay here');
  await expect(dock).toContainText('Stop: wrong product');
  await tablet.press('Set it aside');

  // Another order's number opens it at once from a packed order, and asks first from an unfinished one.
  await scan(page, '1043');
  await expect(dock).toContainText('1 vial to go');
  await scan(page, '1042');
  await expect(dock).toContainText('Go to order #1042?This order still needs 1 vial.');
  await tablet.press('Yes, open it');
  await dock.getByRole('link', { name: 'Next order' }).click();
  await expect(page.getByRole('heading', { name: 'Order #1043' })).toBeVisible();
  await expect(page.getByRole('listitem', { name: /MT-II/ })).toContainText('Product: Melanotan 2 10mg');
  expect(await levels(shop)).toEqual({ BPC10: 10, BPC5: 10, TB5: 10, MT2: 10 });

  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('Synced');
  expect(await levels(shop)).toEqual({ BPC10: 8, BPC5: 10, TB5: 9, MT2: 9 });

  const customer = await openDevice({ viewport: SIZES.phone });
  await customer.page.goto('/coa-lookup');
  await customer.page.getByRole('textbox').first().fill('1042');
  await customer.press('Search');
  const links = customer.page.getByRole('link', { name: 'View COA' });
  await expect(links).toHaveCount(3);
  const batches: { batchCode: string; coaUrl: string }[] = (await shop.api.get('/api/batches')).body;
  const paths = await links.evaluateAll((all: HTMLAnchorElement[]) => all.map(({ pathname }) => pathname));
  const shown = batches.filter(({ coaUrl }) => paths.includes(coaUrl)).map(({ batchCode }) => batchCode);
  expect(shown.sort()).toEqual(['BPC10', 'MT2', 'TB5']);
});

test('a pending batch is packed in yellow on every screen, and one that failed a test is stopped', async ({
  store,
  shop,
  openTablet,
}) => {
  await stock(
    shop,
    { name: 'BPC-157', dose: 10 },
    { GOOD: {}, WAIT: { status: 'pending' }, FAILED: { endotoxinResult: '48 EU/mg' } },
  );
  store.save(aRawOrder({ id: 1042, line_items: [{ name: 'BPC-157 10mg', quantity: 2 }] }));
  await shop.api.post('/api/woocommerce/import-completed-orders');
  const tablet = await openTablet();
  const { page } = tablet;
  await page.goto('/woo-orders');
  await page.getByRole('link', { name: 'Scan to pack' }).click();
  const dock = page.getByRole('region', { name: 'Last scan' });
  await expect(dock).toContainText('2 vials to go');
  await expect(page.getByRole('list', { name: 'Line items' })).not.toContainText('FAILED');

  await scan(page, 'FAILED');
  await expect(dock).toContainText('batch FAILED failed the Endotoxin test');
  await expect(dock).toHaveAttribute('data-tone', 'bad');
  await tablet.press('Set it aside');
  await scan(page, 'WAIT');
  await expect(dock).toContainText('1 of 2');
  await expect(dock).toHaveAttribute('data-tone', 'caution');
  // The last vial is good, but the parcel still holds the other.
  await scan(page, 'GOOD');
  await expect(dock).toContainText(/Order packed.*Batch WAIT is pending, and not yet released/);
  await expect(dock).toHaveAttribute('data-tone', 'caution');
  await tablet.expectAccessible();
  await page.getByRole('link', { name: 'Back to the list' }).click();
  await page.getByRole('tab', { name: 'All orders' }).click();
  await expect(page.getByRole('article', { name: 'Order 1042' })).toContainText('Packed, not yet released');

  await page.getByRole('link', { name: 'Quick Entry' }).click();
  await tablet.fill({ 'Order Number': '7', 'Product Batch': 'WAIT' });
  await page.getByRole('option', { name: 'WAIT' }).click();
  await tablet.press('Create Order');
  await expect(tablet.toast).toContainText('Batch WAIT is pending, and not yet released.');

  await test.step('its line turns green on approval, and not again once one of its batches is rejected', async () => {
    const { body: batches } = await shop.api.get('/api/batches');
    const setStatus = (code: string, status: string) =>
      shop.api.put(`/api/batches/${batches.find(({ batchCode }) => batchCode === code).id}`, { status });
    await page.getByRole('link', { name: 'WooCommerce' }).click();
    await tablet.press('Details of order 1042');
    const count = page.getByText('2 of 2 vials');
    await setStatus('WAIT', 'approved');
    await expect(count).toHaveCSS('background-color', 'rgb(223, 243, 223)');
    await setStatus('GOOD', 'rejected');
    await expect(count).toHaveCSS('background-color', 'rgb(253, 240, 191)');
  });
});

test('orders are filtered, and filled from suggestions, by code and by the pencil', async ({
  store,
  shop,
  openTablet,
}) => {
  await stock(
    shop,
    { name: 'BPC-157', dose: 10 },
    { LATE: {}, SOON: { quantity: 2, expiryDate: '2098-01-01' }, FAILED: { status: 'rejected' } },
  );
  await stock(shop, { name: 'Bacteriostatic Water', dose: 10, doseUnit: 'mL' }, { WATER: {} });
  const tablet = await openTablet({ viewport: SIZES.portrait });
  const { page } = tablet;
  await page.goto('/woo-orders');
  await expect(page.getByRole('heading', { name: 'No orders found' })).toBeVisible();

  store.save(
    aRawOrder({ id: 1, line_items: [{ quantity: 5 }, { name: 'BPC-157 &amp; TB-500 Blend 5mg/5mg' }] }),
  );
  store.save(aRawOrder({ id: 2, status: 'awaiting-pick', total: '20.00' }));
  store.save(aRawOrder({ id: 3, status: 'completed', total: '30.00' }));
  await tablet.press('Refresh');
  await expect(page.getByText('2 of 3 orders')).toBeVisible();
  await page.getByLabel('Search orders').fill('#3');
  await tablet.press('Search all orders');
  await expect(page.getByRole('article', { name: 'Order 3' })).toContainText('Completed');
  await page.getByLabel('Search orders').fill('');
  await expect(page.getByText('3 of 3 orders')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Average Order Price' })).toContainText('$30.00');
  await tablet.press('Filters');
  await tablet.expectAccessible();
  await tablet.press('Select None');
  await page.getByRole('checkbox', { name: 'Awaiting pick (1)' }).check();
  await page.reload();
  await expect(page.getByText('1 of 3 orders')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Total Revenue' })).toContainText('$20.00');

  const card = page.getByRole('article');
  await tablet.press('Custom');
  await expect(card.getByRole('button', { name: 'Assign', exact: true })).toBeDisabled();
  await tablet.fill({ 'Custom batch code': 'failed' });
  await tablet.press('Assign');
  await expect(card).toContainText('batch FAILED was rejected');
  await tablet.press('Cancel');
  await card.getByRole('combobox').click();
  await expect(page.getByRole('option')).toHaveText([/^SOON - BPC-157 10mg \(2 available\)/, /^LATE /]);
  await page.getByRole('option', { name: /LATE/ }).click();
  await expect(card.getByRole('button', { name: /Details/ })).toHaveAttribute('aria-expanded', 'false');
  await expect(card.getByRole('button', { name: 'Packing slip' })).toBeFocused();

  await page.getByLabel('Search orders').fill('blend');
  await tablet.press('Filters (7 statuses hidden)');
  await tablet.press('Select All');
  await page.getByRole('tab', { name: 'To pack (1)' }).click();
  await tablet.press('Details of order 1');
  await tablet.press('Assign suggested');
  await expect(card.getByRole('listitem', { name: 'BPC-157 10mg' })).toContainText('5 of 5 vials');
  await expect(card.getByRole('button', { name: 'Packing slip' })).toBeFocused();
  await expect(card.getByRole('listitem', { name: /BPC-157 & TB-500/ })).toContainText('0 of 1 vial');

  await tablet.press('Add Bacteriostatic Water COA');
  await tablet.expectAccessible();
  await tablet.press('Use WATER');
  await tablet.press('Add COA');
  await expect(card).toContainText('Bacteriostatic Water (Free)');
  await tablet.press('Edit batch LATE');
  await tablet.expectAccessible();
  await tablet.fill({ Quantity: '2' });
  await tablet.press('Save');
  await expect(card).toContainText('4 of 5 vials');
  await tablet.press('Choose product');
  await tablet.expectAccessible();
  await tablet.fill({ Product: 'Not a peptide: it needs no batch' });
  await tablet.press('Remember');
  await expect(card).toContainText('Needs no batch');
  await expect(tablet.syncState).toHaveText('Synced');
  expect(await levels(shop)).toEqual({ SOON: 0, LATE: 7, FAILED: 10, WATER: 9 });

  const batches: { id: string; batchCode: string }[] = (await shop.api.get('/api/batches')).body;
  const late = batches.find(({ batchCode }) => batchCode === 'LATE');
  await shop.api.post(`/api/batches/${late?.id}/recall`, { reason: 'Retest', publicNotice: 'Do not use.' });
  await expect(card).toContainText('Has a recalled batch');

  store.faults.intercept = () => htmlReply(404);
  await tablet.press('Refresh');
  await expect(page.getByText(/Error loading orders: /)).toBeVisible();
  await expect(card).toBeVisible();
});

base('with no store, the screen says how to connect one', async ({ openTablet }) => {
  const { page } = await openTablet();
  await page.goto('/woo-orders');
  await page.getByRole('link', { name: 'Connect a store' }).click();
  await expect(page).toHaveURL(/\/settings\/store$/);
});
