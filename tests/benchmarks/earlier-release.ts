import { drainTablet } from './drain.ts';
import { firstSync } from './first-sync.ts';
import { save, type Bench } from './quick-entry.ts';
import { printRatio, race } from './report.ts';
import type { ServedShop } from './stage.ts';

const NO_WORSE = { atMost: 1.1 };

/** This build beside an earlier one, round by round, on shops with the same rows. */
export async function compareReleases(now: ServedShop, earlier: ServedShop) {
  const [benches, shops] = [new Map<ServedShop, Bench>(), [now, earlier]];
  async function compare(work: string, rounds: number, measure: (shop: ServedShop) => Promise<number>) {
    const times = await race(rounds, { now: () => measure(now), earlier: () => measure(earlier) });
    printRatio(`${work}, beside the earlier release`, times.now, times.earlier, 'ms', NO_WORSE);
  }

  await compare('First sync', 9, async (shop) => {
    const { tablet, milliseconds } = await firstSync(shop);
    await tablet.dispose();
    return milliseconds;
  });
  for (const shop of shops) {
    const { tablet } = await firstSync(shop);
    await tablet.setOffline(true);
    benches.set(shop, { shop, tablet });
  }
  let saves = 0;
  await compare('Save', 41, (shop) =>
    save(benches.get(shop)!.tablet, shop.batches[Math.floor(saves++ / 2)]?.batchCode),
  );
  await compare('5,000 queued orders, until pulled back', 3, async (shop) => {
    const bench = benches.get(shop)!;
    const { synced } = await drainTablet(bench);
    await bench.tablet.page.goto('about:blank');
    return synced;
  });
  for (const { tablet } of benches.values()) await tablet.dispose();
}
