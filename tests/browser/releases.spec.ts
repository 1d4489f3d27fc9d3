import { join } from 'node:path';
import { fakeCamera } from './support/camera.ts';
import type { Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';
import { addPeptide } from './support/peptides.ts';

test.use({ shopEnv: { PUBLIC_URL: 'https://verify.example.com' } });

const updateOffer = ({ page }: Device) => page.getByText('A new version is ready.');
const nextScript = ({ page }: Device) => page.locator('script[src*="/next-"]');

/** Resolves to the state in which the download of the server's release ended. */
const fetchRelease = ({ page }: Device) =>
  page.evaluate(async () => {
    const { installing } = (await (
      await navigator.serviceWorker.ready
    ).update()) as unknown as ServiceWorkerRegistration;
    return new Promise((resolve) =>
      installing!.addEventListener('statechange', () => resolve(installing!.state)),
    );
  });

for (const fault of ['cut', 'portal', 'hang'] as const) {
  test(`a first download that meets a ${fault} is "Not ready for offline work", and is tried again`, async ({
    link,
    openDevice,
  }) => {
    let struck = 0;
    link.faultOf = (path) => (path.endsWith('.wasm') ? (struck++, fault) : undefined);
    const tablet = await openDevice({ baseURL: link.url });
    const { page } = tablet;
    await page.goto('/');
    await tablet.enterPassword();
    await expect(tablet.syncState).toBeVisible();
    await expect.poll(() => struck).toBeGreaterThan(0);
    await page.reload();
    await expect(tablet.syncState).toHaveText('Not ready for offline work');
    if (fault !== 'hang') await expect(page.getByText('The app will not open offline yet.')).toBeVisible();
    await tablet.expectAccessible();

    link.faultOf = () => undefined;
    link.dropConnections();
    await expect(tablet.syncState).toHaveText('Synced');
    await expect(updateOffer(tablet)).toHaveCount(0);
    link.close();
    await tablet.restart();
    await tablet.page.goto('/peptides');
    await addPeptide(tablet, 'Selank');
  });
}

test('a tab that opened past the service worker still makes a slip with no server', async ({
  shop,
  openTablet,
}) => {
  await shop.given.order({ orderNumber: '1042' });
  const tablet = await openTablet();
  const { page } = tablet;
  // A hard reload always does it. Loading just as the first download ends does it now and then.
  const browser = await tablet.context.newCDPSession(page);
  await Promise.all([page.waitForEvent('load'), browser.send('Page.reload', { ignoreCache: true })]);
  await expect(tablet.syncState).toHaveText('Synced');
  await browser.send('Network.clearBrowserCache');
  await shop.stop();

  await page.getByRole('link', { name: 'Orders', exact: true }).click();
  await tablet.press('More actions for order 1042');
  await tablet.download('menuitem', 'Packing slip');
  await expect(updateOffer(tablet)).toHaveCount(0);
});

test('a screen that could not be fetched says so, and the others work on', async ({ link, openDevice }) => {
  link.faultOf = (path) => (path.includes('/orders-page-') ? 'cut' : undefined);
  const tablet = await openDevice({ baseURL: link.url });
  const { page } = tablet;
  const failure = page.getByRole('main').getByText('This screen could not be shown');
  await page.goto('/');
  await tablet.enterPassword();
  await page.getByRole('link', { name: 'Orders', exact: true }).click();
  await expect(failure).toBeVisible();
  await page.getByRole('link', { name: 'Quick Entry' }).first().click();
  await expect(page.getByLabel('Order Number')).toBeVisible();
  await page.getByRole('link', { name: 'Orders', exact: true }).click();
  await expect(failure).toBeVisible();

  link.faultOf = () => undefined;
  await expect(tablet.syncState).toHaveText('Synced');
  await tablet.press('Reload');
  await expect(page.getByRole('button', { name: 'Add Order' }).first()).toBeVisible();
});

test("a proxy's page is never taken for a new release, and the real one is offered on reconnecting", async ({
  shop,
  link,
  openTablet,
  upgradeServer,
}) => {
  const tablet = await openTablet({ baseURL: link.url });
  link.faultOf = (path) => (path === '/sw.js' ? undefined : 'portal');
  await tablet.page.goto('/peptides');
  await addPeptide(tablet, 'Selank');
  await upgradeServer();
  expect(await fetchRelease(tablet)).toBe('redundant');

  await tablet.restart();
  await tablet.page.goto('/peptides');
  await expect(tablet.syncState).toHaveText('Offline · 1 waiting');
  await expect(updateOffer(tablet)).toHaveCount(0);
  await expect(nextScript(tablet)).toHaveCount(0);

  link.faultOf = () => undefined;
  await expect(updateOffer(tablet)).toBeVisible();
  await tablet.press('Update');
  await expect(nextScript(tablet)).toHaveCount(1);
  await expect(tablet.syncState).toHaveText('Synced');
  await expect(updateOffer(tablet)).toHaveCount(0);
  expect((await shop.api.get('/api/peptides')).body).toHaveLength(1);
  await expect.poll(() => tablet.page.evaluate(async () => (await caches.keys()).length)).toBe(1);
});

test('Update works while the page is still fetching its files', async ({ openTablet, upgradeServer }) => {
  const tablet = await openTablet();
  await upgradeServer();
  await tablet.page.reload();
  await expect(updateOffer(tablet)).toBeVisible();
  // Short gaps, so that a request is likely to meet the old service worker just as it stops.
  await tablet.page.evaluate(() => {
    async function fetchUntil(end: number) {
      while (performance.now() < end) {
        await (await fetch('/index.html')).text();
        await new Promise((resume) => setTimeout(resume, 2));
      }
    }
    void fetchUntil(performance.now() + 1500).catch(() => {});
  });
  await tablet.press('Update');
  await expect(nextScript(tablet)).toHaveCount(1);
});

test('after another tab has updated, this one still scans and makes a slip, with no server', async ({
  shop,
  openTablet,
  upgradeServer,
}) => {
  await shop.given.batch({ customBatchCode: 'GOOD-1' });
  const camera = fakeCamera(join(shop.dataDir, 'camera.mjpeg'));
  await camera.pointAt('GOOD-1', { isInverted: true });
  const tablet = await openTablet(camera.options);
  const first = tablet.page;
  await first.goto('/order-entry');
  await tablet.fill({ 'Order Number': '1042' });

  await upgradeServer();
  tablet.page = await tablet.context.newPage();
  await tablet.page.goto('/');
  await tablet.press('Update');
  await expect(nextScript(tablet)).toHaveCount(1);
  await expect(tablet.syncState).toHaveText('Synced');
  await shop.stop();

  tablet.page = first;
  await first.bringToFront();
  await expect(updateOffer(tablet)).toBeVisible();
  await tablet.press('Scan');
  await expect(first.getByLabel('Quantity of GOOD-1')).toBeVisible();
  await tablet.press('Create Order');
  await first.getByRole('link', { name: 'Orders', exact: true }).click();
  await tablet.press('More actions for order 1042');
  await tablet.download('menuitem', 'Packing slip');
  await expect(nextScript(tablet)).toHaveCount(0);
});

test("the second decoder's download is tried again after it was cut", async ({ shop, link, openDevice }) => {
  await shop.given.batch({ customBatchCode: 'GOOD-1' });
  const camera = fakeCamera(join(shop.dataDir, 'camera.mjpeg'));
  await camera.pointAt('GOOD-1', { isInverted: true });
  let downloads = 0;
  // The library makes two attempts of its own.
  link.faultOf = (path) => (path.endsWith('.wasm') && ++downloads <= 3 ? 'cut' : undefined);
  const tablet = await openDevice({ ...camera.options, baseURL: link.url, serviceWorkers: 'block' });
  await tablet.page.goto('/order-entry');
  await tablet.enterPassword();
  await expect(tablet.page.getByRole('main')).toContainText(/Total\s*1/);
  await tablet.press('Scan');
  await expect(tablet.page.getByLabel('Quantity of GOOD-1')).toBeVisible();
  expect(downloads).toBe(4);
});

test('a release that arrives beside a half-filled form and a waiting outbox forces no reload and loses nothing', async ({
  shop,
  openTablet,
  upgradeServer,
}) => {
  const tablet = await openTablet();
  const { page } = tablet;
  await page.goto('/peptides');
  await page.route('**/api/sync/push', (route) => route.abort());
  await addPeptide(tablet, 'Selank');
  await page.getByRole('link', { name: 'Quick Entry' }).click();
  await tablet.fill({ 'Order Number': '1042' });

  await upgradeServer();
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await tablet.press('Update');
  await expect(tablet.toast).toContainText('Save or clear the form first');
  await expect(page.getByLabel('Order Number')).toHaveValue('1042');

  await page.getByRole('link', { name: 'Batches', exact: true }).click();
  await tablet.press('Discard and leave');
  await expect(page.getByText('No batches found')).toBeVisible();
  await Promise.all([page.waitForEvent('load'), tablet.press('Update')]);
  await expect(page.locator('script[src*="/next-"]')).toHaveCount(1);
  await expect(tablet.syncState).toHaveText('Offline · 1 waiting');
  await page.unrouteAll();
  await expect(tablet.syncState).toHaveText('Synced');
  expect((await shop.api.get('/api/peptides')).body).toHaveLength(1);
});

test('rule 29: an app that the server refuses updates by itself, once no form holds unsaved text', async ({
  openTablet,
  upgradeServer,
}) => {
  const tablet = await openTablet();
  const { page } = tablet;
  await page.goto('/order-entry');
  await tablet.fill({ 'Order Number': '1042' });
  await upgradeServer();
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
});
