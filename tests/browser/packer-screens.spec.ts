import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { SIZES, type Device } from './support/device.ts';
import { expect, test as withoutStore, type BrowserShop } from './support/fixtures.ts';
import { levels, stock, test } from './support/store-shop.ts';
import { scanAtOnce as scan } from './support/wedge.ts';

const PACKER = { name: 'Pia Sample', role: 'packer', password: 'a sample password for packing' };

const PRIVATE = /\$|\b(price|cost|value|sales|revenue|payment|seller|supplier|northfield)\b|@example/i;
const OWNERS_ACTIONS =
  /^(Edit( recall| Batch Number)?|Delete.*|Recall|Withdraw|Approve|Send samples|Draft message|Add (New|Inventory|lab|a report).*|Import.*|Export.*|Sync Batch.*|Receive.*|Bring.*|Store settings|Dashboard|Manage.*)$/;

async function addPacker(shop: BrowserShop) {
  expect((await shop.api.post('/api/staff', PACKER)).status).toBe(201);
}

async function signInAsPacker(tablet: Device) {
  await tablet.fill({ Name: PACKER.name, Password: PACKER.password });
  await tablet.page.keyboard.press('Enter');
  await expect(tablet.page.getByRole('banner')).toContainText(PACKER.name);
}

function goTo({ page }: Device, name: string) {
  return page.getByRole('banner').getByRole('link', { name, exact: true }).click();
}

/** Once the page says `words`, it shows no money and no owner's action, in its open menu or dialog either. */
async function expectPackersView({ page }: Device, words: string) {
  await expect(page.locator('body')).toContainText(words);
  const { text, actions } = await page.evaluate(() => ({
    text: document.body.innerText + [...document.querySelectorAll('input')].map((each) => each.placeholder),
    actions: [...document.querySelectorAll<HTMLElement>('a, button, [role=menuitem]')].map(
      (each) => each.ariaLabel ?? each.innerText.trim(),
    ),
  }));
  expect(text).not.toMatch(PRIVATE);
  expect(actions.filter((action) => OWNERS_ACTIONS.test(action))).toEqual([]);
}

test('a packer does the day’s work offline, and is shown no money and no owner’s action', async ({
  store,
  shop,
  openDevice,
}) => {
  await stock(shop, { name: 'BPC-157', dose: 10 }, { GOOD: {}, BAD: {} });
  const batches: { id: string; batchCode: string }[] = (await shop.api.get('/api/batches')).body;
  const recalled = batches.find(({ batchCode }) => batchCode === 'BAD')!;
  await shop.api.post(`/api/batches/${recalled.id}/recall`, {
    reason: 'The supplier mixed two lots',
    publicNotice: 'Do not use this batch',
  });
  store.save(aRawOrder({ id: 2001, line_items: [{ quantity: 2 }], refunds: [{ id: 1, total: '-5.00' }] }));
  await shop.api.post('/api/woocommerce/refresh', {});
  await addPacker(shop);
  const tablet = await openDevice();
  const { page, dialog, toast } = tablet;
  const choose = (name: string) => page.getByRole('menuitem', { name }).click();
  await page.goto('/');
  await signInAsPacker(tablet);
  await expect(page.getByRole('tab', { name: 'To pack (1)', selected: true })).toBeVisible();
  await expect(page.getByText('Install Batch Tracker on this device.')).toBeVisible();
  await expect(tablet.syncState).toHaveText('Synced');
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await tablet.setOffline(true);

  await test.step('the queue and the bench', async () => {
    await page.getByRole('tab', { name: 'All orders' }).click();
    await expect(page.getByText('Some of this order was refunded.')).toBeVisible();
    await expectPackersView(tablet, 'only open orders and those of the last 30 days');
    await scan(page, '2001', 'GOOD', 'GOOD');
    await expectPackersView(tablet, 'Order packed');
    await expect(page.getByText(/^Packed by Pia Sample, Tablet/)).toBeVisible();
    await tablet.download('button', 'Packing slip');
  });

  await test.step('Quick Entry and Orders', async () => {
    await goTo(tablet, 'Quick Entry');
    await expectPackersView(tablet, 'View Batches');
    await scan(page, 'WEB-7', 'GOOD');
    await tablet.press('Create Order');
    await expect(toast).toContainText('Order Created Successfully');
    await goTo(tablet, 'Orders');
    await page.getByRole('row', { name: /WEB-7/ }).getByRole('button', { name: 'Edit Order' }).click();
    await expect(dialog.getByLabel(/Order Number|Customer|^Notes/)).toHaveCount(0);
    await tablet.fill({ Quantity: '2', 'Staff Note': 'Left at the desk' });
    await tablet.press('Update Order');
    await expect(page.getByRole('row', { name: /WEB-7/ })).toContainText(/GOOD ×2.*Left at the desk/);
    await tablet.press('More actions for order WEB-7');
    await expectPackersView(tablet, 'Send a replacement');
    await choose('Record a return');
    await tablet.fill({ 'Vials of GOOD': '1' });
    await dialog.getByRole('radio', { name: /Restock/ }).check();
    await tablet.press('Record return');
    await expect(toast).toContainText('1 vial restocked');
  });

  await test.step('Inventory', async () => {
    await goTo(tablet, 'Inventory');
    await tablet.press('Details of BPC-157 10mg GOOD');
    await tablet.press('More actions for BPC-157 10mg GOOD');
    await expectPackersView(tablet, 'Change location');
    await choose('Change location');
    await tablet.fill({ Location: 'Shelf 4' });
    await tablet.press('Save Location');
    await expect(page.getByRole('cell', { name: 'Shelf 4' })).toBeVisible();
    await tablet.press('More actions for BPC-157 10mg GOOD');
    await choose('View movements');
    await expectPackersView(tablet, 'By Pia Sample, Tablet');
    await tablet.press('Done');
    await page.getByRole('link', { name: 'Count the shelves' }).click();
    await page.getByLabel('Count of BPC-157 10mg BAD').fill('9');
    await tablet.press('Review and Save');
    await expectPackersView(tablet, '9 found');
    await tablet.press('Save Count');
    await expect(toast).toContainText('Count of 1 item saved');
  });

  await test.step('the catalogue is there to read and to label', async () => {
    await goTo(tablet, 'Peptides');
    await expectPackersView(tablet, 'Prefix');
    await goTo(tablet, 'Batches');
    await tablet.press('More actions for GOOD');
    await expectPackersView(tablet, 'Copy verification URL');
    await choose('Print labels');
    await expect(dialog.getByRole('button', { name: 'Download PDF' })).toBeEnabled();
    await expect(dialog.getByLabel(/Storage line|shop’s name/)).toHaveCount(0);
    await tablet.download('button', 'Download PDF');
    await tablet.press('Close');
    await page.getByRole('link', { name: 'BAD' }).click();
    await expect(page.getByText('Do not use this batch')).toHaveCount(1);
    await expectPackersView(tablet, 'only the movements of the last 30 days');
    await expect(page.getByRole('tab')).toHaveCount(0);
  });

  await test.step('the rest is for owners', async () => {
    await goTo(tablet, 'Settings');
    await expect(page.getByRole('heading', { level: 2 })).toHaveText(['This device', 'Unsent work']);
    await page.setViewportSize(SIZES.phone);
    for (const path of ['/batches/delivery', '/settings/backups']) {
      await page.goto(path);
      await expectPackersView(tablet, 'This page is for owners');
    }
    await tablet.expectAccessible();
    await page.setViewportSize(SIZES.landscape);
  });

  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('Synced');
  expect(await levels(shop)).toEqual({ GOOD: 7, BAD: 9 });

  await test.step('an old order leaves the tablet while it is on the bench', async () => {
    store.save(aRawOrder({ id: 2002 }));
    await page.goto('/');
    await tablet.press('Refresh');
    await page.getByRole('link', { name: 'Start scanning' }).click();
    await expectPackersView(tablet, 'Order #2002');
    store.save({ id: 2002, status: 'completed' });
    await shop.api.post('/api/woocommerce/refresh', {});
    await expect(page.getByRole('main')).toContainText(/Order not found.*only open orders/);
  });
});

withoutStore(
  'an owner’s unsaved text waits for an owner, unseen by a packer',
  async ({ shop, openTablet }) => {
    await shop.given.batch({ customBatchCode: 'GOOD' });
    await addPacker(shop);
    const tablet = await openTablet();
    await goTo(tablet, 'Peptides');
    await tablet.press('Add New Batch');
    await tablet.fill({ 'Seller Name': 'Northfield Synthesis', Price: '18.75' });
    const page = await tablet.context.newPage();
    await tablet.page.close();
    tablet.page = page;
    await page.goto('/');
    await expect(page.getByRole('main')).toContainText('Seller Name: Northfield Synthesis');
    async function signOut() {
      await goTo(tablet, 'Settings');
      await tablet.press('Sign Out');
      await tablet.dialog.getByRole('button', { name: 'Sign Out' }).click();
      await expect(page.getByRole('banner')).toHaveCount(0);
    }

    await signOut();
    await signInAsPacker(tablet);
    await goTo(tablet, 'Batches');
    await tablet.press('Show QR code');
    await expectPackersView(tablet, 'An owner must set it');
    await tablet.press('OK');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(PRIVATE);

    await signOut();
    await tablet.enterPassword();
    await expect(page.getByRole('main')).toContainText('Seller Name: Northfield Synthesis');
  },
);
