import { expect, test as base } from '#tests/browser/support/fixtures.ts';
import { WebKitDevice } from './webkit-device.ts';

export const test = base.extend<{ openWebKit(): Promise<WebKitDevice> }>({
  async openWebKit({ shop }, provide, testInfo) {
    const devices: WebKitDevice[] = [];
    await provide(async () => {
      const device = await WebKitDevice.create(shop.url);
      devices.push(device);
      await device.launch();
      return device;
    });
    for (const device of devices) {
      if (testInfo.status !== testInfo.expectedStatus)
        console.log(device.output(), await device.textOf('body').catch(String));
      await device.dispose();
    }
    expect(devices.flatMap((device) => device.pageErrors())).toEqual([]);
  },
});

export { expect };
