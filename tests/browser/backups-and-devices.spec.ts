import { readFile } from 'node:fs/promises';
import { readArchive } from '#sync-server/backup/archive.ts';
import { apiClient, PASSWORD } from '#tests/support/api-client.ts';
import type { Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

async function downloadBy(device: Device, role: 'button' | 'link', name: string) {
  const [download] = await Promise.all([
    device.page.waitForEvent('download'),
    device.page.getByRole(role, { name }).click(),
  ]);
  return download.path();
}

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
  await bench.expectAccessible();
  const buffer = await readFile(await downloadBy(bench, 'button', 'Save Unsent Work'));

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
    await downloadBy(office, 'link', 'Download Backup'),
    ({ rows }) => void (backedUp += rows.join()),
  );
  expect(backedUp).toContain('Ipamorelin');
});
