import { expect, test as base } from '@playwright/test';
import type { DatabaseLocation } from '#db/connect.ts';
import { apiClient, givenThrough, signedInClient } from '#tests/support/api-client.ts';
import { newLocation } from '#tests/support/database.ts';
import { startPoorLink } from '#tests/support/poor-link.ts';
import { startServerProcess } from '#tests/support/server-process.ts';
import { findHeadlessShell } from '../../../.scripts/find-browser.js';
import { Device, type DeviceOptions } from './device.ts';
import { nextRelease } from './next-release.ts';

/** The built product in a process of its own, which a test can stop and start on the same address. */
async function openShop({ dataDir, databaseUrl }: DatabaseLocation, shopEnv: Record<string, string>) {
  const env = { DATABASE_URL: databaseUrl, ...shopEnv };
  let server = await startServerProcess({ DATA_DIR: dataDir, ...env });
  const { url } = server;
  const api = await signedInClient(url);
  return {
    url,
    dataDir,
    api,
    visitor: apiClient(url),
    given: givenThrough(api),
    stop: () => server.stop(),
    moveClock: (ms: number) => server.moveClock(ms),
    async start(moreEnv = {}, cli?: string) {
      server = await startServerProcess(
        { DATA_DIR: dataDir, PORT: new URL(url).port, ...env, ...moreEnv },
        cli,
      );
    },
  };
}

export type BrowserShop = Awaited<ReturnType<typeof openShop>>;

interface Fixtures {
  shopEnv: Record<string, string>;
  /** The PostgreSQL server for the shop, which starts quicker than the embedded database. Empty for that one. */
  postgresUrl: string;
  shop: BrowserShop;
  /** A proxy in front of the shop. A device goes through it if that is its `baseURL`. */
  link: Awaited<ReturnType<typeof startPoorLink>>;
  /** Restarts the shop's server as a new release. */
  upgradeServer(): Promise<void>;
  /** A browser with a profile of its own, not signed in. */
  openDevice(options?: DeviceOptions): Promise<Device>;
  /** A device that is signed in, synced and ready to work offline. */
  openTablet(options?: DeviceOptions): Promise<Device>;
}

export const test = base.extend<Fixtures>({
  shopEnv: [{}, { option: true }],
  postgresUrl: [process.env.TEST_DATABASE_URL ?? '', { option: true }],

  async shop({ shopEnv, postgresUrl }, provide) {
    const location = await newLocation(postgresUrl);
    const shop = await openShop(location, shopEnv);
    await provide(shop);
    await shop.stop();
    await location.remove();
  },

  async link({ shop }, provide) {
    const link = await startPoorLink(shop.url);
    await provide(link);
    link.close();
  },

  async upgradeServer({ shop }, provide) {
    const release = await nextRelease();
    await provide(async () => {
      await shop.stop();
      await shop.start({}, release.cli);
    });
    await shop.stop();
    await release.remove();
  },

  async openDevice({ shop }, provide, testInfo) {
    const devices: Device[] = [];
    await provide(async (options) => {
      const device = await Device.open(shop.url, { executablePath: findHeadlessShell(), ...options });
      devices.push(device);
      return device;
    });
    for (const [index, device] of devices.entries()) {
      if (testInfo.status !== testInfo.expectedStatus)
        await device.page.screenshot({ path: testInfo.outputPath(`device-${index}.png`) }).catch(() => {});
      await device.dispose();
    }
    expect(devices.flatMap((device) => device.pageErrors)).toEqual([]);
  },

  async openTablet({ openDevice }, provide) {
    await provide(async (options) => {
      const tablet = await openDevice(options);
      await tablet.signIn();
      return tablet;
    });
  },
});

export { expect };
