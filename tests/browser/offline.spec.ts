import type { Route } from '@playwright/test';
import { PASSWORD } from '#tests/support/api-client.ts';
import { aPng } from '#tests/support/samples.ts';
import type { Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';
import { nextRelease } from './support/next-release.ts';

async function startPeptide(tablet: Device, name: string) {
  await tablet.press('Add New Peptide');
  await tablet.fill({ 'Peptide Name': name, Dose: '10' });
}

async function addPeptide(tablet: Device, name: string) {
  await startPeptide(tablet, name);
  await tablet.press('Create Peptide');
  await expect(tablet.page.getByRole('article', { name })).toBeVisible();
}

test('rules 14 and 20: the queue drains unaided past a captive portal, a 500, a hang and a browser that claims to be offline', async ({
  shop,
  openTablet,
}) => {
  const tablet = await openTablet();
  const { page } = tablet;
  await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { get: () => false }));
  await page.goto('/peptides');
  const names = async () =>
    (await shop.api.get('/api/peptides')).body.map(({ name }: { name: string }) => name);

  await page.route('**/api/**', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<h1>Guest Wi-Fi</h1>' }),
  );
  await addPeptide(tablet, 'Portal');
  await expect(tablet.syncState).toHaveText('Offline · 1 waiting');
  await tablet.press('Attention list');
  await expect(tablet.dialog).toContainText(
    /1 change is only on this device\. The oldest was made (just now|\d+ minutes? ago)/,
  );
  await tablet.press('Close');
  await page.unrouteAll();
  await expect(tablet.syncState).toHaveText('Synced');

  const faults: Record<string, (route: Route) => unknown> = {
    Failure: (route) =>
      route.fulfill({ status: 500, json: { code: 'server_error', message: 'The server failed' } }),
    Hang: () => {},
  };
  for (const [name, fault] of Object.entries(faults)) {
    let hasStruck = false;
    await page.route('**/api/sync/push', (route) => ((hasStruck = true), fault(route)), { times: 1 });
    await addPeptide(tablet, name);
    await expect.poll(names, { timeout: 60_000 }).toContain(name);
    expect(hasStruck).toBe(true);
  }

  await page.route('**/api/**', (route) =>
    route.fulfill({ status: 401, json: { code: 'signed_out', message: 'Sign in first' } }),
  );
  await addPeptide(tablet, 'Session');
  await expect(tablet.syncState).toHaveText('Sign in to sync · 1 waiting');
  await tablet.press('Sign In');
  await tablet.fill({ Password: PASSWORD });
  await page.route('**/api/session', (route) => route.continue());
  await tablet.press('Access Admin Dashboard');
  await expect(tablet.dialog).toHaveCount(0);
  await page.unrouteAll();
  await expect.poll(names).toEqual(['Failure', 'Hang', 'Portal', 'Session']);
});

test('with one tab frozen and eight open, all load, and the one in use syncs', async ({
  shop,
  openTablet,
}) => {
  const tablet = await openTablet();
  const frozen = await tablet.context.newCDPSession(tablet.page);
  await frozen.send('Page.setWebLifecycleState', { state: 'frozen' });
  const tabs = [];
  while (tabs.length < 7) {
    tablet.page = await tablet.context.newPage();
    await tablet.page.goto('/peptides');
    await expect(tablet.page.getByText('No peptides found')).toBeVisible();
    tabs.push(tablet.page);
  }
  await addPeptide(tablet, 'Selank');
  await expect(tablet.syncState).toHaveText('Synced');
  expect((await shop.api.get('/api/peptides')).body).toHaveLength(1);
  for (const tab of tabs) await expect(tab.getByRole('article', { name: 'Selank' })).toHaveCount(1);
  await frozen.send('Page.setWebLifecycleState', { state: 'active' });
});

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

  for (const fault of ['QuotaExceededError', 'abort']) {
    await page.evaluate((name) => {
      const { add } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.add = function (...parameters) {
        IDBObjectStore.prototype.add = add;
        if (name !== 'abort') throw new DOMException('No room', name);
        const request = add.apply(this, parameters);
        this.transaction.abort();
        this.transaction.db.close();
        this.transaction.db.dispatchEvent(new Event('close'));
        return request;
      };
    }, fault);
    await tablet.press('Create Peptide');
    await expect(tablet.toast).toContainText(
      `Nothing was saved: this device's storage ${fault === 'abort' ? 'failed' : 'is full'}`,
    );
    await expect(tablet.dialog.getByLabel('Peptide Name')).toHaveValue('Epithalon');
  }

  await tablet.press('Create Peptide');
  await expect(tablet.toast).toContainText('Peptide created successfully');
  await expect(tablet.syncState).toHaveText('Synced');
  expect((await shop.api.get('/api/peptides')).body).toHaveLength(1);
});

test('the app is installable, and never keeps a public page or an API reply', async ({
  shop,
  openTablet,
}) => {
  const batch = await shop.given.batch();
  const tablet = await openTablet();
  const { page } = tablet;
  const devTools = await tablet.context.newCDPSession(page);
  expect((await devTools.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);

  const addresses = [
    `/verify/${batch.batchCode}`,
    `/V/${batch.batchCode}`,
    `/verify-batch?code=${batch.batchCode}`,
  ];
  for (const address of addresses) {
    await page.goto(address);
    await expect(page.getByRole('heading', { name: 'Product Verified' })).toBeVisible();
  }
  const cached = await page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(stores.map((store) => store.keys())))
      .flat()
      .map(({ url }) => new URL(url).pathname);
  });
  expect(cached).toContain('/index.html');
  expect(cached.filter((path) => /^\/(api|files|v|verify)\b/i.test(path))).toEqual([]);

  await shop.stop();
  for (const address of addresses) {
    await page.goto(address);
    await expect(page.getByRole('heading', { name: 'This page needs a connection' })).toBeVisible();
  }
  await page.getByRole('link', { name: 'Back to Batch Tracker' }).click();
  await expect(tablet.syncState).toHaveText('Offline');
});

test('on an address that is not HTTPS, the app says what is missing and still works', async ({
  shop,
  openDevice,
}) => {
  const device = await openDevice({
    args: ['--host-resolver-rules=MAP bench.test 127.0.0.1', '--no-proxy-server'],
  });
  await device.page.goto(`${shop.url.replace('127.0.0.1', 'bench.test')}/peptides`);
  await expect(device.page.getByText('This address is not HTTPS.')).toBeVisible();
  await device.fill({ Password: PASSWORD });
  await device.press('Access Admin Dashboard');
  await startPeptide(device, 'Selank');
  await device.dialog
    .getByLabel('Image')
    .setInputFiles({ name: 'vial.png', mimeType: 'image/png', buffer: await aPng() });
  await expect(device.dialog).toContainText('vial.png');
  await device.press('Create Peptide');
  await expect(device.dialog).toHaveCount(0);
  await expect(device.syncState).toHaveText('Synced');
  const [peptide] = (await shop.api.get('/api/peptides')).body;
  expect((await shop.visitor.get(peptide.imageUrl)).status).toBe(200);
});

test('a release that arrives beside a half-filled form and a waiting outbox forces no reload and loses nothing', async ({
  shop,
  openTablet,
}) => {
  const release = await nextRelease();
  const tablet = await openTablet();
  const { page } = tablet;
  await page.goto('/peptides');
  await page.route('**/api/sync/push', (route) => route.abort());
  await addPeptide(tablet, 'Selank');
  await page.getByRole('link', { name: 'Quick Entry' }).click();
  await tablet.fill({ 'Order Number': '1042' });

  await shop.stop();
  await shop.start({}, release.cli);
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await tablet.press('Update');
  await expect(tablet.toast).toContainText('Save or clear the form first');
  await expect(page.getByLabel('Order Number')).toHaveValue('1042');

  await page.getByRole('link', { name: 'Batches', exact: true }).click();
  await expect(page.getByText('No batches found')).toBeVisible();
  await Promise.all([page.waitForEvent('load'), tablet.press('Update')]);
  await expect(page.locator('script[src*="/next-"]')).toHaveCount(1);
  await expect(tablet.syncState).toHaveText('Offline · 1 waiting');
  await page.unrouteAll();
  await expect(tablet.syncState).toHaveText('Synced');
  expect((await shop.api.get('/api/peptides')).body).toHaveLength(1);
  await shop.stop();
  await release.remove();
});

test('rule 29: an app that the server refuses updates by itself, once no form holds unsaved text', async ({
  shop,
  openTablet,
}) => {
  const release = await nextRelease();
  const tablet = await openTablet();
  const { page } = tablet;
  await page.goto('/order-entry');
  await tablet.fill({ 'Order Number': '1042' });
  await shop.stop();
  await shop.start({}, release.cli);
  await page.route('**/api/sync/*', (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), schema: 1 } }),
  );

  await expect(tablet.syncState).toHaveText('Update to sync');
  await page.waitForFunction(async () => (await navigator.serviceWorker.ready).waiting !== null);
  await expect(page.getByText('This app must update before it can sync.')).toBeVisible();
  await expect(page.getByLabel('Order Number')).toHaveValue('1042');

  await page.getByLabel('Order Number').clear();
  await expect(page.locator('script[src*="/next-"]')).toHaveCount(1);
  await page.unrouteAll();
  await expect(tablet.syncState).toHaveText('Synced');
  await shop.stop();
  await release.remove();
});
