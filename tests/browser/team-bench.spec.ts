import { readFile } from 'node:fs/promises';
import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { printPdf } from '#tests/support/printed.ts';
import type { Device } from './support/device.ts';
import { expect, type BrowserShop } from './support/fixtures.ts';
import { letStoreBeTold, levels, stock, test } from './support/store-shop.ts';
import { scanAtOnce as scan } from './support/wedge.ts';

const KIT = { name: 'BPC-157 10mg Kit' };
const BUNDLE = { name: 'Recovery Stack' };
const TB = { name: 'TB-500 5mg' };

/** Each order's lines, and the vials that fill them. */
const ORDERS = new Map<number, [lines: object[], vials: string[]]>(
  Array.from({ length: 12 }, (_, index) => [
    2001 + index,
    index === 0
      ? [[KIT], Array(10).fill('BPC')]
      : index === 1
        ? [[{ ...BUNDLE, quantity: 2 }], ['TB', 'BPC', 'TB', 'BPC', 'BPC', 'BPC']]
        : index % 2 === 0
          ? [[{ quantity: 2 }], ['BPC', 'BPC']]
          : [
              [TB, {}],
              ['TB', 'BPC'],
            ],
  ]),
);

async function shelve(shop: BrowserShop, locations: Record<string, string>) {
  for (const { id, batchNumber } of (await shop.api.get('/api/inventory')).body)
    await shop.api.put(`/api/inventory/${id}`, { location: locations[batchNumber] });
}

async function pagesOf(tablet: Device, button: string) {
  const pages = await printPdf(await readFile(await tablet.download('button', button)), 10);
  return pages.map(({ text }) => text.replace(/\s+/g, ' '));
}

/** Takes a share, fetches it with one pick list, scans it, and prints its slips. Returns its order numbers. */
async function packShare(tablet: Device, share: string) {
  const { page } = tablet;
  await expect(page.getByRole('tab', { name: 'To pack (12)', selected: true })).toBeVisible();
  await tablet.fill({ 'This tablet packs': share });
  await expect(page.getByText(/^[1-9] orders in other shares/)).toBeVisible();
  await page.getByRole('checkbox', { name: 'Choose all' }).check();
  const headings = await page.getByRole('article').getByRole('heading').allTextContents();
  const numbers = headings.map((heading) => Number(heading.slice('Order #'.length)));
  const vials = numbers.flatMap((number) => ORDERS.get(number)![1]);
  const [bpc, tb] = ['BPC', 'TB'].map((code) => vials.filter((each) => each === code).length);
  await tablet.expectAccessible();

  await tablet.press('Pick list');
  await expect(tablet.dialog.getByRole('listitem')).toHaveText([
    new RegExp(`^${tb} × TB-500 5mgTBShelf 2Expires`),
    new RegExp(`^${bpc} × BPC-157 10mgBPCShelf 10Expires`),
  ]);
  await tablet.expectAccessible();
  expect(await pagesOf(tablet, 'Download PDF')).toEqual([
    expect.stringMatching(`Shelf 2 ${tb} TB-500 5mg TB .* Shelf 10 ${bpc} BPC-157 10mg BPC `),
  ]);
  await tablet.press('Done');

  await page.getByRole('link', { name: 'Start scanning' }).click();
  const dock = page.getByRole('region', { name: 'Last scan' });
  for (const number of numbers) {
    await expect(page.getByRole('heading', { level: 1, name: `Order #${number}` })).toBeVisible();
    await scan(page, ...ORDERS.get(number)![1]);
    await expect(dock).toContainText('Order packed');
    await expect(dock).toHaveAttribute('data-tone', 'good');
    await dock.getByRole('link', { name: 'Next order' }).click();
  }
  await expect(page.getByRole('checkbox', { name: `${numbers.length} chosen` })).toBeChecked();
  const slips = await pagesOf(tablet, 'Packing slips');
  expect(slips).toEqual(
    numbers.map((number) => expect.stringMatching(`Packing slip for order ${number}.* BPC \\d\\d/`)),
  );
  await tablet.press('Done with these');
  await expect(page.getByText('This tablet’s share is packed.')).toBeVisible();
  return numbers;
}

test('two offline tablets pack twelve orders from their own shares, and the store is told of each', async ({
  store,
  shop,
  openTablet,
}) => {
  await stock(shop, { name: 'BPC-157', dose: 10 }, { BPC: { quantity: 50 } });
  await stock(shop, { name: 'TB-500', dose: 5 }, { TB: {} });
  await shelve(shop, { BPC: 'Shelf 10', TB: 'Shelf 2' });
  for (const [id, [line_items]] of ORDERS) store.save(aRawOrder({ id, line_items }));
  await shop.api.post('/api/woocommerce/refresh', {});
  await shop.api.put('/api/settings', { storeNotes: true, storeStatusWhenPacked: 'completed' });
  const tablets = [await openTablet(), await openTablet()];
  const [first, second] = tablets;

  // A kit that gives no count is never taken for one vial.
  await first.page.goto('/woo-orders');
  await expect(first.page.getByText('12 of 12 orders')).toBeVisible();
  await scan(first.page, '2001', 'BPC');
  await expect(first.page.getByRole('region', { name: 'Last scan' })).toContainText('How many vials');
  await first.press('OK');
  await first.press('Choose product');
  await first.fill({ Product: 'BPC-157 10mg', Vials: '10' });
  await first.press('Remember');
  await expect(first.page.getByRole('listitem', { name: KIT.name })).toContainText('10 × BPCShelf 10Expires');
  await first.page.getByRole('link', { name: 'Back to the list' }).click();
  await expect(first.page.getByText('12 of 12 orders')).toBeVisible();
  await scan(first.page, '2002');
  await first.press('Choose product');
  await first.press('Add another product');
  await first.fill({ Product: 'BPC-157 10mg', Vials: '2', 'Product 2': 'TB-500 5mg' });
  await first.expectAccessible();
  await first.press('Remember');
  await expect(first.page.getByRole('region', { name: 'Last scan' })).toContainText('6 vials to go');
  await expect(first.syncState).toHaveText('Synced');

  for (const tablet of tablets) {
    await tablet.page.goto('/woo-orders');
    await tablet.page.getByLabel('Search orders').fill('2002');
    await tablet.press('Details of order 2002');
    await expect(tablet.page.getByRole('article')).toContainText('0 of 4 vials');
    await tablet.press('Details of order 2002');
    await tablet.page.getByLabel('Search orders').fill('');
    await tablet.setOffline(true);
  }
  const shares = [await packShare(first, 'Share 1 of 2'), await packShare(second, 'Share 2 of 2')];
  expect(shares.flat().sort((a, b) => a - b)).toEqual([...ORDERS.keys()]);

  // The other share's order looks unpacked here, and a vial for it is asked about.
  await scan(first.page, String(shares[1][0]), 'BPC');
  await expect(first.page.getByRole('region', { name: 'Last scan' })).toContainText(
    'This order is in share 2',
  );
  await first.press('No, set it aside');

  for (const tablet of tablets) await tablet.setOffline(false);
  await expect.poll(() => levels(shop)).toEqual({ BPC: 21, TB: 3 });
  for (const tablet of tablets) await expect(tablet.syncState).toHaveText('Synced');
  expect(store.writes.notes).toEqual([]);

  await letStoreBeTold(shop);
  await expect(first.page.getByText('Store told')).toBeVisible();
  await letStoreBeTold(shop);
  const told = store.writes.notes.map(({ note }) => Number(/Ref\. BT(\d+)N1C/.exec(note)?.[1]));
  expect(told.sort((a, b) => a - b)).toEqual([...ORDERS.keys()]);
  expect([...store.orders.values()].map(({ status }) => status)).toEqual(Array(12).fill('completed'));
  for (const tablet of tablets) await expect(tablet.syncState).toHaveText('Synced');
});

test('a vial is returned and replaced offline, by scanning, and its batch still adds up', async ({
  store,
  shop,
  openTablet,
}) => {
  const soon = new Date(Date.now() + 10 * 86_400_000).toISOString().slice(0, 10);
  await stock(shop, { name: 'BPC-157', dose: 10 }, { SENT: {}, SOON: { expiryDate: soon } });
  await stock(shop, { name: 'TB-500', dose: 5 }, { TB: {} });
  store.save(aRawOrder({ id: 7, line_items: [{ quantity: 3 }] }));
  await shop.api.post('/api/woocommerce/refresh', {});
  const tablet = await openTablet();
  const { page, dialog } = tablet;
  await tablet.setOffline(true);
  await page.goto('/woo-orders');
  await page.getByRole('link', { name: 'Scan to pack' }).click();
  const [dock, line] = [
    page.getByRole('region', { name: 'Last scan' }),
    page.getByRole('listitem', { name: 'BPC-157 10mg' }),
  ];

  await expect(line).toContainText('3 × SENT');
  await scan(page, 'SOON');
  await expect(dock).toContainText('Batch SOON expires soon');
  await expect(dock).toHaveAttribute('data-tone', 'caution');
  await tablet.press('Undo');
  await scan(page, 'SENT', 'SENT', 'SENT');
  await expect(dock).toContainText('Order packed');

  await tablet.press('Record a return');
  await scan(page, 'SENT', 'SENT', 'TB');
  await expect(page.getByText('Order 7 got no TB-500 5mg from batch TB.')).toBeVisible();
  await page.getByRole('button', { name: 'Set it aside' }).click();
  await expect(dialog.getByLabel('Vials of SENT')).toHaveValue('2');
  await tablet.press('Record return');
  await expect(tablet.toast).toContainText('Choose what happens to the vials');
  await dialog.getByRole('radio', { name: /Write off/ }).check();
  await tablet.expectAccessible();
  await dialog.getByRole('button', { name: 'Record return' }).dblclick();
  await expect(line).toContainText('2 returned');

  await page.getByRole('link', { name: 'Orders', exact: true }).click();
  const choose = async (action: string) => {
    await tablet.press('More actions for order 7');
    await page.getByRole('menuitem', { name: action }).click();
  };
  await choose('Record a return');
  await tablet.press('Undo one');
  await expect(dialog).toContainText('1 returned and written off');
  await tablet.fill({ 'Vials of SENT': '1' });
  await dialog.getByRole('radio', { name: /Restock/ }).check();
  await tablet.press('Record return');
  await expect(tablet.toast).toContainText('1 vial restocked');
  await choose('Send a replacement');
  await expect(dialog).toBeVisible();
  await scan(page, 'SENT', 'SOON');
  await expect(dialog).toContainText('Batch SOON expires soon');
  await tablet.expectAccessible();
  await tablet.press('Record replacement');
  await expect(page.getByRole('row', { name: /Replacement sent/ })).toContainText('2 returned');

  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('Synced');
  expect(await levels(shop)).toEqual({ SENT: 7, SOON: 9, TB: 10 });
  const sent = (await shop.api.get('/api/batches')).body.find(({ batchCode }) => batchCode === 'SENT');
  expect((await shop.api.get(`/api/batches/${sent.id}/trace`)).body).toMatchObject({
    orders: [{ orderNumber: '7', quantity: 4, returned: 2 }],
    ledger: { onHand: 7, packed: 2, writtenOff: 1, difference: 0 },
  });
});
