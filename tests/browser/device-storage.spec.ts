import { aPng } from '#tests/support/samples.ts';
import type { Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';
import { addPeptide, startPeptide } from './support/peptides.ts';

/** Makes every write to IndexedDB fail in that way. What it returns ends the fault. */
async function breakWrites({ page }: Device, fault: 'full' | 'closes') {
  const mend = await page.evaluateHandle((how) => {
    const { add, put } = IDBObjectStore.prototype;
    function broken(this: IDBObjectStore, ...parameters: Parameters<typeof put>) {
      if (how === 'full') throw new DOMException('No room', 'QuotaExceededError');
      const request = put.apply(this, parameters);
      this.transaction.abort();
      this.transaction.db.close();
      this.transaction.db.dispatchEvent(new Event('close'));
      return request;
    }
    Object.assign(IDBObjectStore.prototype, { add: broken, put: broken });
    return () => void Object.assign(IDBObjectStore.prototype, { add, put });
  }, fault);
  return () => mend.evaluate((run) => run());
}

test('rule 2: when storage is full or closes in mid-save, there is no success and the form keeps its text', async ({
  shop,
  openTablet,
}) => {
  const tablet = await openTablet();
  const { page } = tablet;
  await expect(page.getByText('Install Batch Tracker on this device.')).toBeVisible();
  await page.goto('/peptides');
  await startPeptide(tablet, 'Epithalon');
  await tablet.dialog
    .getByLabel('Image')
    .setInputFiles({ name: 'vial.png', mimeType: 'image/png', buffer: await aPng() });
  await expect(tablet.dialog).toContainText('vial.png');

  for (const fault of ['full', 'closes'] as const) {
    const mend = await breakWrites(tablet, fault);
    await tablet.press('Create Peptide');
    await expect(tablet.toast).toContainText(
      `Nothing was saved: this device's storage ${fault === 'full' ? 'is full' : 'failed'}`,
    );
    await expect(tablet.dialog.getByLabel('Peptide Name')).toHaveValue('Epithalon');
    await mend();
  }

  await tablet.press('Create Peptide');
  await expect(tablet.toast).toContainText('Peptide created successfully');
  await expect(tablet.syncState).toHaveText('Synced');
  expect((await shop.api.get('/api/peptides')).body).toHaveLength(1);
});

test('storage that closes, and then fails to reopen once, is opened again and the save goes through', async ({
  shop,
  openTablet,
}) => {
  const tablet = await openTablet();
  const { page } = tablet;
  await page.goto('/peptides');
  await startPeptide(tablet, 'Selank');
  const refusals = await page.evaluateHandle(() => {
    const seen: string[] = [];
    const [{ add }, { open }] = [IDBObjectStore.prototype, IDBFactory.prototype];
    IDBObjectStore.prototype.add = function (...parameters) {
      IDBObjectStore.prototype.add = add;
      IDBFactory.prototype.open = (name) => {
        IDBFactory.prototype.open = open;
        seen.push(name);
        throw new DOMException('Connection to Indexed Database server lost', 'UnknownError');
      };
      const request = add.apply(this, parameters);
      this.transaction.abort();
      this.transaction.db.close();
      this.transaction.db.dispatchEvent(new Event('close'));
      return request;
    };
    return seen;
  });
  await tablet.press('Create Peptide');
  await expect(tablet.toast).toContainText('Peptide created successfully');
  expect(await refusals.jsonValue()).toHaveLength(1);
  await addPeptide(tablet, 'Semax');
  await expect(tablet.syncState).toHaveText('Synced');
  expect((await shop.api.get('/api/peptides')).body).toHaveLength(2);
});

test('a full storage that keeps new data out is named as such', async ({ shop, openTablet }) => {
  const tablet = await openTablet();
  await tablet.page.goto('/peptides');
  await expect(tablet.syncState).toHaveText('Synced');
  const mend = await breakWrites(tablet, 'full');
  await shop.given.peptide({ name: 'Selank' });
  await expect(tablet.syncState).toHaveText('Storage is full');
  await expect(tablet.page.getByText("This device's storage is full.")).toBeVisible();
  await tablet.expectAccessible();
  await mend();
  await expect(tablet.page.getByRole('article', { name: 'Selank' })).toBeVisible();
  await expect(tablet.syncState).toHaveText('Synced');
});

test('unsent work that the browser could clear shows on every screen, and a device that was cleared is told', async ({
  shop,
  link,
  openTablet,
}) => {
  const tablet = await openTablet({ baseURL: link.url });
  const { page } = tablet;
  link.faultOf = () => 'portal';
  await page.goto('/peptides');
  await addPeptide(tablet, 'Selank');
  for (const screen of ['Quick Entry', 'Batches', 'Inventory']) {
    await page.getByRole('link', { name: screen, exact: true }).click();
    await expect(page.getByText('The browser could clear 1 unsent change.')).toBeVisible();
  }
  await tablet.expectAccessible();

  const devTools = await tablet.context.newCDPSession(page);
  await page.goto('about:blank');
  await devTools.send('Storage.clearDataForOrigin', {
    origin: link.url,
    storageTypes: 'indexeddb,local_storage,cache_storage,service_workers',
  });
  link.faultOf = () => undefined;
  await page.goto('/');
  const notice = page.getByText(/Tablet \w+ last synced on \d\d\/\d\d\/\d{4}.*may be lost/);
  await expect(notice).toBeVisible();
  await tablet.expectAccessible();
  await tablet.enterPassword();
  await expect(tablet.syncState).toHaveText('Synced');
  await expect(notice).toBeVisible();
  await page.getByRole('main').getByRole('button', { name: 'Dismiss' }).click();
  await expect(notice).toHaveCount(0);
  const devices = (await shop.api.get('/api/devices')).body;
  expect(devices.filter(({ name }: { name: string }) => name.startsWith('Tablet'))).toHaveLength(1);
});
