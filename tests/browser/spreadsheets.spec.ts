import { readFile } from 'node:fs/promises';
import { SIZES } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

const BATCHES = `Our batches
Batch Code;Peptide;Seller;Price;Qty;Manufacture Date;Expiry;Status;Shelf
00123;BPC-157 10mg;=SUM(A1);12,50;40;01/11/2024;01/11/2089;Approved;3
00124;BPC-157 10mg;<b>;12,50;QUANTITY;02/11/2024;02/11/2089;Pending;4
`;

test('a file is questioned, corrected, previewed, imported and exported', async ({ shop, openTablet }) => {
  await shop.given.peptide();
  const tablet = await openTablet();
  const { page } = tablet;
  const panel = page.getByRole('region', { name: 'Import', exact: true });
  async function choose(quantity: string) {
    const buffer = Buffer.from(BATCHES.replace('QUANTITY', quantity));
    await page
      .getByLabel('File to import')
      .setInputFiles({ name: 'batches.csv', mimeType: 'text/csv', buffer });
    await expect(panel).toContainText('Which is the month?');
  }
  async function downloadedBy(button: string) {
    const [download] = await Promise.all([page.waitForEvent('download'), tablet.press(button)]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
  }
  const answer = () => tablet.press('November 1, 2024 (day first)');

  await page.goto('/settings/spreadsheets');
  await tablet.fill({ 'What the file holds': 'Batches' });
  await page.getByText('Columns and template').click();
  expect((await downloadedBy('Download a blank template')).text).toContain('Batch code,Peptide name,Dose');
  await choose('lots');
  await tablet.expectAccessible();
  await answer();
  await expect(panel.getByRole('list', { name: 'Problems' })).toHaveText(
    /Row 4.*Qty.*must be a number.*lots/,
  );

  await choose('25');
  await answer();
  await expect(panel).toContainText('2 new, 0 updated');
  await expect(panel).toContainText('expires November 1, 2089');
  await expect(panel).toContainText('not imported: Shelf');
  await page.setViewportSize(SIZES.phone);
  await tablet.expectAccessible();
  await page.setViewportSize(SIZES.landscape);
  expect((await shop.api.get('/api/batches')).body).toEqual([]);

  await tablet.setOffline(true);
  await tablet.press('Import 2 Batches');
  await expect(panel).toContainText('The server cannot be reached');
  await expect(page.getByText('Import and export need a connection')).toBeVisible();
  await tablet.setOffline(false);
  await tablet.press('Try Again');
  await tablet.press('Import 2 Batches');
  await expect(panel).toContainText('Import complete');
  expect((await shop.visitor.get('/api/batches/code/00123')).body.verdict).toBe('verified');

  const exported = await downloadedBy('Export Batches');
  expect(exported.name).toMatch(/^batches-[\d-]+\.csv$/);
  expect(exported.text).toContain("00123,BPC-157,10,mg,'=SUM(A1),12.50,40,2024-11-01");

  await page.getByRole('link', { name: 'Batches', exact: true }).click();
  await expect(page.getByRole('row', { name: /00124/ })).toContainText('<b>');
});

test('the preview says how a file is read, and saves it as the person has changed that', async ({
  shop,
  openTablet,
}) => {
  await shop.given.batch({ customBatchCode: 'LOT77A' });
  const tablet = await openTablet();
  const { page } = tablet;
  const panel = page.getByRole('region', { name: 'Import', exact: true });
  const unused = 'Financial Status,Currency,Subtotal,Shipping,Taxes,Total,Vendor';
  const file = `Name,Email,Created at,Lineitem quantity,Lineitem name,Lineitem sku,Billing Name,${unused}
#1041,ann@example.com,2026-03-21 14:05:00 -0400,2,BPC-157 10mg,LOT77A,Gy\xf5z\xf5 Example,paid,USD,90,0,0,90,Shop
#1042,bea@example.com,2026-03-22 09:00:00 -0400,1,Vial case,CASE,Bea Sample,paid,USD,8,0,0,8,Shop`;

  await page.goto('/settings/spreadsheets');
  await tablet.fill({ 'What the file holds': 'Orders' });
  await page
    .getByLabel('File to import')
    .setInputFiles({ name: 'orders.csv', mimeType: 'text/csv', buffer: Buffer.from(file, 'latin1') });
  await expect(page.getByLabel('Read Name as')).toHaveValue('orderNumber');
  await expect(panel).toContainText('This is a guess');
  await page.getByLabel('Encoding').selectOption('windows-1250');
  await expect(panel.getByRole('list', { name: 'To be added' })).toContainText('Győző Example');

  await tablet.press('Show All 14 Columns');
  await page.getByLabel('Read Lineitem sku as').selectOption('Batch code');
  await expect(page.getByLabel('Read Lineitem quantity as')).toHaveValue('quantity');
  await expect(panel.getByRole('list', { name: 'Problems' })).toContainText('There is no batch “CASE”');
  await page.setViewportSize(SIZES.phone);
  await tablet.expectAccessible();
  await tablet.press('Preview Without 1 Row');
  await expect(panel.getByRole('list', { name: 'Notes' })).toContainText('Row 3');
  await tablet.press('Import 1 Order');
  await expect(panel).toContainText('Import complete');
  expect((await shop.api.get('/api/coa-tracking')).body).toMatchObject([
    { orderNumber: '#1041', customerName: 'Győző Example', batchCode: 'LOT77A', quantity: 2 },
  ]);
});
