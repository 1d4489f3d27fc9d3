import type { Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';
import { scanAtOnce as scan, SUBMIT } from './support/wedge.ts';

const ADA = { Name: 'Ada Sample', Password: 'a password for packing' };

/** Every record of every store in the app's IndexedDB, and its localStorage. */
function storedText({ page }: Device) {
  return page.evaluate(async () => {
    const done = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await done(indexedDB.open('batch-tracker'));
    const stores = [...db.objectStoreNames].map((name) =>
      done(db.transaction(name).objectStore(name).getAll()),
    );
    const text = JSON.stringify([await Promise.all(stores), localStorage]);
    db.close();
    return text;
  });
}

test("a packer takes over an owner's tablet with unsent work, and is later disabled with some of their own", async ({
  shop,
  openTablet,
}) => {
  await shop.given.batch({ customBatchCode: 'GOOD-1', sellerName: 'MARKER seller', addToInventory: true });
  await shop.given.order({ batchCode: 'GOOD-1', customerEmail: 'MARKER@example.com' });
  const [office, tablet] = [await openTablet(), await openTablet()];
  const { page } = tablet;
  const recordsOf = async (number: string) =>
    (await shop.api.get('/api/coa-tracking')).body.filter(
      ({ orderNumber }: { orderNumber: string }) => orderNumber === number,
    );

  await test.step('the owner adds her', async () => {
    await office.page.goto('/settings/devices');
    await office.press('Add Person');
    await office.fill(ADA);
    await office.dialog.getByRole('button', { name: 'Add Person' }).dblclick();
    await expect(office.page.getByRole('row', { name: /Ada Sample/ })).toContainText(/Packer.*Active/);
    await office.expectAccessible();
  });

  await test.step("the owner's work goes first, then the owner's rows", async () => {
    await page.goto('/coa-tracking');
    await tablet.setOffline(true);
    await tablet.press('Add Order');
    await tablet.fill({ 'Customer Email': 'MARKER2@example.com' });
    await tablet.dialog.getByLabel('Order Number').focus();
    await scan(page, '2002', 'GOOD-1', SUBMIT);
    await expect(tablet.syncState).toContainText('1 waiting');
    expect(await storedText(tablet)).toMatch(/MARKER seller/);
    await page.getByRole('link', { name: 'Settings' }).click();
    await tablet.press('Switch Person');
    await tablet.fill(ADA);
    // The signal lasts only for the sign-in.
    await tablet.context.route('**/api/sync/**', (route) => route.abort());
    await tablet.setOffline(false);
    await tablet.press('Access Admin Dashboard');
    await expect(page.getByRole('main')).toContainText('This device is not ready for packing yet.');
    await page.goto('/batches');
    await expect(page.getByRole('main')).toContainText('This device is not ready for packing yet.');
    await tablet.context.unrouteAll();
    await expect(page.getByRole('banner')).toContainText('Ada Sample');
    await expect(tablet.syncState).toHaveText('Synced');
    expect(await recordsOf('2002')).toMatchObject([{ customerEmail: 'MARKER2@example.com' }]);
    const stored = await storedText(tablet);
    expect(stored).toContain('GOOD-1');
    expect(stored).not.toContain('MARKER');
    expect((await tablet.context.request.get('/api/backup')).status()).toBe(403);
  });

  await test.step('what she had queued when she was disabled waits for the owner', async () => {
    await page.goto('/order-entry');
    await expect(page.getByLabel('Order Number')).toBeFocused();
    await tablet.setOffline(true);
    await scan(page, '3003', 'GOOD-1', SUBMIT);
    await expect(tablet.syncState).toContainText('1 waiting');
    await office.press('Change Ada Sample');
    await office.page.getByRole('menuitem', { name: 'Disable' }).click();
    await office.press('Disable');
    await expect(office.page.getByRole('row', { name: /Ada Sample/ })).toContainText('Disabled');
    await tablet.setOffline(false);
    await expect(page.getByRole('main')).toContainText('Ada Sample was disabled.');

    await expect(office.syncState).toHaveText('1 needs attention');
    expect(await recordsOf('3003')).toEqual([]);
    await office.press('Attention list');
    await expect(office.dialog).toContainText(
      /“Record an order” \(order 3003\) from Ada Sample, Tablet \w+ was not recorded/,
    );
    await office.dialog.getByRole('button', { name: 'Record it' }).dblclick();
    await expect(office.syncState).toHaveText('Synced');
    expect(await recordsOf('3003')).toMatchObject([{ batchCode: 'GOOD-1', quantity: 1 }]);
  });
});
