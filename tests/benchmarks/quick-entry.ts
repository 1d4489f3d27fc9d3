import { Device } from '#tests/browser/support/device.ts';
import { coldStart } from './cold-start.ts';
import { printFigure, printRatio, race } from './report.ts';
import type { ServedShop } from './stage.ts';

export interface Bench {
  shop: ServedShop;
  tablet: Device;
}

const BARE_FORM = '/baselines/form/index.html';

export async function openBareForm(shop: ServedShop) {
  const device = await Device.open(shop.url);
  await device.page.goto(BARE_FORM);
  await device.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  return device;
}

export async function compareColdStarts(large: Bench, empty: Bench, bare: Device) {
  const typing = 'input[name="orderNumber"]:focus';
  const times = await race(41, {
    large: () => coldStart(large.tablet, '/order-entry', typing),
    empty: () => coldStart(empty.tablet, '/order-entry', typing),
    bare: () => coldStart(bare, BARE_FORM, typing),
    listed: () => coldStart(large.tablet, '/order-entry', '[aria-label="Available Batches"] dd'),
  });
  printRatio(
    'Offline cold start to typing in Quick Entry, beside an empty shop',
    times.large,
    times.empty,
    'ms',
    { atMost: 1.3 },
  );
  printRatio("An empty shop's, beside one precached Fluent form", times.empty, times.bare, 'ms', {
    atMost: 1.5,
  });
  printFigure('Offline cold start until all batches can be browsed', times.listed, 'ms');
  for (const device of [large.tablet, empty.tablet, bare]) await device.restart();
}

let orderCount = 0;

/** With the CPU slowed fourfold: from the tap to the end of the frame that shows the toast. */
export async function save(device: Device, batchCode: string | undefined) {
  const { page } = device;
  const orderNumber = `B-${++orderCount}`;
  await page.getByLabel('Order Number').fill(orderNumber);
  await page.getByLabel('Product Batch').fill(batchCode ?? 'LOT0000000');
  if (batchCode) {
    await page.keyboard.press('Enter');
    await page.getByText('Expiry', { exact: true }).waitFor();
  }
  const devTools = await device.context.newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  const milliseconds = await page.evaluate(
    (toast) =>
      new Promise<number>((resolve) => {
        const observer = new MutationObserver(() => {
          if (!document.body.textContent.includes(toast)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
        const start = performance.now();
        document.querySelector<HTMLElement>('button[type="submit"]')?.click();
      }),
    `Order ${orderNumber} has batch`,
  );
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  await devTools.detach();
  return milliseconds;
}

/** `empty` has the one batch that a save needs. */
export async function compareSaves(large: Bench, empty: Bench, bare: Device) {
  for (const [device, path] of [
    [large.tablet, '/order-entry'],
    [empty.tablet, '/order-entry'],
    [bare, BARE_FORM],
  ] as const) {
    await device.setOffline(true);
    await device.page.goto(path);
  }
  const times = await race(61, {
    large: () => save(large.tablet, large.shop.batches[orderCount]?.batchCode),
    empty: () => save(empty.tablet, empty.shop.batches[0]?.batchCode),
    bare: () => save(bare, undefined),
  });
  printRatio('Save in Quick Entry, CPU slowed 4×, beside an empty shop', times.large, times.empty, 'ms', {
    atMost: 1.3,
  });
  printRatio('The same, beside the bare form saving one row', times.large, times.bare, 'ms', { atMost: 1.8 });
}
