import type { Locator, Page } from '@playwright/test';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { labelUrl } from '#shared-types/batches/verify-url.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { slipUrl } from '#shared-types/orders/slip-url.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { addDays, dateIn } from '#shared-types/values/calendar-date.ts';
import { newId } from '#shared-types/values/random.ts';
import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { aBatch, anOrder } from '#tests/support/inputs.ts';
import { SIZES, type Device } from './support/device.ts';
import { expect, type BrowserShop } from './support/fixtures.ts';
import { test } from './support/store-shop.ts';
import { scanAtOnce, scanWithWedge } from './support/wedge.ts';

const PUBLIC_URL = 'https://verify.example.com';

/** As work that a tablet did offline. */
async function push(
  shop: BrowserShop,
  { name }: { name: string },
  input: object,
  at = new Date().toISOString(),
) {
  const commands = [{ id: newId(), name, at, input }];
  const reply = await shop.api.post('/api/sync/push', { schema: SCHEMA_VERSION, cursor: null, commands });
  expect(reply.status).toBe(200);
}

const rowsOf = (page: Page) => page.getByRole('main').locator('tbody[data-index]');
const open = ({ page }: Device, name: string) =>
  page.getByRole('navigation').getByRole('link', { name, exact: true }).click();

test('every list finds by loose words and by what a label or a slip holds', async ({
  store,
  shop,
  openTablet,
}) => {
  const bpc = await shop.given.batch({ customBatchCode: 'LOT77A', addToInventory: true });
  for (const name of ['Fragment 10', 'Fragment 2']) {
    const { id: peptideId } = await shop.given.peptide({ name, prefix: name });
    await shop.given.batch({ peptideId, sellerName: 'Harbor Labs', addToInventory: true });
  }
  const order = anOrder([bpc], { orderNumber: '1001', customerName: 'Inés Álvarez' });
  await push(shop, recordOrder, order);
  await shop.given.order({ orderNumber: '1002', batchCode: 'LOT77A' });
  await shop.given.order({ orderNumber: '1003' });
  const { billing } = aRawOrder({ id: 5104 });
  store.save(aRawOrder({ id: 5104, billing: { ...billing, last_name: 'Čermák' } }));
  store.save(aRawOrder({ id: 5105, status: 'completed' }));
  await shop.api.post('/api/woocommerce/refresh');
  const tablet = await openTablet();
  const { page, dialog } = tablet;
  const [rows, box] = [rowsOf(page), page.getByRole('searchbox')];
  async function expectFinds(typed: string, found: RegExp[], among: Locator = rows) {
    await box.fill('nothing at all');
    await expect(among).toHaveCount(0);
    await box.fill(typed);
    await expect(among).toHaveText(found);
  }
  const labels = [labelUrl(PUBLIC_URL, 'LOT77A'), '(01)09506000134352(10)LOT77A'];

  await open(tablet, 'Batches');
  for (const typed of ['bpc157', 'BPC 10mg', 'northfield bpc', ...labels])
    await expectFinds(typed, [/LOT77A/]);
  await box.fill('');
  await scanWithWedge(page, 'Harbor');
  await expect(rows).toHaveCount(2);
  await scanWithWedge(page, labels[0]);
  await expect(rows).toHaveText([/LOT77A/]);

  await tablet.press('Add New Batch');
  await expect(dialog.getByRole('listitem')).toHaveText([/BPC-157/, /Fragment 2/, /Fragment 10/]);
  await tablet.expectAccessible();
  await page.keyboard.type('fragment2', { delay: 60 });
  await expect(dialog.getByRole('listitem')).toHaveText(['Fragment 2 10mg']);
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText(/Fragment 2 10mg.*Seller Name/);
  await tablet.press('Cancel');

  await open(tablet, 'Inventory');
  await expect(rows).toHaveText([/BPC-157/, /Fragment 2/, /Fragment 10/]);
  for (const typed of ['10 mg bpc157', ...labels]) await expectFinds(typed, [/LOT77A/]);
  await page.getByRole('link', { name: 'Total Items' }).click();
  await expect(box).toHaveValue('');
  await expect(rows).toHaveCount(3);

  await open(tablet, 'Orders');
  await expect(rows).toHaveText([/1001/, /1002/, /1003/]);
  const slip = slipUrl(PUBLIC_URL, order.slipToken);
  for (const typed of ['alvarez ines', 'Order #1001', slip]) await expectFinds(typed, [/1001/]);
  for (const typed of labels) await expectFinds(typed, [/1001/, /1002/]);
  await box.fill('5105');
  await expect(page.getByText('Store order 5105 is not on this list.')).toBeVisible();
  await box.fill('cermak');
  await expect(page.getByText('Store order 5104 is waiting to be packed')).toBeVisible();
  await expect(page.getByText('No orders match')).toHaveCount(0);
  await page.getByRole('link', { name: 'Open 5104' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('5104');

  await open(tablet, 'WooCommerce');
  const cards = page.getByRole('article');
  await expectFinds('bpc157 cermak', [/5104/], cards);
  await box.fill('');
  await tablet.press('Filters');
  await page.getByRole('checkbox', { name: 'Processing' }).uncheck();
  await expect(cards).toHaveText([/5105/]);
  await page.getByRole('tab', { name: 'To pack (1)' }).click();
  await expect(cards).toHaveText([/5104/]);

  await page.goto(`/batches/${bpc.id}`);
  for (const typed of ['alvarez', slip]) await expectFinds(typed, [/1001/]);

  await open(tablet, 'Quick Entry');
  await page.getByRole('combobox').fill('northfield bpc157');
  await expect(page.getByRole('option')).toHaveText([/LOT77A/]);
});

test('no batch looks better to staff than to customers, and every time is the shop’s', async ({
  shop,
  openTablet,
}) => {
  const peptide = await shop.given.peptide();
  const given = (customBatchCode: string, fields = {}) =>
    shop.given.batch({ peptideId: peptide.id, customBatchCode, addToInventory: true, ...fields });
  await given('GOOD', { purityResult: '99.2%', purityPass: true });
  await given('BAD', { status: 'rejected' });
  await given('TWICE');
  const twin = aBatch(peptide, { batchCode: 'TWICE', expiryDate: '2099-01-01' });
  await push(shop, createBatch, twin);
  await shop.api.post(`/api/batches/${(await given('BACK')).id}/recall`, {
    reason: 'Retest',
    publicNotice: 'Stop.',
  });
  await shop.given.order({ batchCode: 'GOOD' });
  const tablet = await openTablet({ timezoneId: 'Asia/Kathmandu' });
  const { page, dialog } = tablet;
  const rows = rowsOf(page);

  await open(tablet, 'Batches');
  for (const [filter, shown] of Object.entries({
    Approved: [/GOOD.*Approved/],
    Recalled: [/BACK.*Recalled/],
    'Shared code': [/TWICE.*Shared code/, /TWICE.*Shared code/],
  })) {
    await page.getByLabel('Status filter').selectOption(filter);
    await expect(rows).toHaveText(shown);
  }

  await open(tablet, 'Inventory');
  await page.getByLabel('Stock filter').selectOption('Not for Sale');
  await expect(rows).toHaveText([/BACK.*Recalled.*Not for Sale/, /BAD.*Rejected.*Not for Sale/]);
  await page.getByLabel('Stock filter').selectOption('In Stock');
  await expect(rows).toHaveText([/TWICE.*Shared code/, /GOOD.*In Stock/]);

  await open(tablet, 'Orders');
  await tablet.press('View COAs');
  await expect(dialog).toContainText('Its test results are on the full page.');
  await expect(dialog).not.toContainText(/Lab Results Not Available|No Lab Results/);
  await tablet.press('Done');

  // The shop keeps the zone of its first device, wherever that goes later.
  await expect(tablet.syncState).toHaveText('1 needs attention');
  const travelling = await openTablet({ timezoneId: 'America/Lima' });
  await travelling.page.getByRole('button', { name: /attention/i }).click();
  const time = travelling.dialog.locator('time');
  const at = new Date((await time.getAttribute('datetime'))!);
  await expect(time).toContainText(
    at.toLocaleTimeString('en-US', { timeZone: 'Asia/Kathmandu', timeStyle: 'short' }),
  );

  await open(tablet, 'Quick Entry');
  await expect(page.getByLabel('Order Number')).toBeFocused();
  await scanAtOnce(page, '7701', 'TWICE');
  const choices = page.getByRole('region', { name: 'Last scan' }).getByRole('button', { name: /expires/ });
  await expect(choices).toHaveCount(2);
  await choices.first().click();
  await expect(page.getByLabel('Quantity of TWICE')).toBeFocused();
  await tablet.press('Create Order');
  await expect(tablet.toast).toContainText('Batch TWICE shares a code with another batch.');
});

/** In the page: the figures that are broken over two lines or stick out of their cell, and the doses that are out of order. */
function misdrawnText() {
  const faults: string[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const boxOf = (start: number, length: number) => {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, start + length);
      return range.getBoundingClientRect();
    };
    for (const { 0: text, index } of node.textContent!.matchAll(/\$?\d+(,\d{3})+(\.\d\d)?|\d+mg/g)) {
      const boxes = Array.from(text, (_, place) => boxOf(index + place, 1));
      if (boxes[0].width === 0 || node.parentElement!.closest('.visually-hidden')) continue;
      const isInOrder = boxes.slice(1).every(({ left }, place) => Math.abs(left - boxes[place].right) < 2);
      const cell = node.parentElement!.closest('td, [role=group], body')!.getBoundingClientRect();
      if (!isInOrder || boxes.at(-1)!.right > cell.right) faults.push(node.textContent!);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push('The page scrolls sideways');
  return faults;
}

test('large figures, unbroken text and right-to-left names stay whole and in place', async ({
  store,
  shop,
  openTablet,
}) => {
  const long = 'W'.repeat(60);
  const batches = [];
  for (const [index, name] of [long, 'פפטיד', 'Semax\u202e'].entries()) {
    const { id: peptideId } = await shop.given.peptide({ name, dose: 5, prefix: name.slice(0, 5) });
    const fields = {
      peptideId,
      sellerName: long,
      supplierLot: long,
      price: '1299.99',
      quantity: 1_000_000,
      // So that the dashboard names it.
      expiryDate: addDays(dateIn('UTC', new Date()), 10),
      purityResult: long,
      purityPass: true,
    };
    batches.push(await shop.given.batch({ ...fields, customBatchCode: long + index, addToInventory: true }));
    await shop.given.order({
      orderNumber: long,
      batchCode: long + index,
      customerName: long,
      customerEmail: `${long}@example.com`,
      notes: long,
    });
  }
  for (const { id } of (await shop.api.get('/api/inventory')).body)
    await shop.api.put(`/api/inventory/${id}`, {
      location: long,
      minStockLevel: 1_000_000,
      maxStockLevel: 1_000_000,
    });
  const { billing } = aRawOrder({ id: 1 });
  const line_items = [{ name: `${long} 5mg`, sku: long }, { name: 'פפטיד 5mg' }];
  store.save(
    aRawOrder({
      id: 1,
      total: '1299999.99',
      billing: { ...billing, last_name: long, email: `${long}@example.com` },
      customer_note: long,
      line_items,
    }),
  );
  await shop.api.post('/api/woocommerce/refresh');
  const { page } = await openTablet();

  async function expectWhole(screen: string, lastToLoad: string) {
    await expect(page.getByRole('main')).toContainText(lastToLoad);
    for (const [name, size] of Object.entries(SIZES)) {
      await page.setViewportSize(size);
      await expect.poll(() => page.evaluate(misdrawnText), { message: `${screen}, ${name}` }).toEqual([]);
    }
  }
  for (const path of [
    '/',
    '/peptides',
    '/batches',
    `/batches/${batches[0].id}`,
    '/inventory',
    '/coa-tracking',
    `/coa-lookup?q=${long}`,
    `/verify/${long}0`,
    '/woo-orders',
  ]) {
    await page.goto(path);
    // The queue's rows cut their contents short on purpose.
    if (path === '/woo-orders') await page.getByRole('tab', { name: 'All orders' }).click();
    await expectWhole(path, long);
  }
  await page.getByRole('link', { name: 'Scan to pack' }).click();
  await expectWhole('the bench', 'Scan a vial');
});

test('a link is copied on plain HTTP', async ({ shop, openDevice }) => {
  await shop.given.batch({ customBatchCode: 'LOT77A' });
  const device = await openDevice({
    args: ['--host-resolver-rules=MAP bench.test 127.0.0.1', '--no-proxy-server'],
  });
  const { page } = device;
  await page.goto(`${shop.url.replace('127.0.0.1', 'bench.test')}/batches`);
  await device.enterPassword();
  await device.press('More actions for LOT77A');
  await page.getByRole('menuitem', { name: 'Copy verification URL' }).click();
  await expect(device.toast).toContainText('Verification URL copied to clipboard');
  await page.getByRole('searchbox').press('ControlOrMeta+v');
  await expect(page.getByRole('searchbox')).toHaveValue(`${PUBLIC_URL}/verify/LOT77A`);
});
