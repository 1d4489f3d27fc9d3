import { fork } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { Device, SIZES } from '#tests/browser/support/device.ts';
import { printFigure, printRatio, race, timed } from './report.ts';
import type { ServedShop } from './stage.ts';

const SLOW_4G = {
  offline: false,
  latency: 150,
  downloadThroughput: 1_600_000 / 8,
  uploadThroughput: 750_000 / 8,
};
const CONNECTIONS = 16;
const VISITS = 100;
const LOAD_MS = 3000;

/** The size of a page as it travels. */
function compressedSize(url: string, agent?: http.Agent) {
  return new Promise<number>((resolve, reject) => {
    http
      .get(url, { agent, headers: { 'Accept-Encoding': 'gzip, br' } }, (response) => {
        let size = 0;
        response.on('data', (chunk) => (size += chunk.length));
        response.on('end', () =>
          response.statusCode === 200 ? resolve(size) : reject(new Error(`${url}: ${response.statusCode}`)),
        );
      })
      .on('error', reject);
  });
}

export async function pagesPerSecond(url: string, { batches }: ServedShop) {
  const agent = new http.Agent({ keepAlive: true });
  const end = performance.now() + LOAD_MS;
  let count = 0;
  async function visitor() {
    while (performance.now() < end)
      await compressedSize(`${url}/v/${batches[(count++ * 7919) % batches.length]?.batchCode}`, agent);
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, visitor));
  agent.destroy();
  return count / (LOAD_MS / 1000);
}

/** First contentful paint, with nothing cached. The verdict is in that paint. */
async function coldPhone(url: string) {
  const phone = await Device.open(url, { viewport: SIZES.phone });
  const devTools = await phone.context.newCDPSession(phone.page);
  await devTools.send('Network.enable');
  await devTools.send('Network.emulateNetworkConditions', SLOW_4G);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await phone.page.goto(url);
  const paint = await phone.page.waitForFunction(
    () => performance.getEntriesByName('first-contentful-paint')[0]?.startTime,
  );
  const milliseconds = Number(await paint.jsonValue());
  await phone.page.getByRole('heading', { name: 'Product Verified' }).waitFor();
  await phone.dispose();
  return milliseconds;
}

export async function compareVerifyPages(large: ServedShop, small: ServedShop) {
  const pageUrl = `${large.url}/v/${large.batches[0]?.batchCode}`;
  const bareServer = fork(new URL('baselines/bare-server.ts', import.meta.url));
  bareServer.send({ databaseUrl: large.location.databaseUrl, html: await (await fetch(pageUrl)).text() });
  const bareUrl = `http://127.0.0.1:${(await once(bareServer, 'message'))[0]}`;
  try {
    const paints = await race(7, {
      product: () => coldPhone(pageUrl),
      bare: () => coldPhone(`${bareUrl}/static`),
    });
    printRatio(
      'Verdict on a cold phone, beside the same HTML served statically',
      paints.product,
      paints.bare,
      'ms',
      { atMost: 1.2 },
    );
    printFigure('That HTML, compressed', (await compressedSize(pageUrl)) / 1000, 'kB', { atMost: 14 });

    const rates = await race(5, {
      large: () => pagesPerSecond(large.url, large),
      small: () => pagesPerSecond(small.url, small),
      bare: () => pagesPerSecond(bareUrl, large),
    });
    printRatio('Verify pages, beside a bare Koa route', rates.large, rates.bare, '/s', { atLeast: 0.7 });
    printRatio('Verify pages, beside the small shop', rates.large, rates.small, '/s', { atLeast: 0.8 });
  } finally {
    bareServer.kill();
  }
  await compareProductPages(large, small);
}

/** The large shop has ten times the lots of each product. */
async function compareProductPages(large: ServedShop, small: ServedShop) {
  async function timerOf({ api, url }: ServedShop) {
    await api.put('/api/settings', { publicLibrary: true });
    const [{ libraryUrl }] = (await api.get('/api/peptides')).body;
    const agent = new http.Agent({ keepAlive: true });
    const visitAll = async () => {
      for (let visit = 0; visit < VISITS; visit++) await compressedSize(url + libraryUrl, agent);
    };
    return async () => (await timed(visitAll)) / VISITS;
  }
  const times = await race(9, { large: await timerOf(large), small: await timerOf(small) });
  printRatio("A product's page in the library, beside the small shop", times.large, times.small, 'ms', {
    atMost: 1.3,
  });
}
