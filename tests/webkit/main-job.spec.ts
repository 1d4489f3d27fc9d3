import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { makeCertificate } from '#tests/support/make-certificate.ts';
import { expect, test } from './fixtures.ts';

test.use({ postgresUrl: '' });

test('in WebKit, work entered with no server survives a kill, syncs once, and a customer verifies the vial', async ({
  shop,
  openWebKit,
}) => {
  const batch = await shop.given.batch({
    customBatchCode: 'BPC-A1',
    supplierLot: 'S-100',
    addToInventory: true,
  });
  const other = await shop.given.batch({ peptideId: batch.peptideId, customBatchCode: 'BPC-B2' });
  const certificate = await makeCertificate({
    product: 'BPC-157',
    dose: '10 mg',
    lot: 'S-100',
    date: '2024-03-14',
    reportNumber: 'R-1001',
    purity: '99.2%',
  });
  const certificatePath = join(shop.dataDir, 'certificate.pdf');
  await writeFile(certificatePath, certificate);
  const tablet = await openWebKit();

  await test.step('sign in, and install', async () => {
    await tablet.signIn();
    await expect.poll(() => tablet.hasStoredWorker()).toBe(true);
  });

  await test.step('with no server, the app opens after a restart, and saves an order', async () => {
    await shop.stop();
    await tablet.restart();
    await tablet.goto('/order-entry');
    await tablet.fill({ 'Order Number': '1042', 'Product Batch': 'a1' });
    await tablet.click('//*[@role="option"][contains(., "BPC-A1")]');
    await tablet.fill({ 'Quantity of BPC-A1': '3' });
    await tablet.press('Create Order');
    await tablet.expectSyncState().toBe('Offline · 1 waiting');
  });

  await test.step('it reads a certificate', async () => {
    await tablet.goto('/batches/certificates');
    await tablet.fill({ 'Lab reports': certificatePath });
    await tablet.expectText('main').toMatch(/1 page[^]*Confirm report/);
    await tablet.press('Confirm report');
    await tablet.expectText('main').toContain('1 report added');
  });

  await test.step('both are there after another restart, and sync when the server is back', async () => {
    await tablet.restart();
    await tablet.goto('/order-entry');
    await tablet.expectSyncState().toBe('Offline · 2 waiting');
    await tablet.fill({ 'Order Number': '1042' });
    await tablet.expectText('main').toContain('Order 1042 already exists!');
    await shop.start();
    await tablet.expectSyncState().toBe('Synced');
    await tablet.restart();
    await tablet.goto('/order-entry');
    await tablet.expectSyncState().toBe('Synced');

    expect((await shop.api.get('/api/coa-tracking')).body).toMatchObject([
      { orderNumber: '1042', batchCode: 'BPC-A1', quantity: 3 },
    ]);
    expect((await shop.api.get('/api/inventory')).body).toMatchObject([{ stockLevel: 97 }]);
    const { reports } = (await shop.visitor.get('/api/batches/code/BPC-A1')).body;
    expect(reports).toMatchObject([{ reportNumber: 'R-1001', reportDate: '2024-03-14', lot: 'S-100' }]);
    expect(Buffer.from(await (await fetch(shop.url + reports[0].fileUrl)).arrayBuffer())).toEqual(
      certificate,
    );
  });

  await test.step('a customer is told the truth of each batch', async () => {
    const phone = await openWebKit();
    await phone.goto('/v/BPC-A1');
    await phone.expectText('main').toMatch(/Product Verified[^]*Purity\s*99\.2%/);
    await shop.api.put(`/api/batches/${other.id}`, { status: 'rejected' });
    await phone.goto('/v/BPC-B2');
    await phone.expectText('main').toMatch(/Verification Warning[^]*This batch did not pass review/);
  });
});
