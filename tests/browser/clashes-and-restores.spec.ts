import { execFileSync } from 'node:child_process';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { startStandInStore } from '#sync-server/woocommerce/stand-in/stand-in-store.ts';
import { PASSWORD } from '#tests/support/api-client.ts';
import { CLI, NODE_FLAGS } from '#tests/support/server-process.ts';
import type { Device } from './support/device.ts';
import { expect, test, type BrowserShop } from './support/fixtures.ts';

test.use({ postgresUrl: '' });

const loseDatabase = (shop: BrowserShop) => rm(join(shop.dataDir, 'database'), { recursive: true });

/** Downloads a backup. What it returns loses the database, and restores that. */
async function keepBackup(shop: BrowserShop) {
  const path = join(shop.dataDir, 'kept.backup');
  const download = await fetch(`${shop.url}/api/backup`, { headers: shop.api.headers });
  await writeFile(path, Buffer.from(await download.arrayBuffer()));
  return async () => {
    await shop.stop();
    await loseDatabase(shop);
    execFileSync(process.execPath, [...NODE_FLAGS, CLI, 'restore', path], {
      env: { DATA_DIR: shop.dataDir },
      cwd: shop.dataDir,
    });
    await shop.start();
  };
}

async function signInAgain(tablet: Device) {
  await tablet.setOffline(false);
  await tablet.press('Sign In');
  await tablet.fill({ Password: PASSWORD });
  await tablet.press('Access Admin Dashboard');
}

/** Opens a page once the tablet has all that the server has. */
async function openSynced(tablet: Device, path: string) {
  await tablet.page.goto(path);
  await expect(tablet.syncState).toHaveText('Synced');
}

async function save(tablet: Device, button: string) {
  await Promise.all([tablet.page.waitForResponse('**/api/sync/push'), tablet.press(button)]);
  await expect(tablet.dialog).toHaveCount(0);
  await expect(tablet.syncState).toHaveText('Synced');
}

async function choose({ page }: Device, menuItem: string) {
  await page.getByRole('button', { name: /^More actions/ }).click();
  await page.getByRole('menuitem', { name: menuItem }).click();
}

async function setStatus(tablet: Device, Status: string) {
  await openSynced(tablet, '/batches');
  await tablet.press('Edit');
  await tablet.fill({ Status });
  await save(tablet, 'Update Batch');
}

test('rules 24 and 26: a batch that was approved and then rejected is not verified after a restore', async ({
  shop,
  openTablet,
  openDevice,
}) => {
  await shop.given.batch({ customBatchCode: 'LOT1', status: 'rejected' });
  const [a, b, customer] = [await openTablet(), await openTablet(), await openDevice()];
  const restore = await keepBackup(shop);
  await setStatus(a, 'Approved');
  await setStatus(b, 'Rejected');
  for (const tablet of [a, b]) await tablet.setOffline(true);
  await restore();
  await customer.page.goto('/v/OTHER');
  await expect(customer.page.getByRole('heading', { name: 'We could not check this code' })).toBeVisible();

  await signInAgain(b);
  await expect(b.page.getByText(/Waiting for Tablet \w+ to give back recent work/)).toBeVisible();
  await b.expectAccessible();
  await signInAgain(a);
  await expect(b.page.getByText('The server was restored from a backup.')).toHaveCount(0);
  for (const tablet of [a, b]) await expect(tablet.syncState).toHaveText('Synced');
  await customer.page.goto('/v/LOT1');
  await expect(customer.page.getByText('This batch did not pass review')).toBeVisible();
});

test('rules 24, 26 and 31: a deleted order and the last count survive an empty server and a restore', async ({
  shop,
  openTablet,
}) => {
  await shop.given.batch({ customBatchCode: 'LOT1', addToInventory: true });
  await shop.given.order({ orderNumber: '77' });
  const [a, b] = [await openTablet(), await openTablet()];
  const restore = await keepBackup(shop);
  await openSynced(a, '/coa-tracking');
  await a.press('Edit Order');
  await a.fill({ 'Batch Code': 'LOT1' });
  await a.page.getByRole('option', { name: /LOT1/ }).click();
  await save(a, 'Update Order');
  await openSynced(b, '/coa-tracking');
  await choose(b, 'Delete Order');
  await b.dialog.getByLabel('The vials came back').check();
  await save(b, 'Delete Order');
  for (const [tablet, level, Location] of [
    [b, '50', 'X'],
    [a, '45', 'Y'],
    [b, '40', 'Z'],
  ] as const) {
    await openSynced(tablet, '/inventory');
    await choose(tablet, 'Edit');
    await tablet.fill({ 'Stock Level': level, Location });
    await save(tablet, 'Update Item');
  }
  await a.setOffline(true);

  await shop.stop();
  await loseDatabase(shop);
  await shop.start();
  await signInAgain(b);
  await expect(b.syncState).toHaveText('Sync stopped');
  await expect(b.page.getByText("The server does not hold this device's shop.")).toBeVisible();
  await expect(b.page.getByText('LOT1').first()).toBeVisible();
  await b.expectAccessible();

  await restore();
  await signInAgain(b);
  await b.press('Stop waiting');
  await b.expectAccessible();
  await b.press('Confirm the restore');
  await expect(b.page.getByText('The server was restored from a backup.')).toHaveCount(0);
  await signInAgain(a);
  await expect(a.syncState).toHaveText('Synced');
  expect((await shop.visitor.get('/v/LOT1')).text).toContain('Product Verified');
  const read = async (path: string) => (await a.context.request.get(path)).json();
  expect([await read('/api/coa-tracking'), await read('/api/inventory')]).toMatchObject([
    [],
    [{ stockLevel: 40, location: 'Z' }],
  ]);
});

test("rule 10: one packer's Undo leaves the other's vial, and an order that both packed asks how many parcels went", async ({
  shop,
  openTablet,
}) => {
  const store = await startStandInStore({ orders: [aRawOrder({ id: 1 }), aRawOrder({ id: 2 })] });
  await shop.given.batch({ customBatchCode: 'LOT1', addToInventory: true });
  await shop.api.put('/api/woocommerce/connection', { url: store.url, key: store.key, secret: store.secret });
  await shop.api.post('/api/woocommerce/refresh');
  const [a, b] = [await openTablet(), await openTablet()];
  const cardOn = ({ page }: Device, number: number) => page.getByRole('article', { name: `Order ${number}` });
  for (const tablet of [a, b]) {
    await tablet.setOffline(true);
    for (const number of [2, 1]) {
      await tablet.page.goto('/woo-orders');
      await cardOn(tablet, number).getByRole('link', { name: 'Scan to pack' }).click();
      await tablet.fill({ 'Scan or type a batch code': 'LOT1' });
      await tablet.press('Pack');
      await expect(tablet.page.getByRole('region', { name: 'Last scan' })).toContainText('Order packed');
    }
  }
  await b.press('Undo');
  await expect(b.syncState).toHaveText('Offline · 3 waiting');
  await a.setOffline(false);
  await expect(a.syncState).toHaveText('Synced');
  await b.setOffline(false);
  await expect(b.syncState).toHaveText('2 need attention');
  await expect(b.page.getByRole('region', { name: 'Last scan' })).toContainText(
    'Check this order before it is sent',
  );
  await expect(b.page.getByRole('listitem', { name: 'BPC-157 10mg' })).toContainText('1 of 1 vial');

  await b.page.getByRole('link', { name: 'Back to the list' }).click();
  await b.page.getByRole('tab', { name: 'All orders' }).click();
  await expect(cardOn(b, 2)).toContainText('Check this order');
  await b.press('Attention list');
  await b.expectAccessible();
  await b.press('Keep as it is');
  await b.page.getByRole('button', { name: 'Two parcels' }).dblclick();
  await expect(b.page.getByText('Nothing needs attention')).toBeVisible();
  await expect(b.syncState).toHaveText('Synced');
  expect((await shop.api.get('/api/inventory')).body).toMatchObject([{ stockLevel: 97 }]);
  await store.close();
});

test('rule 8: an Edit Order form that another device overtook says so, and shows the batches as they are', async ({
  shop,
  openTablet,
}) => {
  const { peptideId } = await shop.given.batch({ customBatchCode: 'LOTX' });
  await shop.given.batch({ customBatchCode: 'LOTY', peptideId });
  const record = await shop.given.order({ batchCode: 'LOTX', quantity: 7 });
  const tablet = await openTablet();
  await tablet.page.goto('/coa-tracking');
  await tablet.press('Edit Order');
  await tablet.fill({ Quantity: '6', Notes: 'Typed meanwhile' });
  await shop.api.put(`/api/coa-tracking/${record.id}`, { batchCode: 'LOTY' });
  await expect(tablet.page.locator('main')).toContainText('LOTY');

  await tablet.press('Update Order');
  await expect(tablet.dialog).toContainText('was changed on another device while this form was open');
  await expect(tablet.dialog.getByRole('group', { name: 'LOTY' }).getByLabel('Quantity')).toHaveValue('7');
  await tablet.fill({ Quantity: '6' });
  await save(tablet, 'Update Order');
  expect((await shop.api.get('/api/coa-tracking')).body).toMatchObject([
    { batchCode: 'LOTY', quantity: 6, notes: 'Typed meanwhile' },
  ]);
});
