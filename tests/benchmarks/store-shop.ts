import type { Device } from '#tests/browser/support/device.ts';
import { scanWithWedge } from '#tests/browser/support/wedge.ts';
import type { PlannedShop } from './big-shop.ts';
import { coldStart } from './cold-start.ts';
import { LONG_WAIT } from './first-sync.ts';
import type { Bench } from './quick-entry.ts';
import { median, printFigure, printRatio, race, timed } from './report.ts';

const ORDERS_TO_PACK = 50;

/** Makes every order a store's, with two addresses and a line. The newest still need one vial each. */
export function giveStoreDetails({ rows, orderCount }: PlannedShop) {
  const allocations = [...rows.written('allocations').values()];
  for (const [index, { orderId, batchId, quantity }] of allocations.entries()) {
    const order = rows.written('orders').get(orderId)!;
    const { name, dose } = rows.written('peptides').get(rows.written('batches').get(batchId)!.peptideId)!;
    const isToPack = index >= orderCount - ORDERS_TO_PACK;
    const placedAt = new Date(Date.parse('2025-01-01') + index * 600_000).toISOString();
    const address = {
      firstName: 'Sample',
      lastName: order.customerName.slice('Sample '.length),
      address1: `${index % 40_000} Example Street`,
      address2: '',
      city: 'Denver',
      state: 'CO',
      postcode: '80202',
      country: 'US',
      phone: '303-555-0100',
    };
    const line = { id: index + 1, name: `${name} ${dose}mg`, sku: '', attributes: [] };
    const store = {
      id: index + 1,
      status: isToPack ? 'processing' : 'completed',
      currency: 'USD',
      totalCents: 4500 * quantity,
      refundedCents: 0,
      placedAt,
      modifiedAt: placedAt,
      paymentMethod: 'Credit card',
      customerNote: '',
      billing: { ...address, email: order.customerEmail },
      shipping: address,
      shippingLines: [{ method: 'Ground', totalCents: 900 }],
      lines: [{ ...line, quantity: isToPack ? quantity + 1 : quantity }],
    };
    rows.put({ table: 'orders', row: { ...order, store } });
  }
}

/** Offline, in a browser that has just started on Quick Entry: from the tap to the frame that counts the orders to pack. */
export async function openPackingList(tablet: Device) {
  await tablet.restart();
  await tablet.setOffline(true);
  const { page } = tablet;
  await page.goto('/order-entry');
  await page.waitForFunction(
    () => /\d/.test(document.querySelector('[aria-label="Available Batches"] dd')?.textContent ?? ''),
    null,
    LONG_WAIT,
  );
  return page.evaluate(async (wanted) => {
    const start = performance.now();
    document.querySelector<HTMLElement>('nav a[href^="/woo-orders"]')!.click();
    while (!document.body.textContent.includes(wanted)) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }, `To pack (${ORDERS_TO_PACK})`);
}

export async function compareOwnersLists(large: Device, small: Device) {
  const times = await race(15, {
    large: () => openPackingList(large).finally(() => large.page.goto('about:blank')),
    small: () => openPackingList(small).finally(() => small.page.goto('about:blank')),
    dashboard: () => coldStart(large, '/', 'main a[href^="/woo-orders"]'),
  });
  const work = "An owner's first opening of the packing list, beside the small shop";
  printRatio(work, times.large, times.small, 'ms', { atMost: 1.5 });
  printFigure(
    'Store shop: offline cold start until the dashboard counts the orders to pack',
    times.dashboard,
    'ms',
  );
}

/** These have no target. They are timed from outside the browser, so each includes some tens of milliseconds of driving. */
export async function measureStoreScreens({ shop, tablet }: Bench) {
  await openPackingList(tablet);
  const { page } = tablet;
  const shown = (text: string) =>
    page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text, LONG_WAIT);
  const follow = (name: string) => page.getByRole('link', { name, exact: true }).dispatchEvent('click');

  const [scans, nextOrders]: [number[], number[]] = [[], []];
  const first = shop.orderCount - ORDERS_TO_PACK;
  await scanWithWedge(page, String(100_000 + first));
  await shown(`Order #${100_000 + first}`);
  for (let index = first; index < first + 9; index++) {
    await page
      .getByLabel('Scan or type a batch code')
      .fill(shop.batches[index % shop.batches.length]!.batchCode);
    scans.push(await timed(() => page.keyboard.press('Enter').then(() => shown('Next order'))));
    nextOrders.push(await timed(() => follow('Next order').then(() => shown(`Order #${100_001 + index}`))));
  }
  printFigure('Store shop: a vial entered, to "Order packed"', median(scans), 'ms');
  printFigure('Store shop: "Next order", to that order', median(nextOrders), 'ms');

  await follow('Batches');
  await page.getByRole('searchbox').fill('LOT0000007');
  await shown('LOT0000007');
  const tracing = await timed(() => follow('LOT0000007').then(() => shown('20 orders')));
  printFigure("Store shop: a batch's page, with its orders", tracing, 'ms');
}

export async function measureAllOrders({ page }: Device) {
  await page.getByRole('link', { name: 'WooCommerce' }).click();
  const listing = await timed(async () => {
    await page.getByRole('tab', { name: 'All orders' }).dispatchEvent('click');
    await page.getByText('100,000 of 100,000 orders').waitFor(LONG_WAIT);
  });
  printFigure('Store shop: first opening of All orders', listing, 'ms');
}
