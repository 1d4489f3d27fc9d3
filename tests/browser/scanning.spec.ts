import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { labelUrl } from '#shared-types/batches/verify-url.ts';
import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { printPdf } from '#tests/support/printed.ts';
import { readQr } from '#tests/support/read-qr.ts';
import { DENIED_CAMERA } from './support/camera.ts';
import type { Device } from './support/device.ts';
import { expect, type BrowserShop } from './support/fixtures.ts';
import { stock, test } from './support/store-shop.ts';
import { scanAtOnce, scanWithWedge, SUBMIT, typeByHand } from './support/wedge.ts';

const SITE = 'https://verify.example.com';
const BPC = { name: 'BPC-157', dose: 10 };

const barOf = ({ page }: Device) => page.getByRole('region', { name: 'Last scan' });

/** What the server has once the tablet has sent everything, as "1042: 2 × LOT-A". */
async function recorded(shop: BrowserShop, tablet: Device) {
  await expect(tablet.syncState).toHaveText(/^(Synced|\d+ needs? attention)$/);
  const records: Record<string, string>[] = (await shop.api.get('/api/coa-tracking')).body;
  return records
    .filter(({ batchCode }) => batchCode)
    .map(({ orderNumber, quantity, batchCode }) => `${orderNumber}: ${quantity} × ${batchCode}`)
    .sort();
}

test('in Quick Entry vials add up, and no scan lands on another order', async ({ shop, openTablet }) => {
  await stock(shop, BPC, {
    'LOT-A': { quantity: 99 },
    'LOT-B': { quantity: 99 },
    BAD: { status: 'rejected' },
    LOT77A: {},
  });
  const tablet = await openTablet(DENIED_CAMERA);
  const { page, toast } = tablet;
  const [bar, number] = [barOf(tablet), page.getByLabel('Order Number')];
  const scan = async (...texts: string[]) => {
    for (const text of texts) await scanWithWedge(page, text);
  };
  await page.getByRole('link', { name: 'Quick Entry' }).first().click();
  await expect(number).toBeFocused();

  await test.step('an unknown vial is no order number', async () => {
    await scan(labelUrl(SITE, 'NOT-OURS'));
    await expect(bar).toContainText('Stop: unknown code');
    await expect(number).toHaveValue('');
    await tablet.expectAccessible();
    await tablet.press('Set it aside');
  });

  await test.step('a typed quantity stays with its own batch', async () => {
    await scan('5103', 'LOT-A', `]Q1${labelUrl(SITE, 'LOT-A')}`, 'lot-a', 'LOT-B');
    await expect(page.getByLabel('Quantity of LOT-B')).toBeFocused();
    await page.getByLabel('Quantity of LOT-B').fill('5');
    await scan('0109506000134352310300001010LOT77A');
    await expect(page.getByRole('list', { name: 'Chosen batches' }).getByRole('listitem')).toHaveCount(3);
    await expect(page.getByLabel('Quantity of LOT-A')).toHaveValue('3');
    await tablet.expectAccessible();
    await typeByHand(page, '');
    await expect(toast).toContainText('Order 5103 has batches LOT-A × 3, LOT-B × 5, LOT77A');
  });

  await test.step('the next number saves an order whose Enter was missed', async () => {
    await scanAtOnce(page, '5104', 'LOT-A', '5105', 'LOT-B', 'LOT-B');
    await expect(page.getByLabel('Quantity of LOT-B')).toHaveValue('2');
    await expect(number).toHaveValue('5105');
  });

  await test.step('what may be a number or a vial is asked about, and later scans wait', async () => {
    await scan('WEB-7', 'LOT-A');
    await expect(bar).toContainText(
      /Is WEB-7 the next order’s number\?.*Waiting for your answer: 1 later scan/,
    );
    await tablet.press('Yes, go on to it');
    await expect(toast).toContainText('Order 5105 has batch LOT-B × 2');
    await expect(page.getByLabel('Quantity of LOT-A')).toBeFocused();
  });

  await test.step('after an order that is stopped, scans are refused by name', async () => {
    await scan('BAD', 'WEB-8', 'LOT-B');
    await expect(bar).toContainText(/order WEB-7 is not saved.*scan WEB-8 again.*scan again: LOT-B/);
    await tablet.press('OK');
    await tablet.press('Remove BAD');
  });

  await test.step('an Enter straight after a scan waits for it', async () => {
    await page.getByLabel('Quantity of LOT-A').focus();
    await scanAtOnce(page, 'LOT-A', 'LOT-B', SUBMIT);
    await expect(toast).toContainText('Order WEB-7 has batches LOT-A × 2, LOT-B');
  });

  await test.step('a slow scanner, and one that ends with Tab', async () => {
    await scanWithWedge(page, '5106', { end: '\t' });
    await expect(page.getByRole('combobox')).toBeFocused();
    await scanWithWedge(page, 'LOT-A', { end: '\t', msPerKey: 90 });
    await expect(page.getByLabel('Quantity of LOT-A')).toBeFocused();
    await scanWithWedge(page, 'LOT-A', { msPerKey: 90 });
    await expect(page.getByLabel('Quantity of LOT-A')).toHaveValue('2');
    await scanWithWedge(page, '5107', { msPerKey: 90 });
    await expect(bar).toContainText('Order 5106 will be saved with 2 vials.');
    await tablet.press('Yes, go on to it');
    await expect(number).toHaveValue('5107');
  });

  await test.step('a GS1-128 barcode with its lot in the middle', async () => {
    await tablet.press('Scan');
    const photo = fileURLToPath(new URL('../fixtures/gs1-128-lot-middle.png', import.meta.url));
    await page.locator('[type=file]').setInputFiles(photo);
    await expect(page.getByLabel('Quantity of LOT77A')).toBeVisible();
    await tablet.press('Create Order');
    await expect(toast).toContainText('Order 5107 has batch LOT77A');
  });

  await test.step('Add Order counts vials too, and keeps to its one order', async () => {
    await page.getByRole('link', { name: 'View All Orders' }).click();
    await tablet.press('Add Order');
    await expect(tablet.dialog.getByLabel('Order Number')).toBeFocused();
    await scan('5108', 'LOT-B', 'LOT-B', '5109', 'LOT-A');
    await expect(bar).toContainText(/order 5108 is not saved.*scan again: LOT-A/);
    await tablet.expectAccessible();
    await tablet.press('OK');
    await tablet.press('Create Order');
    await expect(toast).toContainText('Order 5108 has batch LOT-B × 2');
  });

  expect(await recorded(shop, tablet)).toEqual([
    '5103: 1 × LOT77A',
    '5103: 3 × LOT-A',
    '5103: 5 × LOT-B',
    '5104: 1 × LOT-A',
    '5105: 2 × LOT-B',
    '5106: 2 × LOT-A',
    '5107: 1 × LOT77A',
    '5108: 2 × LOT-B',
    'WEB-7: 1 × LOT-B',
    'WEB-7: 2 × LOT-A',
  ]);
});

test('a short order number that lands slowly in a quantity is asked about', async ({ shop, openTablet }) => {
  await stock(shop, BPC, { 'LOT-A': { quantity: 500 } });
  const tablet = await openTablet();
  const { page } = tablet;
  const [bar, quantity] = [barOf(tablet), page.getByLabel('Quantity of LOT-A')];
  await page.goto('/order-entry');
  await expect(page.getByLabel('Order Number')).toBeFocused();

  await scanAtOnce(page, '104', 'LOT-A');
  await expect(quantity).toBeFocused();
  await scanWithWedge(page, '105', { msPerKey: 90 });
  await expect(bar).toContainText('Order 104 will be saved with 1 vial.');
  await tablet.press('Yes, go on to it');
  await expect(page.getByLabel('Order Number')).toHaveValue('105');

  await scanAtOnce(page, 'LOT-A');
  await expect(quantity).toBeFocused();
  await typeByHand(page, '120');
  await tablet.press('No, it is the quantity');
  await expect(quantity).toHaveValue('120');
  await quantity.selectText();
  await typeByHand(page, '12');
  await expect(tablet.toast).toContainText('Order 105 has batch LOT-A × 12');
  expect(await recorded(shop, tablet)).toEqual(['104: 1 × LOT-A', '105: 12 × LOT-A']);
});

test('on the bench scans follow their order, and the bar says what the order holds now', async ({
  store,
  shop,
  openTablet,
}) => {
  await stock(shop, BPC, { 'LOT-A': {}, 'LOT-B': {} });
  await stock(shop, { name: 'TB-500', dose: 5 }, { 'LOT-R': {} });
  const batches: { id: string; batchCode: string }[] = (await shop.api.get('/api/batches')).body;
  const recalled = batches.find(({ batchCode }) => batchCode === 'LOT-R');
  await shop.api.post(`/api/batches/${recalled?.id}/recall`, {
    reason: 'Retest',
    publicNotice: 'Do not use.',
  });
  const line_items = [{ name: 'BPC-157 10mg', quantity: 3 }];
  for (const id of [1042, 1043]) store.save(aRawOrder({ id, line_items }));
  await shop.api.post('/api/woocommerce/import-completed-orders');
  const tablet = await openTablet();
  const { page } = tablet;
  const [bar, heading] = [barOf(tablet), page.getByRole('heading', { level: 1 })];
  await page.goto('/woo-orders');
  await expect(page.getByText('2 of 2 orders')).toBeVisible();

  await test.step('vials that follow an early number wait for the answer', async () => {
    await scanAtOnce(page, '1042', 'LOT-A', '1043', 'LOT-B', 'LOT-B');
    await expect(bar).toContainText(/Go to order #1043\?.*2 later scans/);
    await tablet.press('Yes, open it');
    await expect(heading).toHaveText('Order #1043');
    await expect(bar).toContainText('2 of 3');
  });

  await test.step('a recalled vial of another product is headed as recalled', async () => {
    await scanWithWedge(page, 'LOT-R', { end: '\t', msPerKey: 250 });
    await expect(bar).toContainText('Stop: recalled, and wrong product');
    await tablet.press('Set it aside');
  });

  await test.step('a scan with no end is stopped, and so is a number that is not here', async () => {
    await scanWithWedge(page, 'LOT-A', { end: '' });
    await expect(bar).toContainText('Stop: the scan did not finish');
    await tablet.press('OK');
    await scanAtOnce(page, '9999', 'LOT-A');
    await expect(bar).toContainText(/Stop: unknown order.*scan again: LOT-A/);
    await tablet.press('OK');
  });

  await test.step('a vial that the pencil changed cannot be undone', async () => {
    await expect(bar.getByRole('button', { name: 'Undo' })).toBeVisible();
    await tablet.press('Edit batch LOT-B');
    await scanWithWedge(page, 'LOT-A');
    await expect(tablet.dialog.getByRole('combobox')).toHaveValue(/^LOT-A/);
    await tablet.press('Save');
    await expect(bar).toContainText('The last scan, of LOT-B, has been changed since.');
    await expect(bar.getByRole('button', { name: 'Undo' })).toHaveCount(0);
  });
  expect(await recorded(shop, tablet)).toEqual(['1042: 1 × LOT-A', '1043: 2 × LOT-A']);

  await test.step('a slip stands for its order', async () => {
    await scanAtOnce(page, 'LOT-B');
    await expect(bar).toContainText('Order packed');
    const [slip] = await printPdf(await readFile(await tablet.download('button', 'Packing slip')), 200);
    await bar.getByRole('link', { name: 'Next order' }).click();
    await expect(heading).toHaveText('Order #1042');
    await scanWithWedge(page, await readQr(slip!.image));
    await expect(bar).toContainText('Go to order #1043?');
    await tablet.press('No, stay here');
  });

  await test.step('a line that another device empties is no longer green', async () => {
    await scanAtOnce(page, 'LOT-B');
    await expect(bar).toHaveAttribute('data-tone', 'good');
    await recorded(shop, tablet);
    const records: Record<string, string>[] = (await shop.api.get('/api/coa-tracking')).body;
    const record = records.find((each) => each.orderNumber === '1042' && each.batchCode === 'LOT-B');
    await shop.api.delete(`/api/coa-tracking/${record?.id}`);
    await expect(bar).toHaveAttribute('data-tone', 'waiting');
  });

  await test.step('a cancelled order is never called packed', async () => {
    await scanAtOnce(page, 'LOT-A', 'LOT-A');
    await expect(bar).toContainText('Order packed');
    store.save(aRawOrder({ id: 1042, line_items, status: 'cancelled' }));
    await shop.api.post('/api/woocommerce/import-completed-orders');
    await expect(bar).toContainText('Do not send this orderIt was cancelled in the store.');
    await expect(bar).toHaveAttribute('data-tone', 'bad');
  });

  await page.goto('/order-entry');
  await tablet.fill({ 'Order Number': '1043' });
  await expect(
    page.getByText("Order 1043 already exists! It is the store's order for Ada Sample."),
  ).toBeVisible();
});

test('a scan fills a field of a long form and saves nothing, and one with nowhere to go is answered', async ({
  shop,
  openTablet,
}) => {
  await stock(shop, BPC, { 'LOT-A': {} });
  const tablet = await openTablet();
  const { page, dialog } = tablet;
  await scanWithWedge(page, 'LOT-A');
  await expect(barOf(tablet)).toContainText('Nothing was recorded');
  await tablet.press('OK');

  await page.goto('/inventory');
  await expect(page.getByRole('searchbox')).toBeVisible();
  await scanWithWedge(page, labelUrl(SITE, 'LOT-A'));
  await expect(page.getByRole('searchbox')).toHaveValue(labelUrl(SITE, 'LOT-A'));

  await tablet.press('Add Inventory Item');
  await tablet.fill({ Peptide: 'BPC-157 10mg', 'Batch Number': 'old text' });
  await scanWithWedge(page, labelUrl(SITE, 'LOT-Z'));
  await expect(dialog.getByLabel('Batch Number')).toHaveValue('LOT-Z');
  await dialog.getByLabel('Location').focus();
  await scanWithWedge(page, 'SHELF-4', { end: '\r', msPerKey: 80 });
  await expect(dialog.getByLabel('Location')).toHaveValue('SHELF-4');
  await expect(tablet.toast).toBeEmpty();
  await expect(dialog.locator('[aria-invalid=true]')).toHaveCount(0);
});

test('with the CPU slowed 6×, 200 scans in a row are each recorded on their own order', async ({
  store,
  shop,
  openTablet,
}) => {
  test.setTimeout(900_000);
  const codes = ['LOT-1', 'LOT-10', 'LOT-2'];
  await stock(shop, BPC, Object.fromEntries(codes.map((code) => [code, { quantity: 500 }])));
  // Each order is its number and four vials, of which the first two share a batch.
  const ordersFrom = (first: number) =>
    Array.from({ length: 20 }, (_, index) => ({
      number: String(first + index),
      vials: [0, 0, 1, 2].map((step) => codes[(index + step) % 3]!),
    }));
  const [entered, packed] = [ordersFrom(5000), ordersFrom(7000)];
  for (const { number } of packed)
    store.save(aRawOrder({ id: Number(number), line_items: [{ name: 'BPC-157 10mg', quantity: 4 }] }));
  await shop.api.post('/api/woocommerce/import-completed-orders');
  const tablet = await openTablet();
  const { page } = tablet;
  await page.goto('/order-entry');
  await expect(page.getByLabel('Order Number')).toBeFocused();
  const devTools = await tablet.context.newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 6 });

  // No scan waits for the page to show the last.
  const ENDS = ['\r\r', '\r', '\t'];
  let count = 0;
  for (const { number, vials } of entered)
    for (const text of [number, ...vials]) await scanWithWedge(page, text, { end: ENDS[count++ % 3] });
  await scanAtOnce(page, SUBMIT);
  await expect(tablet.toast).toContainText('Order 5019 has', { timeout: 400_000 });

  await page.getByRole('link', { name: 'WooCommerce' }).click();
  await expect(page.getByText('20 of 20 orders')).toBeVisible();
  for (const { number, vials } of packed) {
    for (const text of [number, ...vials])
      await scanWithWedge(page, text, { end: ENDS[count++ % 3], msPerKey: count % 2 ? 5 : 100 });
  }
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Order #7019', { timeout: 400_000 });
  await expect(barOf(tablet)).toContainText('Order packed');
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 1 });

  expect(count).toBe(200);
  const expected = [...entered, ...packed].flatMap(({ number, vials }) =>
    codes.map((code) => `${number}: ${vials.filter((each) => each === code).length} × ${code}`),
  );
  expect(await recorded(shop, tablet)).toEqual(expected.sort());
});
