import type { Route } from '@playwright/test';
import { labelUrl } from '#shared-types/batches/verify-url.ts';
import { aPng } from '#tests/support/samples.ts';
import { SIZES, WHOLE_BROWSER } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';
import { addPeptide, startPeptide } from './support/peptides.ts';
import { scanWithWedge } from './support/wedge.ts';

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
  await page.route('**/api/session', (route) => route.continue());
  await tablet.enterPassword();
  await expect(tablet.dialog).toHaveCount(0);
  await page.unrouteAll();
  await expect.poll(names).toEqual(['Failure', 'Hang', 'Portal', 'Session']);
});

test('with one tab frozen and eight open, all load, and the one in use syncs', async ({
  shop,
  openTablet,
}) => {
  const tablet = await openTablet(WHOLE_BROWSER);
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

test('the app is installable, and never keeps a public page or an API reply', async ({
  shop,
  openTablet,
}) => {
  const batch = await shop.given.batch();
  const tablet = await openTablet(WHOLE_BROWSER);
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
  await device.enterPassword();
  await startPeptide(device, 'Selank');
  await device.dialog
    .getByLabel('Image')
    .setInputFiles({ name: 'vial.png', mimeType: 'image/png', buffer: await aPng() });
  await expect(device.dialog).toContainText('vial.png');
  await device.press('Create Peptide');
  await expect(device.dialog).toHaveCount(0);
  await expect(device.syncState).toHaveText('Synced');
  const [peptide] = (await shop.api.get('/api/peptides')).body;
  expect((await shop.api.get(peptide.imageUrl)).status).toBe(200);
});

test('the header says how old the data is, and a customer page on a link that hangs says why it is not there', async ({
  link,
  openTablet,
}) => {
  const tablet = await openTablet({ baseURL: link.url });
  const { page } = tablet;
  link.faultOf = () => 'hang';
  await page.goto('/verification');
  await expect(page.getByRole('heading', { name: 'This page needs a connection' })).toBeVisible();

  link.faultOf = () => 'portal';
  await page.clock.setSystemTime(Date.now() + 26.5 * 3_600_000);
  await page.goto('/');
  await expect(tablet.syncState).toHaveText('Offline · data 26 hours old');
  await page.setViewportSize(SIZES.phone);
  await tablet.expectAccessible();
});

test('a tablet whose clock is a year slow says so, and dates orders and stops expired batches by the server', async ({
  shop,
  openDevice,
}) => {
  const dayOf = (daysAgo: number) => new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10);
  await shop.given.batch({ customBatchCode: 'OLD-1', manufactureDate: dayOf(900), expiryDate: dayOf(30) });
  const tablet = await openDevice({ timezoneId: 'UTC' });
  const { page } = tablet;
  await page.clock.setSystemTime(dayOf(365));
  const firstDay = dayOf(0);
  await tablet.signIn();
  await shop.stop();
  await page.goto('/order-entry');
  await expect(page.getByText("This device's clock is 365 days slow.")).toBeVisible();
  expect([firstDay, dayOf(0)]).toContain(await page.getByLabel('Order Date').inputValue());
  await tablet.fill({ 'Order Number': '1001' });
  await scanWithWedge(page, 'OLD-1');
  await tablet.press('Create Order');
  await expect(page.getByRole('button', { name: 'Record anyway' })).toBeVisible();
  await expect(page.locator('main form')).toContainText('expired on');
  await tablet.expectAccessible();
});

test('Sign Out with no network ends the session, for downloads too', async ({ link, openTablet }) => {
  const tablet = await openTablet({ baseURL: link.url });
  const { page } = tablet;
  const [cookie] = (await tablet.context.cookies()).filter(({ name }) => name.endsWith('session'));
  const backupStatus = async () => (await page.request.get('/api/backup')).status();
  const copiedCookieStatus = async () =>
    (await fetch(`${link.url}/api/peptides`, { headers: { Cookie: `${cookie!.name}=${cookie!.value}` } }))
      .status;
  expect([await backupStatus(), await copiedCookieStatus()]).toEqual([200, 200]);

  link.faultOf = () => 'portal';
  await page.goto('/settings');
  await tablet.press('Sign Out');
  await tablet.press('Sign Out');
  await expect(page.getByLabel('Password')).toBeVisible();
  await page.goto('about:blank');
  link.faultOf = () => undefined;
  expect(await backupStatus()).toBe(401);

  await page.goto('/');
  await expect.poll(copiedCookieStatus).toBe(401);
  await tablet.signIn();
  expect(await backupStatus()).toBe(200);
});

test('the oldest browser that works reads a scanned label, and an older one is told so', async ({
  shop,
  openDevice,
}) => {
  await shop.given.batch({ customBatchCode: 'GOOD-1' });
  const tablet = await openDevice();
  const { page } = tablet;
  // What iPadOS 16.4 lacks.
  await page.addInitScript(() => {
    const lacking = [
      [URL, 'canParse parse'],
      [Object, 'groupBy'],
      [Map, 'groupBy'],
      [Promise, 'withResolvers try'],
      [AbortSignal, 'any'],
      [URLSearchParams.prototype, 'size'],
      [Set.prototype, 'union intersection difference isSubsetOf'],
      [
        Object.getPrototypeOf(Object.getPrototypeOf([].values())),
        'map filter find some every flatMap forEach toArray take reduce',
      ],
      [window, 'requestIdleCallback scheduler Iterator'],
    ];
    for (const [owner, names] of lacking) for (const name of names.split(' ')) delete owner[name];
  });
  await tablet.signIn();
  await page.goto('/order-entry');
  await tablet.fill({ 'Order Number': '1001' });
  await scanWithWedge(page, labelUrl('https://verify.example.com', 'GOOD-1'));
  await tablet.press('Create Order');
  await expect
    .poll(async () => (await shop.visitor.get('/api/verification/order/1001')).text)
    .toContain('GOOD-1');

  await page.addInitScript(() => Reflect.deleteProperty(window, 'CompressionStream'));
  await page.reload();
  await expect(page.getByRole('heading', { name: 'This browser is too old' })).toBeVisible();
  await expect(page.getByLabel('Order Number')).toBeHidden();
});
