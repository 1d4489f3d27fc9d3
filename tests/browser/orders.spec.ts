import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { startStandInStore } from '#sync-server/woocommerce/stand-in/stand-in-store.ts';
import { aPdf } from '#tests/support/samples.ts';
import { SIZES, type Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

const rowOf = ({ page }: Device, orderNumber: string) =>
  page.getByRole('row').filter({ has: page.getByText(orderNumber, { exact: true }) });

const numbersOn = ({ page }: Device) => page.getByRole('table', { name: 'Orders' }).locator('td strong');

async function scan(tablet: Device, label: string, code: string) {
  const picker = tablet.dialog.getByRole('combobox', { name: label });
  await picker.fill(code);
  await picker.press('Enter');
}

test('orders are added, edited and deleted offline, and stock is right after sync', async ({
  shop,
  openTablet,
}) => {
  for (const customBatchCode of ['AAA', 'BBB', 'CCC'])
    await shop.given.batch({ customBatchCode, addToInventory: true });
  await shop.given.order({ orderNumber: '900', batchCode: 'CCC', quantity: 4 });
  const tablet = await openTablet();
  const { page, dialog, toast } = tablet;
  await tablet.setOffline(true);
  await page.goto('/coa-tracking');

  await tablet.press('Add Order');
  await tablet.press('Create Order');
  await expect(toast).toContainText('Please fill in order number and select at least one batch code');
  await tablet.fill({ 'Order Number': '900', 'Customer Name': 'Sample Customer' });
  await expect(dialog).toContainText('Order 900 already exists!');
  for (const code of ['aaa', 'ccc']) {
    await scan(tablet, 'Batch Codes', code);
    await expect(dialog.getByLabel(`Quantity of ${code}`)).toBeVisible();
  }
  await tablet.press('Create Order');
  await expect(dialog).toContainText('Order 900 already exists with batch code(s): CCC');
  await tablet.expectAccessible();
  await tablet.fill({ 'Order Number': '1001', 'Quantity of AAA': '3', 'Staff Note': 'Slow to pay' });
  await expect(dialog.getByLabel('Notes')).toHaveAccessibleDescription('The customer can read this');
  await tablet.press('Create Order');
  await expect(toast).toContainText('Order Created Successfully');
  await expect(rowOf(tablet, '1001')).toContainText(
    /Not synced yet.*AAA ×3.*CCC.*2 batches.*Sample Customer.*Staff: Slow to pay/,
  );
  await expect(tablet.syncState).toHaveText('Offline · 1 waiting');

  await rowOf(tablet, '1001').getByRole('button', { name: 'Edit Order' }).click();
  await dialog.getByRole('combobox', { name: 'Batch Code 1' }).fill('nope');
  await dialog.getByLabel('Order Number').focus();
  await tablet.press('Update Order');
  await expect(dialog).toContainText('Choose a batch for “nope” from the list');
  await scan(tablet, 'Batch Code 1', 'bbb');
  await dialog.getByRole('group', { name: 'BBB' }).getByLabel('Quantity').fill('101');
  await tablet.expectAccessible();
  await tablet.press('Update Order');
  await expect(dialog).toContainText('with only 100 in stock');
  await dialog.getByRole('group', { name: 'BBB' }).getByLabel('Quantity').fill('2');
  await tablet.press('Update Order');
  await expect(toast).toContainText('Order updated successfully');
  await expect(rowOf(tablet, '1001')).toContainText(/CCC.*BBB ×2/);

  await tablet.press('More actions for order 900');
  await page.getByRole('menuitem', { name: 'Delete Order' }).click();
  await expect(dialog).toContainText(
    'Are you sure you want to delete the entire order 900 with 1 batch(es)?',
  );
  await expect(dialog.getByRole('radio', { checked: true })).toHaveCount(0);
  await tablet.press('Delete Order');
  await expect(toast).toContainText('Choose where the vials are');
  await dialog.getByLabel('The vials did not return').check();
  await expect(dialog).toContainText('4 vials will stay out of stock.');
  await tablet.expectAccessible();
  await tablet.press('Delete Order');
  await expect(numbersOn(tablet)).toHaveText(['1001']);

  await tablet.press('Import New Orders');
  await expect(toast).toContainText('Failed to import orders from WooCommerce');
  await expect(page.getByText('This needs a connection')).toBeVisible();

  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('Synced');
  const items: { batchNumber: string; stockLevel: number }[] = (await shop.api.get('/api/inventory')).body;
  const stock = Object.fromEntries(items.map((item) => [item.batchNumber, item.stockLevel]));
  expect(stock).toEqual({ AAA: 100, BBB: 98, CCC: 95 });

  await tablet.press('Edit Order');
  await tablet.press('No batch assigned');
  await tablet.press('Update Order');
  await expect(rowOf(tablet, '1001')).toContainText('No Batch Assigned');

  const { id, batchCode } = await shop.given.batch({ customBatchCode: 'NOT-IN-INVENTORY' });
  await shop.given.order({ orderNumber: '901', batchCode });
  await tablet.press('More actions for order 901');
  await page.getByRole('menuitem', { name: 'Delete Order' }).click();
  await dialog.getByLabel('The vials came back').check();
  await expect(dialog).toContainText('A recall will still list this customer.');
  await tablet.press('Delete Order');
  await expect(numbersOn(tablet)).toHaveText(['1001']);
  await page.goto(`/batches/${id}`);
  await expect(page.getByRole('row', { name: /^901/ })).toContainText(/Deleted.*Vials returned/);
});

test('an order is found by search, sort or link, and its documents open', async ({ shop, openTablet }) => {
  const coa = await aPdf();
  await shop.given.batch({
    customBatchCode: 'AAA',
    supplierLot: 'S-77',
    coa,
    labWebsiteUrl: 'https://lab.example/1',
  });
  await shop.given.batch({ customBatchCode: 'BBB' });
  await shop.given.order({ orderNumber: '10', batchCode: 'AAA', orderDate: '2026-01-05' });
  await shop.given.order({
    orderNumber: '9',
    batchCode: 'BBB',
    orderDate: '2026-03-01',
    notes: '<b>Fragile</b>',
  });
  await shop.given.order({ orderNumber: 'A-1', orderDate: '2026-02-01' });
  const mistyped = await shop.given.order({ orderNumber: '100', batchCode: 'BBB' });
  await shop.api.put(`/api/coa-tracking/${mistyped.id}`, { orderNumber: '10' });
  const tablet = await openTablet();
  const { page, dialog } = tablet;

  await page.goto(`/coa-tracking?order=${mistyped.orderId}`);
  await expect(numbersOn(tablet)).toHaveText(['10']);
  await tablet.press('View COAs');
  await expect(dialog).toContainText('Order COAs - 10');
  const [withCoa, without] = [
    dialog.getByRole('region', { name: 'AAA' }),
    dialog.getByRole('region', { name: 'BBB' }),
  ];
  const coaLink = await withCoa.getByRole('link', { name: 'View COA', exact: true }).getAttribute('href');
  expect(await (await tablet.context.request.get(String(coaLink))).body()).toEqual(coa);
  await expect(withCoa.getByRole('link', { name: 'View COA on Lab Site' })).toHaveAttribute(
    'href',
    'https://lab.example/1',
  );
  await expect(without.getByRole('link', { name: 'View Full Page' })).toHaveAttribute('href', '/verify/BBB');
  await expect(without.getByRole('button', { name: 'COA Not Available' })).toBeDisabled();
  await expect(without.getByRole('button', { name: 'Lab Results Not Available' })).toBeDisabled();
  await tablet.expectAccessible();
  await tablet.press('Close');

  const more = page.getByRole('button', { name: 'More actions for order 10' });
  await more.press('Enter');
  await expect(page.getByRole('menuitem', { name: 'Packing slip' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('menu')).toHaveCount(0);
  await expect(more).toBeFocused();
  await tablet.press('More actions for order 10');
  await page.getByRole('menuitem', { name: 'Packing slip' }).click();
  await tablet.dialog.getByLabel('Public URL').fill('https://verify.example.com');
  const [slip] = await Promise.all([page.waitForEvent('download'), tablet.press('Save and Continue')]);
  expect(slip.suggestedFilename()).toBe('packing-slip-10.pdf');

  await tablet.press('Only: order 10');
  await expect(numbersOn(tablet)).toHaveText(['9', '10', 'A-1']);
  await tablet.press('Order Date');
  await expect(numbersOn(tablet)).toHaveText(['10', 'A-1', '9']);
  await tablet.press('Order Date');
  await expect(numbersOn(tablet)).toHaveText(['9', 'A-1', '10']);
  await tablet.expectAccessible();

  for (const [search, found] of [
    ['s-77', ['10']],
    ['bpc-157', ['9', '10']],
    ['<b>frag', ['9']],
    ['nothing', []],
  ] as const) {
    await page.getByLabel('Search orders').fill(search);
    await expect(numbersOn(tablet)).toHaveText(found);
    await expect(page.getByRole('group', { name: 'Total Orders' })).toHaveText(`Total Orders${found.length}`);
  }
  await expect(page.getByText('No orders match your search')).toBeVisible();

  await page.getByLabel('Search orders').clear();
  await page.setViewportSize(SIZES.phone);
  await expect(numbersOn(tablet)).toHaveCount(3);
  await tablet.expectAccessible();
  await tablet.press('Order Date');
  await expect(numbersOn(tablet)).toHaveText(['10', 'A-1', '9']);
});

test('store orders are imported, totalled and matched to their batches', async ({ shop, openTablet }) => {
  const store = await startStandInStore({
    orders: [
      aRawOrder({ id: 1, status: 'completed', total: '100.00', line_items: [{ quantity: 3 }] }),
      aRawOrder({ id: 2, status: 'completed', total: '50.00' }),
      aRawOrder({ id: 3, status: 'completed', total: '999.00', currency: 'EUR' }),
      aRawOrder({ id: 4, status: 'processing' }),
    ],
  });
  try {
    for (const customBatchCode of ['AAA', 'BBB']) await shop.given.batch({ customBatchCode });
    await shop.given.order({ orderNumber: '1', batchCode: 'AAA', quantity: 3 });
    const tablet = await openTablet();
    const { page, dialog, toast } = tablet;
    await page.goto('/coa-tracking');
    await tablet.press('Import New Orders');
    await expect(page.getByText('No store is connected')).toBeVisible();

    await shop.api.put('/api/woocommerce/connection', {
      url: store.url,
      key: store.key,
      secret: store.secret,
    });
    await tablet.press('Import New Orders');
    await expect(toast).toContainText('Import Complete2 new orders imported, 1 existing orders skipped');
    await expect(numbersOn(tablet)).toHaveText(['1', '2', '3']);
    for (const [name, shown] of Object.entries({
      'Average Order Spend': '$75.00',
      'Total Sales': '$150.001 order in other currencies left out',
      'Avg Items per Order': '1.7',
    }))
      await expect(page.getByRole('group', { name })).toContainText(shown);

    await tablet.press('Sync Batch Assignments');
    await expect(toast).toContainText('1 batch assignments synced from WooCommerce orders');
    const lines = async () => (await shop.api.get('/api/orders/1/line-items/batches')).body;
    await rowOf(tablet, '1').getByRole('button', { name: 'Edit Order' }).click();
    await expect(dialog).toContainText('For 3 × BPC-157 10mg');
    await expect(dialog.getByLabel('Order Number')).not.toBeEditable();
    await scan(tablet, 'Batch Code', 'BBB');
    await expect(dialog.getByRole('group', { name: 'BBB' })).toBeVisible();
    await tablet.press('Update Order');
    await expect.poll(lines).toMatchObject([{ lineItemId: 101, batchCode: 'BBB', quantity: 3 }]);
  } finally {
    await store.close();
  }
});
