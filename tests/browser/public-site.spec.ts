import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { labelUrl } from '#shared-types/batches/verify-url.ts';
import { aPdf, aPng } from '#tests/support/samples.ts';
import { DENIED_CAMERA, fakeCamera, pictureOfQr } from './support/camera.ts';
import { SIZES, WHOLE_BROWSER } from './support/device.ts';
import { expect, test, type BrowserShop } from './support/fixtures.ts';
import { scanWithWedge } from './support/wedge.ts';

const CODE = 'BPC010K7M2';

async function givenPackedOrder(shop: BrowserShop) {
  await shop.given.batch({ customBatchCode: CODE, coa: await aPdf() });
  await shop.given.order({
    batchCode: CODE,
    customerName: 'Sample Customer',
    customerEmail: 'sample@example.com',
    notes: 'Shipped cold',
  });
}

test('a customer scans with the camera on both pages, and nothing comes from another host', async ({
  shop,
  openDevice,
}) => {
  await givenPackedOrder(shop);
  const camera = fakeCamera(join(shop.dataDir, 'camera.mjpeg'));
  await camera.pointAt(labelUrl('https://old.example', CODE));
  const phone = await openDevice({ viewport: SIZES.phone, ...camera.options });
  const { page } = phone;
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));

  await page.goto('/verification');
  await phone.expectAccessible();
  const scriptBytes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .reduce((sum, entry) => sum + (entry as PerformanceResourceTiming).decodedBodySize, 0),
  );
  expect(scriptBytes).toBeLessThan(25_000);
  await Promise.all([
    expect(page.locator('#toasts')).toContainText(`QR Code ScannedVerifying batch code: ${CODE}`),
    phone.press('Scan QR Code'),
  ]);
  await expect(page.getByRole('heading', { name: 'Product Verified' })).toBeVisible();
  await expect(page).toHaveURL(`/verify/${CODE}`);
  expect(
    await page
      .locator('video')
      .evaluate((video: HTMLVideoElement) => (video.srcObject as MediaStream | null)?.active),
  ).toBeFalsy();
  await phone.expectAccessible();

  await camera.pointAt('1001', { isInverted: true });
  await page.goto('/coa-lookup?type=batch');
  await Promise.all([
    expect(page.locator('#toasts')).toContainText('Found order number: 1001'),
    phone.press('Scan QR Code'),
  ]);
  await expect(page.getByRole('main')).toContainText(/Order 1001.*COA Tracking/);
  await expect(page.getByRole('article')).toContainText('Product Verified');
  await expect(page.getByRole('main')).not.toContainText(/Sample|Shipped cold/);
  await phone.expectAccessible();

  expect(requested.filter((url) => url.endsWith('.wasm'))).toHaveLength(1);
  expect(requested.filter((url) => !url.startsWith(shop.url))).toEqual([]);
});

test('with the camera denied a photo verifies, and a lost connection is never an invalid code', async ({
  shop,
  openDevice,
}) => {
  await givenPackedOrder(shop);
  const phone = await openDevice({ viewport: SIZES.phone, ...DENIED_CAMERA });
  const { page, dialog } = phone;
  async function choosePhoto(buffer: Buffer) {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      phone.press('Use a photo instead'),
    ]);
    await chooser.setFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer });
  }

  await page.goto('/verification');
  await phone.press('Scan QR Code');
  await expect(dialog.getByRole('alert')).toContainText(/Camera Error.*Permission denied.*Use HTTPS/);
  await expect(dialog.getByRole('button', { name: 'Try Again' })).toBeVisible();
  await phone.expectAccessible();
  await choosePhoto(Buffer.from('not a picture'));
  await expect(dialog).toContainText('That file could not be opened as a photo.');
  await choosePhoto(await aPng({ width: 200, height: 150 }));
  await expect(dialog).toContainText('No code was found in that photo.');
  await choosePhoto(await pictureOfQr(CODE));
  await expect(page.getByRole('heading', { name: 'Product Verified' })).toBeVisible();

  await page.goto('/verification');
  const box = page.getByRole('textbox', { name: 'Batch Code' });
  await Promise.all([
    expect(page.locator('#toasts')).toHaveText('ErrorPlease enter a batch code'),
    phone.press('Verify Product'),
  ]);
  await box.fill('NOPE');
  await box.press('Enter');
  await expect(dialog).toContainText('Invalid Batch Number');
  await phone.expectAccessible();
  await phone.press('Try Again');
  await expect(box).toBeFocused();

  // A Wi-Fi sign-in page answers in the server's place.
  await page.route('**/verification?*', async (route) => {
    await expect(page.getByRole('button', { name: 'Verifying...' })).toBeVisible();
    await route.fulfill({ contentType: 'text/html', body: '<main>Welcome to our network</main>' });
  });
  await box.fill(CODE);
  await phone.press('Verify Product');
  await expect(page.getByRole('heading', { name: 'We could not check this code' })).toBeVisible();
  await page.unrouteAll();

  await page.goto('/verification');
  await phone.setOffline(true);
  await scanWithWedge(page, CODE.toLowerCase());
  await expect(page.getByRole('heading', { name: 'We could not check this code' })).toBeVisible();
  await expect(page.getByText('Invalid Batch Number')).toHaveCount(0);
  await phone.setOffline(false);
  await phone.press('Try Again');
  await expect(page.getByRole('heading', { name: 'Product Verified' })).toBeVisible();

  await shop.given.order({ orderNumber: 'WEB-7', batchCode: CODE });
  const rejected = await shop.given.batch({ customBatchCode: 'ZZZ', status: 'rejected' });
  await shop.given.order({ orderNumber: 'WEB-7', batchCode: rejected.batchCode, force: true });
  await page.goto('/coa-lookup');
  await page.getByLabel('Your order number').focus();
  await scanWithWedge(page, 'WEB-7');
  await expect(page.getByRole('heading', { name: 'Order WEB-7' })).toHaveCount(1);
  await expect(page.getByRole('article')).toHaveText([/did not pass review.*ZZZ/, /^Product Verified/]);
});

test('with scripts off, inside the page of a store, both forms work', async ({ shop, openDevice }) => {
  await givenPackedOrder(shop);
  const store = createServer((_, response) =>
    response
      .setHeader('Content-Type', 'text/html')
      .end(`<iframe src="${shop.url}/verification" width="800" height="780"></iframe>`),
  ).listen(0, '127.0.0.1');
  await once(store, 'listening');
  const { page } = await openDevice({ javaScriptEnabled: false });
  await page.goto(`http://127.0.0.1:${(store.address() as AddressInfo).port}`).finally(() => store.close());
  const frame = page.frameLocator('iframe');
  const press = (name: string) => frame.getByRole('button', { name, exact: true }).click();

  await frame.getByRole('textbox').fill('NOPE');
  await expect(frame.getByRole('banner')).toHaveCount(0);
  await expect(frame.getByRole('button', { name: 'Scan QR Code' })).toHaveCount(0);
  await press('Verify Product');
  await expect(frame.getByRole('dialog')).toContainText('Invalid Batch Number');
  await press('Try Again');
  await expect(frame.getByRole('dialog')).toHaveCount(0);
  await frame.getByRole('textbox').fill(` ${CODE} `);
  await press('Verify Product');
  await expect(frame.getByRole('heading', { name: 'Product Verified' })).toBeVisible();

  await frame.getByRole('link', { name: 'Verify Another Product' }).click();
  await frame.getByRole('link', { name: 'Search by order number' }).click();
  await frame.getByLabel('Your order number').fill('#1001');
  await frame.getByLabel('Email used for the order').fill('Sample@Example.com');
  await press('Search');
  await expect(frame.getByText('Hello, Sample. We found 1 product for your order.')).toBeVisible();
  await expect(frame.getByRole('main')).toContainText('Shipped cold');
  await expect(frame.getByRole('link', { name: 'View COA' })).toHaveAttribute('target', '_blank');

  await frame.getByRole('radio', { name: 'Batch Code' }).check();
  await expect(frame.getByLabel('Email used for the order')).toBeHidden();
  await frame.getByRole('textbox').fill('NOPE');
  await press('Search');
  await expect(frame.getByText('The batch code you have entered is not in our database.')).toBeVisible();
  await frame.getByRole('link', { name: 'Try Again' }).click();
  await expect(frame.getByRole('textbox', { name: 'Your batch code' })).toHaveValue('');
});

test("framed on a phone, in a store's page that is scrolled, the worst verdict comes into view", async ({
  shop,
  openDevice,
}) => {
  await givenPackedOrder(shop);
  const { id, batchCode } = await shop.given.batch();
  await shop.given.order({ batchCode });
  await shop.api.post(`/api/batches/${id}/recall`, { reason: 'Retest failed', publicNotice: 'Do not use.' });
  const store = createServer((_, response) =>
    response.setHeader('Content-Type', 'text/html').end(
      `<meta name="viewport" content="width=device-width"><body style="margin: 0; padding: 600px 0 1500px">
       <iframe src="${shop.url}/coa-lookup" style="width: 100%; height: 1400px; border: 0"></iframe>`,
    ),
  ).listen(0, '127.0.0.1');
  await once(store, 'listening');
  const { page } = await openDevice({ viewport: SIZES.phone });
  await page.goto(`http://localhost:${(store.address() as AddressInfo).port}`).finally(() => store.close());
  const frame = page.frameLocator('iframe');
  const recalled = (level: number) => frame.getByRole('heading', { name: 'Batch Recalled', level });
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await frame.getByLabel('Your order number').fill('1001');
  await page.evaluate(() => scrollTo(0, 950));
  await frame.getByRole('button', { name: 'Search', exact: true }).click();
  await expect(recalled(3)).toBeInViewport({ ratio: 1 });
  await expect(frame.getByRole('article').last()).toContainText(
    /Product Verified.*Also in this order: Batch Recalled/,
  );

  await page.evaluate(() => scrollTo(0, 1000));
  await expect(recalled(3)).not.toBeInViewport();
  await frame.getByRole('link', { name: 'View Full Page' }).first().click();
  await expect(recalled(1)).toBeInViewport({ ratio: 1 });
});

test('a miswritten code leads to its verdict only by a tap, and the installed app has a way back', async ({
  shop,
  openDevice,
}) => {
  await givenPackedOrder(shop);
  // A window with no address bar, as an installed app has.
  const app = await openDevice({
    ...WHOLE_BROWSER,
    viewport: SIZES.phone,
    args: [`--app=${shop.url}/verify`],
  });
  const { page, dialog } = app;
  await page.goto('/verify');
  await page.getByRole('textbox', { name: 'Batch Code' }).fill('BPCO1OK7M2');
  await app.press('Verify Product');
  await expect(dialog).toContainText(`Did you mean ${CODE}?`);
  await app.expectAccessible();
  await dialog.getByRole('link', { name: CODE }).click();
  await expect(page.getByRole('heading', { name: 'Product Verified' })).toBeVisible();

  await page.getByRole('link', { name: 'Back to Batch Tracker' }).click();
  await expect(page.getByRole('button', { name: 'Access Admin Dashboard' })).toBeVisible();
});
