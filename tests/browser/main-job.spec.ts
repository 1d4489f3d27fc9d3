import sharp from 'sharp';
import { makeCertificate } from '#tests/support/make-certificate.ts';
import { readQr } from '#tests/support/read-qr.ts';
import { aPdf, aPng } from '#tests/support/samples.ts';
import { SIZES } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

// As the product comes: on the embedded database.
test.use({ postgresUrl: '' });

test('work entered with no server survives restarts, syncs, and a customer verifies the vial', async ({
  shop,
  openTablet,
  openDevice,
}) => {
  const coa = await aPdf();
  const tablet = await openTablet();
  const second = await openTablet();
  await second.page.goto('/batches');
  await shop.stop();
  await tablet.restart();

  await tablet.page.goto('/peptides');
  await tablet.press('Add First Peptide');
  await tablet.fill({ 'Peptide Name': 'BPC-157', Dose: '10' });
  await tablet.dialog
    .getByLabel('Image')
    .setInputFiles({ name: 'vial.png', mimeType: 'image/png', buffer: await aPng() });
  await expect(tablet.dialog).toContainText('vial.png');
  await tablet.press('Create Peptide');
  await expect(tablet.toast).toContainText('Peptide created successfully');

  await tablet.press('Add New Batch');
  await expect(tablet.dialog).toContainText('BPC010XXXX');
  await tablet.fill({
    'Seller Name': 'Northfield Synthesis',
    Price: '18.75',
    Quantity: '50',
    'Manufacture Date': '2024-01-15',
    'Expiry Date': '2099-03-01',
    Status: 'Approved',
    'Purity Result': '99.4%',
    'Purity outcome': 'Passed',
  });
  await tablet.dialog
    .getByLabel('Certificate of Analysis')
    .setInputFiles({ name: 'coa.pdf', mimeType: 'application/pdf', buffer: coa });
  await expect(tablet.dialog).toContainText('coa.pdf');
  await tablet.press('Create Batch');
  await expect(tablet.toast).toContainText('Batch created successfully with QR code');

  await tablet.page.getByRole('link', { name: 'Quick Entry' }).click();
  await tablet.fill({ 'Order Number': '1042', 'Product Batch': 'bpc' });
  await tablet.page.getByRole('option', { name: /BPC-157 10mg/ }).click();
  await tablet.press('Create Order');
  await expect(tablet.toast).toContainText('Order Created Successfully');
  await expect(tablet.syncState).toHaveText('Offline · 3 waiting');

  await tablet.restart();
  for (const device of [tablet, second]) {
    if (device === second) {
      await shop.start();
      await expect(second.page.getByRole('row', { name: /BPC-157 10mg/ })).toBeVisible();
    }
    await device.page.goto('/peptides');
    await expect
      .poll(() =>
        device.page
          .getByRole('img', { name: 'BPC-157' })
          .evaluate((image: HTMLImageElement) => image.naturalWidth),
      )
      .toBeGreaterThan(0);
    await device.page.goto('/order-entry');
    await device.fill({ 'Order Number': '1042' });
    await expect(device.page.getByText('Order 1042 already exists!')).toBeVisible();
    await device.page.goto('/batches');
    await expect(
      device.page.getByRole('row', {
        name: /BPC010\w{4}.*Northfield Synthesis.*\$18\.75.*Approved.*03\/01\/2099/,
      }),
    ).toBeVisible();
  }
  await expect(tablet.syncState).toHaveText('Synced');

  await tablet.press('Show QR code');
  await tablet.dialog.getByLabel('Public URL').fill(shop.url);
  await tablet.dialog.getByLabel('Use this local address for a trial').check();
  await tablet.press('Save and Continue');
  const [download] = await Promise.all([tablet.page.waitForEvent('download'), tablet.press('Download')]);
  expect(download.suggestedFilename()).toMatch(/^qr-code-BPC010\w{4}\.png$/);
  const labelUrl = await readQr(await download.path());
  await tablet.press('Close');

  const phone = await openDevice({ viewport: SIZES.phone, javaScriptEnabled: false });
  await phone.page.goto(labelUrl);
  await expect(phone.page.getByRole('heading', { name: 'Product Verified' })).toBeVisible();
  await expect(phone.page.getByRole('main')).toContainText(/Test Results\s*Purity\s*99\.4%\s*PASS/);
  const coaLink = await phone.page.getByRole('link', { name: 'View Document' }).getAttribute('href');
  expect(await (await phone.context.request.get(String(coaLink))).body()).toEqual(coa);

  await tablet.press('Edit');
  await tablet.fill({ Status: 'Rejected' });
  await tablet.press('Update Batch');
  await expect(second.page.getByRole('row', { name: /Rejected/ })).toBeVisible();
  await phone.page.goto(labelUrl);
  await expect(phone.page.getByRole('heading', { name: 'Verification Warning' })).toBeVisible();
  await expect(phone.page.getByText('This batch did not pass review')).toBeVisible();
});

test('a certificate is read on the tablet, and a customer sees its result and its first page', async ({
  shop,
  openTablet,
}) => {
  await shop.given.batch({ customBatchCode: 'BPC-A1', supplierLot: 'S-100' });
  const buffer = await makeCertificate({
    product: 'BPC-157',
    dose: '10 mg',
    lot: 'S-100',
    date: '2024-03-14',
    purity: '99.2%',
  });
  const tablet = await openTablet();
  const { page } = tablet;
  await page.goto('/batches/certificates');
  await page
    .getByLabel('Lab reports')
    .setInputFiles({ name: 'coa.pdf', mimeType: 'application/pdf', buffer });
  await expect(page.getByLabel('Purity Result')).toHaveValue('99.2%');
  await tablet.press('Confirm report');
  await expect(page.getByText('1 report added')).toBeVisible();
  const published = async () => (await shop.visitor.get('/api/batches/code/BPC-A1')).body;
  await expect.poll(published).toMatchObject({ purityResult: '99.2%', coaUrl: expect.any(String) });

  await page.goto('/v/BPC-A1');
  const address = await page.getByRole('img', { name: /first page/ }).getAttribute('src');
  const preview = await (await fetch(shop.url + address)).arrayBuffer();
  // A server that cannot draw PDFs sends a blank grey page, which has neither ink nor white paper.
  const [{ min, max }] = (await sharp(preview).stats()).channels;
  expect(min).toBeLessThan(80);
  expect(max).toBe(255);
});

test('two offline tablets edit one batch: different fields merge, and the same field shows under the bell on both', async ({
  shop,
  openTablet,
}) => {
  await shop.given.batch();
  const [a, b] = [await openTablet(), await openTablet()];
  for (const [tablet, changes] of [
    [a, { 'Seller Name': 'Harbor Labs', Price: '20' }],
    [b, { 'Seller Name': 'Summit Chemical', Quantity: '80' }],
  ] as const) {
    await tablet.setOffline(true);
    await tablet.page.getByRole('link', { name: 'Batches', exact: true }).click();
    await tablet.press('Edit');
    await tablet.fill(changes);
    await tablet.press('Update Batch');
    await expect(tablet.syncState).toHaveText('Offline · 1 waiting');
  }

  await a.setOffline(false);
  await expect(a.syncState).toHaveText('Synced');
  await b.setOffline(false);
  for (const tablet of [b, a]) {
    await expect(tablet.syncState).toHaveText('1 needs attention');
    await expect(tablet.page.getByRole('row', { name: /Harbor Labs \$20\.00 80/ })).toBeVisible();
    await tablet.press('Attention list');
    await expect(tablet.dialog).toContainText(
      'Seller name was changed in two places. “Harbor Labs” was kept; the other was “Summit Chemical”.',
    );
  }
  await a.expectAccessible();

  await a.press('Use “Summit Chemical”');
  await expect(b.dialog).toContainText('Nothing needs attention');
  await b.press('Close');
  await expect(b.page.getByRole('row', { name: /Summit Chemical \$20\.00 80/ })).toBeVisible();
});
