import { aPdf, aPng } from '#tests/support/samples.ts';
import { SIZES } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

test('the gate, the shell and the 404 page', async ({ openDevice }) => {
  const device = await openDevice();
  const { page } = device;
  await page.goto('/nowhere');
  await expect(page.getByRole('heading', { name: 'Page Not Found' })).toBeVisible();

  await page.goto('/batches');
  await device.fill({ Password: 'wrong' });
  await expect(page.getByRole('navigation')).toHaveCount(0);
  await page.keyboard.press('Enter');
  await expect(device.toast).toHaveText('Access DeniedIncorrect password. Please try again.');
  await device.expectAccessible();

  await device.signIn();
  const links = page.getByRole('navigation', { name: 'Main' }).getByRole('link');
  await expect(links).toHaveText([
    'Dashboard',
    'Peptides',
    'Batches',
    'Inventory',
    'Quick Entry',
    'Orders',
    'WooCommerce',
    'Verification',
  ]);
  await expect(page.getByRole('banner')).toContainText('Admin User');

  await device.setOffline(true);
  await page.setViewportSize(SIZES.phone);
  await device.press('Menu');
  await links.filter({ hasText: 'Settings' }).click();
  await expect(device.dialog).toHaveCount(0);
  await device.fill({ 'Shop name': 'Harbor <Peptides>', 'Public URL': 'shop.example' });
  await device.press('Save Settings');
  await expect(page.getByLabel('Public URL')).toHaveAccessibleDescription(
    /must be a link that starts with http/,
  );
  await device.fill({ 'Public URL': 'https://shop.example/', 'Time zone': 'America/Chicago' });
  await device.press('Save Settings');
  await expect(device.toast).toContainText('Settings saved');
  await device.expectAccessible();

  await device.setOffline(false);
  await expect(device.syncState).toHaveText('Synced');
  await device.press('Sign Out');
  await device.dialog.getByRole('button', { name: 'Sign Out' }).click();
  await expect(page.getByRole('button', { name: 'Access Admin Dashboard' })).toBeVisible();
  await page.goto('/verify/NOTHING');
  await expect(page.getByRole('banner')).toContainText('Harbor <Peptides>');
});

test('peptides and batches are checked, edited, found and deleted with no connection', async ({
  shop,
  openTablet,
}) => {
  const semaglutide = await shop.given.peptide({ name: 'Semaglutide', dose: 5, prefix: 'SEM005' });
  await shop.given.batch({
    peptideId: semaglutide.id,
    customBatchCode: 'LOT-1',
    labWebsiteUrl: 'https://lab.example',
  });
  const tablet = await openTablet({ permissions: ['clipboard-read', 'clipboard-write'] });
  const { page, dialog, toast } = tablet;
  const choose = (label: string, name: string, buffer: Buffer) =>
    dialog.getByLabel(label).setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
  await tablet.setOffline(true);
  await page.goto('/peptides');

  await tablet.press('Add New Peptide');
  await tablet.press('Create Peptide');
  await expect(toast).toContainText('Please fill in all required fields');
  await expect(dialog.getByLabel('Peptide Name')).toBeFocused();
  await page.keyboard.type('Semax');
  await page.keyboard.press('Tab');
  await page.keyboard.type('5');
  await expect(dialog.getByLabel('Prefix')).toHaveValue('SEM005');
  await expect(dialog).toContainText('Semaglutide 5mg already has the prefix SEM005');
  await tablet.fill({ Prefix: 'smx', Dose: 'ten' });
  await expect(dialog.getByLabel('Prefix')).toHaveValue('SMX');
  await choose('Image', 'big.png', Buffer.alloc(5 * 1024 * 1024 + 1));
  await expect(toast).toContainText('Image size must be less than 5MB');
  await page.keyboard.press('Escape');
  await tablet.press('Create Peptide');
  await expect(toast).toContainText('Dose must be a number');
  await tablet.expectAccessible();
  await tablet.fill({ Dose: '10' });
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Add New Peptide' })).toBeFocused();

  const semax = page.getByRole('article', { name: 'Semax 10mg' });
  await expect(semax).toContainText(/No image.*Dose: 10mg.*Prefix: SMX.*Not synced yet/);
  await page.getByRole('article', { name: 'Semaglutide' }).getByRole('button', { name: 'Delete' }).click();
  await expect(toast).toContainText('Semaglutide 5mg cannot be deleted: it has 1 batch');
  await semax.getByRole('button', { name: 'Delete' }).click();
  await expect(semax).toHaveCount(0);
  await tablet.press('Undo');

  await semax.getByRole('button', { name: 'Add New Batch' }).click();
  await dialog.getByLabel('Custom').check();
  await tablet.fill({
    'Seller Name': 'Harbor Labs',
    Price: '9.5',
    Quantity: '20',
    'Manufacture Date': '2026-01-01',
    'Expiry Date': '2099-01-01',
  });
  await tablet.press('Create Batch');
  await expect(toast).toContainText('Please enter a custom batch code or use auto-generated');
  await tablet.fill({ 'Custom Batch Code': 'lot-1' });
  await tablet.press('Create Batch');
  await expect(toast).toContainText('Batch code lot-1 already exists');
  await choose('Certificate of Analysis', 'coa.pdf', await aPng());
  await expect(toast).toContainText('Only PDF files are allowed for COA documents');
  await tablet.fill({
    'Custom Batch Code': 'A/B #2',
    Status: 'Approved',
    'Purity Result': '81%',
    'Purity outcome': 'Failed',
  });
  await tablet.fill({ 'Endotoxin Result': 'Not Requested', 'Endotoxin outcome': 'Passed' });
  await tablet.press('Create Batch');
  await expect(dialog).toContainText('“Not Requested” means that Endotoxin was not tested');
  await tablet.expectAccessible();
  await tablet.fill({ Status: 'Testing', 'Endotoxin outcome': 'Not tested' });
  await tablet.press('Create Batch');
  await expect(dialog).toHaveCount(0);

  await page.getByRole('link', { name: 'Batches', exact: true }).click();
  await page.getByLabel('Status filter').selectOption('Rejected');
  await expect(page.getByText('Try adjusting your search criteria.')).toBeVisible();
  await page.getByLabel('Status filter').selectOption('All Statuses');
  await page.getByPlaceholder('Search by batch code, peptide name, or seller...').fill('HARBOR');
  await expect(page.getByRole('row')).toHaveCount(2);
  await expect(page.getByRole('row').last()).toContainText(/A\/B #2.*Semax 10mg.*\$9\.50.*Failed test/);
  await tablet.expectAccessible();

  await tablet.press('Edit');
  await expect(dialog.getByRole('heading')).toHaveText('Edit Batch A/B #2');
  await choose('Certificate of Analysis', 'coa.pdf', await aPng());
  await expect(toast).toContainText('Please upload a PDF file for the COA');
  await choose('QR Code Image', 'qr.png', await aPdf());
  await expect(toast).toContainText('Please upload an image file for the QR code');
  await tablet.press('Cancel');

  await tablet.press('More actions for A/B #2');
  await page.getByRole('menuitem', { name: 'Copy verification URL' }).click();
  await dialog.getByLabel('Public URL').fill('https://shop.example/');
  await tablet.press('Save and Continue');
  await expect(toast).toContainText('Verification URL copied to clipboard');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'https://shop.example/verify/A%2FB%20%232',
  );
  await tablet.press('More actions for A/B #2');
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(dialog).toContainText(
    /Are you sure you want to delete this batch\?.*Harbor Labs.*This action cannot be undone/,
  );
  await tablet.press('Delete Batch');
  await expect(toast).toContainText('Batch deleted successfully');

  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('Synced');
  expect((await shop.api.get('/api/peptides')).body).toHaveLength(2);
  expect((await shop.api.get('/api/batches')).body).toMatchObject([{ batchCode: 'LOT-1' }]);
});
