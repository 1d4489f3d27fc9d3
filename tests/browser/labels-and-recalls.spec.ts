import { readFile } from 'node:fs/promises';
import type { Locator } from '@playwright/test';
import { formOf } from '#tests/support/api-client.ts';
import { printPdf } from '#tests/support/printed.ts';
import { readQr } from '#tests/support/read-qr.ts';
import { aPdf } from '#tests/support/samples.ts';
import type { Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ shopEnv: { PUBLIC_URL: 'https://verify.example.com' } });

async function downloadBy({ page }: Device, control: Locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

test('a batch is recalled on one tablet while another, offline, packs it', async ({ shop, openTablet }) => {
  const { id, batchCode } = await shop.given.batch({ supplierLot: 'S-77', coa: await aPdf('First report') });
  const { coaUrl: oldCoaUrl } = (await shop.api.get(`/api/batches/code/${batchCode}`)).body;
  await shop.api.put(`/api/batches/${id}`, formOf({ coa: await aPdf('Second report') }));
  await shop.given.order({
    batchCode,
    customerName: '=SUM(A1)',
    customerEmail: 'first@example.com',
    quantity: 3,
  });
  const sibling = await shop.given.batch({ supplierLot: 'S-77' });
  await shop.given.order({ batchCode: sibling.batchCode, orderNumber: '900' });
  await shop.given.batch({ supplierLot: 'S-78' });
  const [office, bench] = [await openTablet(), await openTablet()];
  const { page } = office;
  await bench.page.goto('/order-entry');
  await bench.setOffline(true);

  // A supplier's lot became two batches. A search finds both, and their orders.
  await page.goto('/batches');
  await page.getByLabel('Search batches').fill('s-77');
  await expect(page.getByRole('table').getByRole('link')).toHaveText([sibling.batchCode, batchCode]);
  await page.getByRole('link', { name: sibling.batchCode }).click();
  await expect(page.getByRole('row', { name: /^900 / })).toBeVisible();
  await page.goBack();
  await page.getByRole('link', { name: batchCode }).click();
  await expect(page.getByRole('row', { name: /1001 =SUM\(A1\) first@example.com/ })).toBeVisible();
  await office.setOffline(true);
  await page.reload();
  await office.press('Recall');
  await office.fill({ Reason: 'Supplier retest failed', 'Public notice': 'Please stop using this batch.' });
  await office.expectAccessible();
  await office.press('Recall Batch');
  await expect(page.getByText('Not public yet')).toBeVisible();
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByText('History needs a connection')).toBeVisible();
  expect((await shop.visitor.get(`/v/${batchCode}`)).text).toContain('Product Verified');

  await office.setOffline(false);
  await expect(page.getByText('Not yet received by 1 tablet')).toBeVisible();
  await expect(page.getByText('Not public yet')).toBeHidden();
  await bench.fill({ 'Order Number': '1002', 'Product Batch': batchCode });
  await bench.page.getByRole('option', { name: batchCode }).click();
  await bench.press('Create Order');
  await expect(bench.toast).toContainText('Order Created Successfully');
  await bench.setOffline(false);

  await expect(page.getByText('Every tablet has received the recall')).toBeVisible();
  await expect(office.syncState).toHaveText('1 needs attention');
  const publicPage = (await shop.visitor.get(`/v/${batchCode}`)).text;
  expect(publicPage).toMatch(/Batch Recalled.*Please stop using this batch\./s);
  expect(publicPage).not.toContain('Supplier retest failed');
  await page.getByRole('tab', { name: 'Affected customers' }).click();
  await expect(page.getByRole('region', { name: 'Where the vials went' })).toContainText(
    'Received100On hand96Packed4',
  );
  await page.getByLabel('Order 1002 contacted').click();
  await expect(page.getByText('Contacted: 1 of 2 orders')).toBeVisible();
  await office.expectAccessible();
  const csv = (await downloadBy(office, page.getByRole('button', { name: 'Download CSV' }))).bytes.toString();
  expect(csv).toMatch(/^1001,'=SUM\(A1\),first@example\.com,.*,3,no,no$/m);
  expect(csv).toMatch(/^1002,.*,1,yes,no$/m);

  await office.press('Draft message');
  const message = office.dialog.getByLabel('Message', { exact: true });
  await expect(message).toHaveValue(
    /Please stop using this batch\..*https:\/\/verify\.example\.com\/verify\//s,
  );
  await expect(message).not.toHaveValue(/Supplier retest/);
  await office.expectAccessible();
  await office.press('Mark these as contacted');
  await expect(page.getByText('Contacted: 2 of 2 orders')).toBeVisible();

  await office.setOffline(true);
  await office.press('Edit recall');
  await office.fill({ 'Public notice': 'Please send it back.' });
  await office.press('Save Recall');
  await expect(page.getByText('Customers see the earlier wording')).toBeVisible();
  await expect(page.getByText('Not public yet')).toBeHidden();
  await office.setOffline(false);
  await expect(page.getByText('Customers see the earlier wording')).toBeHidden();
  expect((await shop.visitor.get(`/v/${batchCode}`)).text).toMatch(/Batch Recalled.*Please send it back/s);
  await expect(page.getByText('Contacted: 2 of 2 orders')).toBeVisible();

  await office.press('Withdraw');
  await office.expectAccessible();
  await office.press('Withdraw Recall');
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('list', { name: 'History' })).toContainText(
    /Recall withdrawn.*Recall edited.*Recalled.*Supplier retest failed.*Added/,
  );
  await expect(page.getByRole('link', { name: 'Open the old COA' })).toHaveAttribute('href', oldCoaUrl);
  expect(await page.evaluate(async (url) => (await fetch(url)).status, oldCoaUrl)).toBe(200);
  await office.expectAccessible();
  expect((await shop.visitor.get(`/api/batches/code/${batchCode}`)).body).toMatchObject({
    id,
    verdict: 'verified',
  });
});

test('a slip and labels are made with no server, and a code that has not synced is pointed out', async ({
  shop,
  openTablet,
}) => {
  const peptide = await shop.given.peptide({ name: 'Thymosin α1', prefix: 'THY010' });
  const sold = await shop.given.batch({ peptideId: peptide.id, addToInventory: true });
  await shop.given.order({ batchCode: sold.batchCode, customerName: 'Sample Buyer' });
  const tablet = await openTablet();
  await shop.stop();
  await tablet.restart();
  const { page, dialog } = tablet;

  await page.goto(`/batches/${sold.id}`);
  await page.getByRole('tab', { name: 'Stock' }).click();
  await expect(page.getByRole('table', { name: 'Movements' })).toContainText(
    /100 → 99SaleOrder 1001.*0 → 100/,
  );
  await page.getByRole('tab', { name: 'Orders' }).click();
  await page.getByRole('link', { name: '1001' }).click();
  await tablet.press('More actions for order 1001');
  const slipFile = await downloadBy(tablet, page.getByRole('menuitem', { name: 'Packing slip' }));
  await expect(tablet.toast).toContainText('Packing slip downloaded');
  const [slip] = await printPdf(slipFile.bytes, 150);
  expect(slip.text).toContain(`Thymosin α1 10mg ${sold.batchCode} 03/01/2099 1`);

  await page.goto('/peptides');
  await tablet.press('Add New Batch');
  await dialog.getByRole('radio', { name: /Custom/ }).check();
  await tablet.fill({
    'Custom Batch Code': 'LOT-7',
    'Seller Name': 'Northfield Synthesis',
    Price: '18.75',
    Quantity: '3',
    'Manufacture Date': '2024-01-15',
    'Expiry Date': '2099-03-01',
  });
  await tablet.press('Create Batch');
  await expect(tablet.toast).toContainText('Batch created');
  await tablet.press('Open');
  await expect(page.getByRole('heading', { name: 'Batch LOT-7' })).toBeVisible();

  await page.goto('/batches');
  await tablet.press('More actions for LOT-7');
  await page.getByRole('menuitem', { name: 'Print labels' }).click();
  await expect(dialog).toContainText('The code LOT-7 has not synced');
  await tablet.fill({ 'Label size': 'Custom size', 'Height \\(mm\\)': '7' });
  await expect(dialog).toContainText('This size cannot hold a readable QR code');
  await tablet.fill({ 'Label size': 'Brother, 17 × 54 mm', 'Printer resolution': '300 dpi' });
  await expect(dialog.getByRole('img', { name: /Thymosin α1 10mg LOT-7 EXP 03\/01\/2099/ })).toBeVisible();
  await tablet.expectAccessible();

  const url = 'HTTPS://VERIFY.EXAMPLE.COM/V/LOT-7';
  const png = await downloadBy(tablet, page.getByRole('button', { name: 'Download PNG' }));
  expect([png.name, await readQr(png.bytes)]).toEqual(['label-LOT-7-300dpi.png', url]);
  const pages = await printPdf(
    (await downloadBy(tablet, page.getByRole('button', { name: 'Download PDF' }))).bytes,
    300,
  );
  expect(await Promise.all(pages.map(({ image }) => readQr(image)))).toEqual([url, url, url]);

  // Meanwhile another device used the same code.
  await tablet.setOffline(true);
  await shop.start();
  await shop.given.batch({ peptideId: peptide.id, customBatchCode: 'LOT-7' });
  await tablet.setOffline(false);
  await expect(dialog).not.toContainText('has not synced');
  await tablet.press('Close');
  await page.getByRole('button', { name: 'Attention list' }).click();
  await tablet.press('Give it a new code');
  // What comes under the same finger is harmless.
  await expect(dialog.getByRole('listitem').filter({ hasText: 'Vials need new labels' })).toContainText(
    'Open the batchThe vials are relabelled',
  );

  // Until the vials are relabelled, the old code may be on either batch.
  await page.goto('/order-entry');
  await page.getByLabel('Product Batch').fill('LOT-7');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Two batches share this code')).toBeVisible();
  await expect(page.getByRole('option')).toHaveCount(2);
});
