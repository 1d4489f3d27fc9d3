import { Device } from '#tests/browser/support/device.ts';
import { PASSWORD } from '#tests/support/api-client.ts';
import { printRatio, race, timed } from './report.ts';
import type { ServedShop } from './stage.ts';

export const LONG_WAIT = { timeout: 900_000 };

/** Signs a new tablet in on Quick Entry, and times it from the server's yes until the app is ready for offline work. */
export async function firstSync(
  shop: ServedShop,
  { name, whileSyncing }: { name?: string; whileSyncing?: (tablet: Device) => Promise<void> } = {},
) {
  const tablet = await Device.open(shop.url);
  const { page } = tablet;
  await page.goto('/order-entry');
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await whileSyncing?.(tablet);
  await tablet.fill({ ...(name && { Name: name }), Password: PASSWORD });
  const signedIn = page.waitForResponse(
    (response) => response.url().endsWith('/api/session') && response.request().method() === 'POST',
  );
  await Promise.all([signedIn, tablet.press('Access Admin Dashboard')]);
  const milliseconds = await timed(() =>
    page.waitForFunction(
      () => document.querySelector('[aria-label="Sync state"]')?.textContent === 'Synced',
      null,
      LONG_WAIT,
    ),
  );
  return { tablet, milliseconds };
}

async function baselineSync(shop: ServedShop, name: 'dexie' | 'rxdb') {
  const device = await Device.open(shop.url);
  await device.context.request.post('/api/session', { data: { password: PASSWORD } });
  await device.page.goto(`/baselines/${name}/index.html`);
  const milliseconds = await timed(async () => {
    const count = await device.page.evaluate<number>('pullAll()');
    if (count < shop.batches.length * 60) throw new Error(`The ${name} baseline pulled only ${count} rows`);
  });
  await device.dispose();
  return milliseconds;
}

export async function compareFirstSyncs(small: ServedShop) {
  const { product, dexie, rxdb } = await race(7, {
    async product() {
      const { tablet, milliseconds } = await firstSync(small);
      await tablet.dispose();
      return milliseconds;
    },
    dexie: () => baselineSync(small, 'dexie'),
    rxdb: () => baselineSync(small, 'rxdb'),
  });
  printRatio('First sync, small shop, beside RxDB', product, rxdb, 'ms', { atMost: 0.1 });
  printRatio('First sync, small shop, beside a bare fetch into Dexie', product, dexie, 'ms', { atMost: 1.5 });
}
