import { execFile } from 'node:child_process';
import { readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { promisify } from 'node:util';
import { readArchive } from '#sync-server/backup/archive.ts';
import { apiClient, PASSWORD } from '#tests/support/api-client.ts';
import { printPdf } from '#tests/support/printed.ts';
import { readQr } from '#tests/support/read-qr.ts';
import { CLI } from '#tests/support/server-process.ts';
import { expect, test } from './support/fixtures.ts';
import { scanWithWedge } from './support/wedge.ts';

test.use({ postgresUrl: '', shopEnv: { PUBLIC_URL: 'https://verify.example.com' } });

test("a revoked tablet's unsent work is rescued, the shop is backed up, and the password is changed", async ({
  shop,
  openTablet,
}) => {
  const [office, bench] = [await openTablet(), await openTablet()];
  await office.page.goto('/settings/devices');
  await expect(office.page.getByText('The password is set by ADMIN_PASSWORD')).toBeVisible();
  const benchRow = office.page.getByRole('row', { name: /^Tablet/ }).filter({ hasNotText: 'This device' });
  await expect(benchRow).toContainText(/Signed in\d\d\/\d\d\/\d{4}/);
  await office.expectAccessible();

  await shop.stop();
  await expect(office.page.getByRole('region', { name: 'Devices' })).toContainText(
    'The server cannot be reached',
  );
  await bench.setOffline(true);
  await bench.page.goto('/peptides');
  await bench.press('Add First Peptide');
  await bench.fill({ 'Peptide Name': 'Ipamorelin', Dose: '5' });
  await bench.press('Create Peptide');
  await expect(bench.syncState).toContainText('1 waiting');

  await shop.start({ ADMIN_PASSWORD: '' });
  await benchRow.getByRole('button', { name: /^Revoke/ }).click();
  await office.expectAccessible();
  await office.press('Revoke');
  await expect(benchRow).toContainText('Revoked');
  await bench.setOffline(false);
  await expect(bench.page.getByText('This device holds 1 unsent change.')).toBeVisible();
  await expect(bench.page.getByText('This device was revoked.')).toBeVisible();
  await bench.expectAccessible();
  const buffer = await readFile(await bench.download('button', 'Save Unsent Work'));

  const chooser = office.page.getByLabel('File of unsent work');
  await chooser.setInputFiles({
    name: 'cut.json',
    mimeType: 'application/json',
    buffer: buffer.subarray(0, -9),
  });
  await expect(office.page.getByText('This is not a file of unsent work, or it is damaged')).toBeVisible();
  await chooser.setInputFiles({ name: 'work.json', mimeType: 'application/json', buffer });
  await expect(office.dialog).toContainText('1 unsent change from Tablet');
  await office.expectAccessible();
  await office.press('Load');
  await expect
    .poll(async () => (await shop.api.get('/api/peptides')).body)
    .toMatchObject([{ name: 'Ipamorelin' }]);

  const newPassword = 'a longer, newer one';
  await office.press('Change Password');
  await office.fill({
    'Current password': 'a guess',
    'New password': newPassword,
    'New password again': newPassword,
  });
  await office.press('Change Password');
  await expect(office.dialog).toContainText('The current password is not correct');
  await office.expectAccessible();
  await office.fill({ 'Current password': PASSWORD });
  await office.press('Change Password');
  await expect(office.page.getByRole('row', { name: /^API/ })).toContainText('Signed out');
  expect((await apiClient(shop.url).post('/api/session', { password: newPassword })).status).toBe(200);

  await office.page.getByRole('link', { name: 'Backups' }).click();
  await expect(office.page.getByRole('region', { name: 'Daily backups' })).toContainText(
    /None yet|Last made/,
  );
  await expect(office.page.getByRole('region', { name: 'Restoring' })).toContainText(
    "leaves out the store's keys",
  );
  await office.expectAccessible();
  let backedUp = '';
  await readArchive(
    await office.download('link', 'Download Backup'),
    ({ rows }) => void (backedUp += rows.join()),
  );
  expect(backedUp).toContain('Ipamorelin');
});

test("the server's directory is lost, backups and all, and one tablet rebuilds a shop whose labels and slips verify", async ({
  shop,
  openTablet,
}) => {
  await shop.given.batch({ customBatchCode: 'GOOD-1' });
  const tablet = await openTablet();
  const { page } = tablet;
  async function pack(orderNumber: string) {
    await page.goto('/order-entry');
    await tablet.fill({ 'Order Number': orderNumber });
    await scanWithWedge(page, 'GOOD-1');
    await tablet.press('Create Order');
    await expect(tablet.toast).toContainText('Order Created Successfully');
    await page.goto('/coa-tracking');
    await tablet.press(`More actions for order ${orderNumber}`);
    const [slip] = await printPdf(await readFile(await tablet.download('menuitem', 'Packing slip')), 150);
    return readQr(slip!.image);
  }
  const slips = [await pack('1001')];
  await expect(tablet.syncState).toHaveText('Synced');
  await shop.stop();
  await rm(shop.dataDir, { recursive: true });
  slips.push(await pack('1002'));

  await page.goto('/settings/backups');
  const backup = await tablet.download('button', 'Save Backup From This Device');
  await tablet.expectAccessible();
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, 'restore', backup], {
    cwd: tmpdir(),
    env: { DATA_DIR: shop.dataDir },
  });
  expect(stdout).toContain('lacks the history of changes');
  await shop.start({ ADMIN_PASSWORD: '' });
  expect((await shop.visitor.get('/v/GOOD-1')).status).toBe(503);
  await tablet.press('Sign In');
  await tablet.enterPassword(/password.*: (\S+)/.exec(stdout)![1]);
  await expect(tablet.syncState).toHaveText('1 needs attention');

  await page.goto('/V/GOOD-1');
  await expect(page.getByRole('heading', { name: 'Product Verified' })).toBeVisible();
  for (const [index, slip] of slips.entries()) {
    await page.goto(new URL(slip).pathname);
    await expect(page.getByRole('main')).toContainText(new RegExp(`100${index + 1}.*GOOD-1`));
  }
});
