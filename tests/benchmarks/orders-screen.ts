import { recordOrder } from '#shared-types/orders/record-order.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { envelopeOf, nthOrder } from './big-shop.ts';
import { LONG_WAIT } from './first-sync.ts';
import type { Bench } from './quick-entry.ts';
import { median, printFigure, printRatio } from './report.ts';

const TWO_FRAMES_MS = 2000 / 60;
/** Each order changes five rows: itself, its allocation, its movement, its batch and its stock item. */
const ORDERS_IN_A_PULL = 200;
const SEARCHES = ['customer31877@', 'lot0004321', '187654'];
const SEARCH_ROUNDS = 5;

async function openOrders({ tablet }: Bench) {
  await tablet.setOffline(false);
  if (tablet.page.url() === 'about:blank') await tablet.page.goto('/order-entry');
  await tablet.page.getByRole('link', { name: 'Orders', exact: true }).click();
  await tablet.page.getByRole('searchbox').fill('');
  await tablet.page.getByRole('row').nth(5).waitFor(LONG_WAIT);
  await tablet.syncState.filter({ hasText: 'Synced' }).waitFor(LONG_WAIT);
}

export async function compareSearch(bench: Bench) {
  await openOrders(bench);
  const { page } = bench.tablet;
  const search = page.getByRole('searchbox');
  const samples: number[] = [];
  for (const text of Array.from({ length: SEARCH_ROUNDS }, () => SEARCHES).flat()) {
    await search.fill('');
    for (const [index, character] of Array.from(text).entries()) {
      // From the key going down to the end of the frame that shows the rows, which are drawn with their count.
      await page.evaluate(
        (typed) => {
          const shown = (async () => {
            const { timeStamp } = await new Promise<Event>((resolve) =>
              addEventListener('keydown', resolve, { once: true }),
            );
            const result = document.querySelector('[aria-label="Search result"]');
            do await new Promise(requestAnimationFrame);
            while (!result?.textContent.endsWith(`found for ${typed}`));
            await new Promise((resolve) => setTimeout(resolve));
            return performance.now() - timeStamp;
          })();
          Object.assign(window, { shown });
        },
        text.slice(0, index + 1),
      );
      await page.keyboard.press(character);
      samples.push(await page.evaluate<number>('shown'));
    }
    const rowCount = await page.getByRole('row').count();
    if (rowCount < 2 || rowCount > 30) throw new Error(`A search for ${text} showed ${rowCount} rows`);
  }

  // In a tab of its own, so that its strings do not count towards the app's heap.
  const blank = await bench.tablet.context.newPage();
  const scans = await blank.evaluate((searches) => {
    const lines = Array.from({ length: 100_000 }, (_, index) =>
      [
        100_000 + index,
        `Sample Customer ${index % 40_000}`,
        `customer${index % 40_000}@example.com`,
        `LOT${String(index % 5000).padStart(7, '0')}`,
        'BPC-157 10mg',
      ]
        .join('\n')
        .toLowerCase(),
    );
    return searches
      .flatMap((text) => Array.from(text, (_, index) => text.slice(0, index + 1)))
      .map((typed) => {
        const start = performance.now();
        Object.assign(window, { found: lines.filter((line) => line.includes(typed)).length });
        return performance.now() - start;
      });
  }, SEARCHES);
  await blank.close();
  printRatio(
    'Keystroke to results in Orders, beside 3 bare scans and 2 frames',
    median(samples),
    3 * median(scans) + TWO_FRAMES_MS,
    'ms',
    { atMost: 0.8 },
  );
}

/** The longest task while someone types and a pull of 1,000 changed rows lands. The browser reports none under 50 ms. */
async function longestTask({ shop, tablet }: Bench, field: string) {
  const { page } = tablet;
  await page.locator(field).fill('');
  await page.evaluate(() => {
    const tasks: number[] = [];
    new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
    Object.assign(window, { tasks });
  });
  const commands = Array.from({ length: ORDERS_IN_A_PULL }, () =>
    envelopeOf(recordOrder, nthOrder(shop.nextOrder(), shop.batches)),
  );
  let pullsSinceChange = -1;
  const notePull = (request: { url(): string; postData(): string | null }) => {
    if (request.url().endsWith('/pull') && pullsSinceChange >= 0) pullsSinceChange++;
  };
  page.on('request', notePull);
  await shop.api.post('/api/sync/push', { schema: SCHEMA_VERSION, cursor: null, commands });
  // The first pull brings the changes. By the second, they have been stored and shown.
  for (pullsSinceChange = 0; pullsSinceChange < 2;) {
    for (const key of ['1', '2', 'Backspace', 'Backspace']) await page.keyboard.press(key, { delay: 120 });
  }
  page.off('request', notePull);
  return Math.max(50, ...(await page.evaluate<number[]>('tasks')));
}

export async function measureTypingDuringPull(bench: Bench) {
  const threeTimes = async (field: string) =>
    median([
      await longestTask(bench, field),
      await longestTask(bench, field),
      await longestTask(bench, field),
    ]);
  await openOrders(bench);
  printFigure(
    'Longest task while typing in Orders as 1,000 changes land',
    await threeTimes('input[type="search"]'),
    'ms',
    { atMost: 100 },
  );
  await bench.tablet.page.getByRole('link', { name: 'Quick Entry' }).click();
  await bench.tablet.page
    .locator('[aria-label="Available Batches"] dd', { hasText: '5,000' })
    .first()
    .waitFor();
  printFigure('The same in Quick Entry', await threeTimes('input[name="orderNumber"]'), 'ms', {
    atMost: 100,
  });
}
