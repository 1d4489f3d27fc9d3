import type { Device } from '#tests/browser/support/device.ts';
import { PASSWORD } from '#tests/support/api-client.ts';
import { planShop } from './big-shop.ts';
import { coldStart } from './cold-start.ts';
import { firstSync } from './first-sync.ts';
import { printRatio, race } from './report.ts';
import type { ServedShop } from './stage.ts';
import { giveStoreDetails, openPackingList } from './store-shop.ts';

const PACKER = 'Ada Sample';
const RECENT_ORDERS = 3000;
const TARGET = { atMost: 1.3 };

/** 500 batches, and store orders of which the newest 3,000 are from the last four weeks. The rest are up to two years old. */
export async function planAgedShop(orderCount: number) {
  const planned = await planShop(500, orderCount);
  giveStoreDetails(planned);
  const { rows } = planned;
  const movements = new Map([...rows.written('movements').values()].map((each) => [each.allocationId, each]));
  for (const [index, allocation] of [...rows.written('allocations').values()].entries()) {
    const later = orderCount - 1 - index;
    const days = later < RECENT_ORDERS ? (28 * later) / RECENT_ORDERS : 32 + (700 * later) / orderCount;
    const createdAt = new Date(Date.now() - days * 86_400_000).toISOString();
    const day = createdAt.slice(0, 10);
    rows.put({
      table: 'orders',
      row: { ...rows.written('orders').get(allocation.orderId)!, orderDate: day },
    });
    rows.put({ table: 'allocations', row: { ...allocation, packedOn: day } });
    rows.put({ table: 'movements', row: { ...movements.get(allocation.id)!, createdAt } });
  }
  return planned;
}

async function heapWithListOpen(tablet: Device) {
  await openPackingList(tablet);
  const devTools = await tablet.context.newCDPSession(tablet.page);
  await devTools.send('HeapProfiler.collectGarbage');
  return (await devTools.send('Runtime.getHeapUsage')).usedSize / 2 ** 20;
}

export async function comparePackers(large: ServedShop, small: ServedShop) {
  for (const { api } of [large, small])
    await api.post('/api/staff', { name: PACKER, role: 'packer', password: PASSWORD });
  const tablets = new Map<ServedShop, Device>();
  async function compare(
    work: string,
    unit: string,
    rounds: number,
    measure: (shop: ServedShop) => Promise<number>,
  ) {
    const figures = await race(rounds, { large: () => measure(large), small: () => measure(small) });
    printRatio(
      `A packer's ${work}, 100,000 orders beside 10,000`,
      figures.large,
      figures.small,
      unit,
      TARGET,
    );
  }
  try {
    await compare('time to ready', 'ms', 7, async (shop) => {
      await tablets.get(shop)?.dispose();
      const { tablet, milliseconds } = await firstSync(shop, { name: PACKER });
      await tablet.setOffline(true);
      tablets.set(shop, tablet);
      return milliseconds;
    });
    const typing = 'input[name="orderNumber"]:focus';
    await compare('cold start', 'ms', 11, (shop) => coldStart(tablets.get(shop)!, '/order-entry', typing));
    await compare('first opening of the packing list', 'ms', 11, (shop) =>
      openPackingList(tablets.get(shop)!),
    );
    await compare('heap', 'MB', 3, (shop) => heapWithListOpen(tablets.get(shop)!));
  } finally {
    for (const tablet of tablets.values()) await tablet.dispose();
  }
}
