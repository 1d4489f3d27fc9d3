import { cpus, totalmem } from 'node:os';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { isComplete, MAX_PUSH_COMMANDS, SCHEMA_VERSION, type Cursor } from '#shared-types/sync/protocol.ts';
import type { Device } from '#tests/browser/support/device.ts';
import { prepareTemplate } from '#tests/support/data-directory.ts';
import { envelopeOf, nthOrder, planShop } from './big-shop.ts';
import { compareDrain } from './drain.ts';
import { compareReleases } from './earlier-release.ts';
import { compareFirstSyncs, firstSync } from './first-sync.ts';
import { compareImport, downloadBackup } from './import.ts';
import { compareSearch, measureTypingDuringPull } from './orders-screen.ts';
import { comparePackers, planAgedShop } from './packer.ts';
import { compareColdStarts, compareSaves, openBareForm } from './quick-entry.ts';
import { printFigure, printHeading } from './report.ts';
import { compareLogs } from './shop-log.ts';
import { serveShop, stageProduct, type ServedShop } from './stage.ts';
import { compareOwnersLists, giveStoreDetails, measureAllOrders, measureStoreScreens } from './store-shop.ts';
import { compareVerifyPages, pagesPerSecond } from './verify-page.ts';

const PARTS = [
  'first-sync',
  'cold-start',
  'save',
  'search',
  'typing',
  'drain',
  'verify',
  'embedded',
  'import',
  'store',
  'packer',
  'log',
  'earlier',
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const wants = (...parts: string[]) => parts.some((part) => chosen.includes(part));
const postgresUrl = process.env.TEST_DATABASE_URL;
if (!postgresUrl || !chosen.every((part) => PARTS.includes(part))) {
  console.error(
    `Usage: TEST_DATABASE_URL=postgres://... npm run bench [-- ${PARTS.join(' ')}]\nIt makes and drops databases of its own there.`,
  );
  process.exit(1);
}

const cleanUps: (() => unknown)[] = [];

async function serve(...parameters: Parameters<typeof serveShop>) {
  const shop = await serveShop(...parameters);
  cleanUps.push(shop.close);
  return shop;
}

/** A new tablet after its first sync, with its heap sampled from the start. */
async function watchedTablet(shop: ServedShop) {
  let peakHeap = 0;
  async function sample(device: Device) {
    const devTools = await device.context.newCDPSession(device.page);
    peakHeap = Math.max(peakHeap, (await devTools.send('Runtime.getHeapUsage')).usedSize / 2 ** 20);
    await devTools.detach();
    return peakHeap;
  }
  const { tablet, milliseconds } = await firstSync(shop, {
    async whileSyncing(device) {
      // A sample that meets a restart of the browser is simply missed.
      const timer = setInterval(() => void sample(device).catch(() => {}), 1000);
      cleanUps.push(() => clearInterval(timer));
    },
  });
  cleanUps.push(() => tablet.dispose());
  return { tablet, milliseconds, peakHeap: () => sample(tablet) };
}

async function benchTablets(large: ServedShop, empty: ServedShop) {
  const { tablet, milliseconds, peakHeap } = await watchedTablet(large);
  printFigure('First sync, large shop', milliseconds, 'ms');
  const bench = { shop: large, tablet };
  if (wants('cold-start', 'save')) {
    const [emptyBench, bare] = [
      { shop: empty, tablet: (await firstSync(empty)).tablet },
      await openBareForm(empty),
    ];
    try {
      if (wants('cold-start')) await compareColdStarts(bench, emptyBench, bare);
      if (wants('save')) await compareSaves(bench, emptyBench, bare);
    } finally {
      await Promise.all([emptyBench.tablet.dispose(), bare.dispose()]);
    }
  }
  if (wants('search')) await compareSearch(bench);
  if (wants('typing')) await measureTypingDuringPull(bench);
  if (wants('drain')) await compareDrain(bench);
  await tablet.page.goto('about:blank');
  printFigure('Peak tablet heap, sampled each second', await peakHeap(), 'MB', { atMost: 250 });
}

/** The server's side of the same work: a whole pull, 5,000 commands and verify pages. Then a backup. */
async function benchEmbedded(shop: ServedShop) {
  for (let cursor: Cursor | null = null; !cursor || !isComplete(cursor);)
    cursor = (await shop.api.post('/api/sync/pull', { schema: SCHEMA_VERSION, cursor })).body.cursor;
  for (let sent = 0; sent < 5000; sent += MAX_PUSH_COMMANDS) {
    const commands = Array.from({ length: MAX_PUSH_COMMANDS }, () =>
      envelopeOf(recordOrder, nthOrder(shop.nextOrder(), shop.batches)),
    );
    await shop.api.post('/api/sync/push', { schema: SCHEMA_VERSION, cursor: null, commands });
  }
  printFigure('Verify pages, embedded database', await pagesPerSecond(shop.url, shop), '/s');
  await downloadBackup(shop);
  printFigure('Peak server memory, embedded database', shop.peakMegabytes(), 'MB', { atMost: 700 });
}

async function benchStoreShop(shop: ServedShop, small: ServedShop) {
  const { tablet, milliseconds, peakHeap } = await watchedTablet(shop);
  printFigure('Store shop: first sync', milliseconds, 'ms');
  const smallTablet = (await firstSync(small)).tablet;
  await compareOwnersLists(tablet, smallTablet).finally(() => smallTablet.dispose());
  await measureStoreScreens({ shop, tablet });
  printFigure('Store shop: peak tablet heap', await peakHeap(), 'MB', { atMost: 250 });
  await measureAllOrders(tablet);
  printFigure('The same, with All orders open', await peakHeap(), 'MB', { atMost: 250 });
  printFigure('Store shop: peak server memory, PostgreSQL', shop.peakMegabytes(), 'MB', { atMost: 300 });
}

try {
  await prepareTemplate();
  const { cli, remove } = await stageProduct();
  cleanUps.push(remove);
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}\n`,
  );
  printHeading();

  const smallPlan = await planShop(500, 10_000);
  const small = await serve(cli, smallPlan, postgresUrl);
  const earlierCli = process.env.EARLIER_CLI;
  if (wants('earlier') && earlierCli)
    await compareReleases(
      await serve(cli, smallPlan, postgresUrl),
      await serve(earlierCli, smallPlan, postgresUrl),
    );
  if (wants('log')) {
    const withoutOrders = await planShop(500, 0);
    await compareLogs(
      await serve(cli, withoutOrders, postgresUrl),
      await serve(cli, withoutOrders, postgresUrl),
    );
  }
  if (wants('packer'))
    await comparePackers(
      await serve(cli, await planAgedShop(100_000), postgresUrl),
      await serve(cli, await planAgedShop(10_000), postgresUrl),
    );
  if (wants('first-sync')) await compareFirstSyncs(small);
  if (chosen.some((part) => !['first-sync', 'packer', 'log', 'earlier'].includes(part))) {
    const planned = await planShop(5000, 100_000);
    const large = await serve(cli, planned, postgresUrl);
    if (wants('cold-start', 'save', 'search', 'typing', 'drain'))
      await benchTablets(large, await serve(cli, await planShop(1, 0), postgresUrl));
    if (wants('verify')) await compareVerifyPages(large, small);
    printFigure('Peak server memory, PostgreSQL', large.peakMegabytes(), 'MB', { atMost: 300 });
    if (wants('embedded')) await benchEmbedded(await serve(cli, planned, ''));
    if (wants('import')) {
      const csv = await fetch(`${large.url}/api/export/orders.csv`, { headers: large.api.headers });
      const file = new Uint8Array(await csv.arrayBuffer());
      const withoutOrders = await planShop(5000, 0);
      for (const url of [postgresUrl, ''])
        await compareImport(await serve(cli, withoutOrders, url), await serve(cli, withoutOrders, url), file);
    }
    if (wants('store')) {
      for (const each of [planned, smallPlan]) giveStoreDetails(each);
      await benchStoreShop(await serve(cli, planned, postgresUrl), await serve(cli, smallPlan, postgresUrl));
    }
  }
} finally {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}
