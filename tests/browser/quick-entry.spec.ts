import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { labelUrl } from '#shared-types/batches/verify-url.ts';
import { DENIED_CAMERA, fakeCamera, pictureOfQr } from './support/camera.ts';
import { expect, test } from './support/fixtures.ts';
import { scanAtOnce, scanWithWedge, SUBMIT, typeByHand } from './support/wedge.ts';

test('a packer enters orders offline by hand scanner, keyboard and camera', async ({ shop, openTablet }) => {
  const { peptideId } = await shop.given.batch({ customBatchCode: 'GOOD-1' });
  await shop.given.batch({ peptideId, customBatchCode: 'WAIT-1', status: 'pending' });
  await shop.given.batch({ peptideId, customBatchCode: 'BAD-1', status: 'rejected' });
  const camera = fakeCamera(join(shop.dataDir, 'camera.mjpeg'));
  await camera.pointAt(labelUrl(shop.url, 'BAD-1'), { isInverted: true });
  const tablet = await openTablet(camera.options);
  const { page, toast } = tablet;
  const field = (label: string) => form.locator('input, textarea').and(page.getByLabel(label));
  const form = page.locator('main form');
  const bar = page.getByRole('region', { name: 'Last scan' });
  await shop.stop();
  await page.goto('/order-entry');

  await test.step('the two required fields', async () => {
    await expect(field('Order Number')).toBeFocused();
    await expect(page.getByRole('main')).toContainText(/Total\s*3\s*Approved\s*1\s*Pending\s*1/);
    await tablet.press('Create Order');
    await expect(toast).toContainText(
      'Required Fields MissingPlease fill in order number and select a batch',
    );
    await expect(field('Order Number')).toBeFocused();
  });

  await test.step('two scans and Enter make an order, and CR LF submits nothing', async () => {
    await scanWithWedge(page, 'WEB-1001');
    await expect(field('Order Number')).toHaveValue('WEB-1001');
    await expect(field('Product Batch')).toBeFocused();
    await scanWithWedge(page, labelUrl(shop.url, 'GOOD-1'));
    await expect(field('Quantity')).toBeFocused();
    await expect(form).toContainText(/GOOD-1.*BPC-157.*10mg.*Approved.*100 of 100 vials.*03\/01\/2099/);
    await tablet.expectAccessible();
    await expect(field('Order Number')).toHaveValue('WEB-1001');
    await field('Quantity').fill('3');
    await page.keyboard.press('Enter');
    await expect(toast).toContainText('Order Created Successfully');
    await expect(field('Order Number')).toBeFocused();
    await expect(field('Order Number')).toHaveValue('');
  });

  await test.step('a batch lands in its field from anywhere, and leaves no text behind', async () => {
    await scanWithWedge(page, 'good-1');
    await expect(form).toContainText('97 of 100 vials');
    await expect(field('Order Number')).toHaveValue('');
    await expect(field('Order Number')).toBeFocused();
    await scanWithWedge(page, '1002');
    await expect(field('Quantity')).toBeFocused();
    await tablet.press('Remove GOOD-1');

    await field('Notes').fill('Leave at the door');
    await scanWithWedge(page, 'GOOD');
    await expect(bar).toContainText('Batch code not found.');
    await tablet.press('No, stay here');
    await expect(form).not.toContainText('97 of 100 vials');
    await field('Order Date').fill('2026-03-04');
    await scanWithWedge(page, 'WAIT-1');
    await expect(form).toContainText('Batch WAIT-1 is pending.');
    await expect(field('Notes')).toHaveValue('Leave at the door');
    await expect(field('Order Date')).toHaveValue('2026-03-04');
    await tablet.press('Create Order');
    await expect(tablet.syncState).toHaveText('Offline · 2 waiting');
    await expect(field('Order Number')).toHaveValue('');
  });

  await test.step('the camera reads a rejected batch, which takes a deliberate second press', async () => {
    await field('Order Number').fill('1003');
    await page.keyboard.press('Enter');
    await expect(field('Product Batch')).toBeFocused();
    await tablet.press('Scan');
    await expect(form).toContainText('Batch BAD-1 was rejected. It should not be packed.');
    await expect(page.getByRole('group', { name: 'Scanner' })).toHaveCount(0);
    await tablet.press('Create Order');
    await expect(form).toContainText('Order 1003: batch BAD-1 was rejected.');
    await expect(tablet.syncState).toHaveText('Offline · 2 waiting');
    await tablet.press('Record anyway');
    await expect(page.getByRole('main')).toContainText(/Recent Orders\s*1003\s*1002\s*WEB-1001/);
    await expect(field('Order Number')).toBeFocused();
  });

  await test.step('a code that is not ours picks nothing', async () => {
    await camera.pointAt('NOT-OURS');
    await tablet.press('Scan');
    await expect(bar).toContainText(/Batch code not found.*Read as: NOT-OURS/);
    await expect(field('Order Number')).toHaveValue('');
  });

  await tablet.restart();
  await tablet.page.goto('/order-entry');
  await expect(tablet.page.getByRole('main')).toContainText(/Recent Orders\s*1003\s*1002\s*WEB-1001/);

  await shop.start();
  await expect(tablet.syncState).toHaveText('1 needs attention');
  for (const [orderNumber, batchCode, quantity] of [
    ['WEB-1001', 'GOOD-1', 3],
    ['1002', 'WAIT-1', 1],
    ['1003', 'BAD-1', 1],
  ]) {
    const { body } = await shop.api.get('/api/coa-tracking');
    expect(body).toContainEqual(expect.objectContaining({ orderNumber, batchCode, quantity }));
  }
});

test('the header never says Synced beside the confirmation of work that is unsent', async ({
  shop,
  openTablet,
}) => {
  await shop.given.batch({ customBatchCode: 'GOOD-1' });
  const { page, toast, syncState } = await openTablet();
  await page.goto('/order-entry');
  await expect(page.getByLabel('Order Number')).toBeFocused();
  await expect(syncState).toHaveText('Synced');
  await toast.evaluate((toasts) => {
    const read = () => document.querySelector('[aria-label="Sync state"]')?.textContent;
    const shown = new Promise((resolve) =>
      new MutationObserver(() => resolve(read())).observe(toasts, { childList: true, subtree: true }),
    );
    Object.assign(window, { shown });
  });
  await scanAtOnce(page, '1001', 'GOOD-1', SUBMIT);
  expect(await page.evaluate('shown')).toBe('Syncing · 1 waiting');
});

test('a shared prefix is pointed out, a photo stands in for the camera, and a date is one day everywhere', async ({
  shop,
  openTablet,
}) => {
  const peptide = await shop.given.peptide({ name: 'Semaglutide', dose: 5, prefix: 'SEM005' });
  await shop.given.batch({ peptideId: peptide.id, customBatchCode: 'SEM005K7M2', expiryDate: '2099-03-01' });
  const tablet = await openTablet(DENIED_CAMERA);
  const { page } = tablet;

  await page.goto('/peptides');
  await tablet.press('Add New Peptide');
  await tablet.fill({ 'Peptide Name': 'Semax', Dose: '5' });
  await expect(tablet.dialog).toContainText('Semaglutide 5mg already has the prefix SEM005');

  await page.goto('/order-entry');
  await tablet.press('Scan');
  const scanner = page.locator('main form').getByRole('group', { name: 'Scanner' });
  await expect(scanner).toContainText('Camera Error');
  await tablet.expectAccessible();
  const buffer = await pictureOfQr('SEM005K7M2');
  await scanner.locator('[type=file]').setInputFiles({ name: 'vial.jpg', mimeType: 'image/jpeg', buffer });
  await expect(page.getByRole('list', { name: 'Chosen batches' })).toContainText('SEM005K7M2Semaglutide 5mg');

  const emulation = await tablet.context.newCDPSession(page);
  for (const timezoneId of ['Pacific/Honolulu', 'Pacific/Auckland']) {
    await emulation.send('Emulation.setTimezoneOverride', { timezoneId });
    await page.goto('/batches');
    expect(await page.evaluate(() => Intl.DateTimeFormat().resolvedOptions().timeZone)).toBe(timezoneId);
    await expect(page.getByRole('row', { name: /SEM005K7M2.*03\/01\/2099/ })).toBeVisible();
    await page.getByRole('link', { name: 'Quick Entry' }).click();
    await expect(page.getByLabel('Order Number')).toBeFocused();
    await scanWithWedge(page, 'SEM005K7M2');
    await expect(page.locator('main form')).toContainText('03/01/2099');
    await page.goto('/verify/SEM005K7M2');
    await expect(page.getByText('03/01/2099')).toBeVisible();
  }
});

test('Tab picks only a batch that was typed in full or browsed to, and Enter picks a lone match only for a person', async ({
  shop,
  openTablet,
}) => {
  const { peptideId } = await shop.given.batch({ customBatchCode: 'LOT-1' });
  await shop.given.batch({ customBatchCode: 'LOT-10', peptideId });
  const tablet = await openTablet();
  const { page } = tablet;
  const box = page.getByRole('combobox', { name: 'Product Batch' });
  await page.goto('/order-entry');
  await tablet.fill({ 'Order Number': '7', 'Product Batch': 'LOT' });
  await expect(page.getByRole('option', { name: /LOT-1/ })).toHaveCount(2);
  await page.keyboard.press('Tab');
  await expect(box).not.toBeFocused();
  await expect(box).toHaveValue('LOT');

  await box.fill('lot-1');
  await page.keyboard.press('Tab');
  await expect(page.getByLabel('Quantity of LOT-1')).toBeFocused();

  await box.fill('lot-10');
  await page.getByLabel('Customer Name').focus();
  await expect(page.getByLabel('Quantity of LOT-10')).toHaveValue('');
  await expect(page.getByLabel('Customer Name')).toBeFocused();

  await box.fill('');
  await typeByHand(page, 't-10');
  await expect(page.getByLabel('Quantity of LOT-10')).toHaveValue('2');

  // A slow scanner is not known for one, so the box alone must tell it from a person.
  page.once('dialog', (question) => void question.accept());
  await page.goto('/coa-tracking');
  await tablet.press('Add Order');
  const picker = tablet.dialog.getByRole('combobox');
  await picker.focus();
  await scanWithWedge(page, 'T-10', { msPerKey: 60 });
  await picker.press('Control+a');
  await expect(picker).toHaveValue('T-10');
  await typeByHand(page, 'lot-1');
  await expect(tablet.dialog.getByRole('button', { name: /^Remove/ })).toHaveAccessibleName(/LOT-1$/);
});

/** Keeps every save waiting until the returned function is called. */
async function holdStorage(page: Page) {
  const hold = await page.evaluateHandle(async () => {
    const request = indexedDB.open('batch-tracker');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const outbox = request.result.transaction('outbox', 'readwrite').objectStore('outbox');
    const state = { isHeld: true };
    const keepBusy = () => state.isHeld && (outbox.count().onsuccess = keepBusy);
    keepBusy();
    return state;
  });
  return () => hold.evaluate((state) => (state.isHeld = false));
}

test('a slow save says so, and a scan made meanwhile goes into the next order or is stopped', async ({
  shop,
  openTablet,
}) => {
  const { peptideId } = await shop.given.batch({ customBatchCode: 'LOT-1' });
  await shop.given.batch({ customBatchCode: 'LOT-2', peptideId });
  const tablet = await openTablet();
  const { page } = tablet;
  await shop.stop();
  await page.goto('/order-entry');
  await expect(page.getByLabel('Order Number')).toBeFocused();
  await scanWithWedge(page, '1001');
  await scanWithWedge(page, 'LOT-1');
  await expect(page.getByLabel('Quantity')).toBeFocused();

  let release = await holdStorage(page);
  await tablet.press('Create Order');
  await expect(page.getByRole('button', { name: 'Creating...' })).toBeDisabled();
  await scanWithWedge(page, '1002');
  await expect(page.getByLabel('Order Number')).toHaveValue('1001');
  await expect(tablet.toast).toBeEmpty();

  await release();
  await expect(tablet.toast).toContainText('Order 1001 has batch LOT-1');
  await expect(page.getByLabel('Order Number')).toHaveValue('1002');
  await expect(page.getByRole('combobox', { name: 'Product Batch' })).toBeFocused();
  await expect(tablet.syncState).toContainText('1 waiting');

  await scanWithWedge(page, 'LOT-1');
  await expect(page.getByLabel('Quantity')).toBeFocused();
  await page.getByLabel('Quantity').fill('500');
  release = await holdStorage(page);
  await tablet.press('Create Order');
  await scanWithWedge(page, '1003');
  await release();
  await expect(page.getByRole('region', { name: 'Last scan' })).toContainText(
    'Stop: order 1002 is not savedFinish it first. Then scan 1003 again.',
  );
  await tablet.press('OK');
  await tablet.press('Record anyway');
  await expect(tablet.toast).toContainText('Order 1002 has batch LOT-1');
  await expect(page.getByLabel('Order Number')).toHaveValue('');

  // A slow scanner's number straddles the end of a save, and then falls wholly within one.
  await page.getByLabel('Order Number').fill('1004');
  await scanWithWedge(page, 'LOT-2');
  await expect(page.getByLabel('Quantity')).toBeFocused();
  release = await holdStorage(page);
  await scanAtOnce(page, SUBMIT);
  const startedAt = Date.now();
  await scanWithWedge(page, '10', { end: '', msPerKey: 90, startedAt });
  await release();
  await expect(page.getByLabel('Order Number')).toBeFocused();
  await scanWithWedge(page, '5', { msPerKey: 90, startedAt: startedAt + 600 });
  await expect(page.getByLabel('Order Number')).toHaveValue('105');

  await scanWithWedge(page, 'LOT-2');
  await expect(page.getByLabel('Quantity')).toBeFocused();
  release = await holdStorage(page);
  await tablet.press('Create Order');
  await page.getByLabel('Quantity').focus();
  await scanWithWedge(page, '106', { msPerKey: 90 });
  await release();
  await expect(tablet.toast).toContainText('Order 105 has batch LOT-2');
  await expect(page.getByLabel('Order Number')).toHaveValue('106');
});
