import { expect, test } from 'vitest';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { addDays } from '#shared-types/values/calendar-date.ts';
import { PASSWORD } from '#tests/support/api-client.ts';
import { anOrder, aRecall, TODAY } from '#tests/support/inputs.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { ADA, startStaffedShop, storageOf } from './staffed-shop.ts';

const numbersOn = async (tablet: TestTablet) => {
  expect(await tablet.syncFully()).toBe('online');
  return (await tablet.rows('orders')).map(({ orderNumber }) => orderNumber).sort();
};
const on = (day: string, fields: object) => ({ orderDate: day, packedOn: day, ...fields });

test('orders and movements leave by themselves after 30 days, open orders stay, and stock stays true', async () => {
  const { server, adas, x, addTablet, passDays } = await startStaffedShop();
  for (const days of [0, 30, 31])
    await server.run(
      recordOrder,
      anOrder(
        [x.batch],
        on(addDays(TODAY, -days), { orderNumber: `AGE-${days}`, customerName: `Sample ${days}` }),
      ),
    );
  expect(await numbersOn(adas)).toEqual(['1001', 'AGE-0', 'AGE-30']);
  const inADrawer = await addTablet(ADA);
  const otherTab = adas.openTab();
  expect(await otherTab.rows('allocations')).toHaveLength(2);
  passDays(1);
  expect(await numbersOn(adas)).toEqual(['1001', 'AGE-0']);
  passDays(30);
  for (const tablet of [adas, otherTab, await addTablet(ADA)]) {
    expect(await numbersOn(tablet)).toEqual(['1001']);
    expect([await tablet.rows('allocations'), await tablet.rows('movements')]).toEqual([[], []]);
    expect(await tablet.rows('inventoryItems')).toMatchObject([{ stockLevel: 7 }]);
    expect(await storageOf(tablet)).not.toMatch(/AGE-|Sample \d/);
  }
  passDays(100);
  expect(await numbersOn(inADrawer)).toEqual(['1001']);
});

test('an old order leaves when it is completed, and comes back with its vials when it reopens', async () => {
  const { adas, api, x, orderId, changeInStore, passDays } = await startStaffedShop();
  await adas.run(packOrder, {
    id: orderId,
    packedOn: TODAY,
    packings: [{ batchId: x.batch.id, lineId: 1, quantity: 1 }],
  });
  await adas.syncFully();
  passDays(45);
  await changeInStore({ status: 'completed' });
  expect([await numbersOn(adas), await adas.rows('allocations')]).toEqual([[], []]);
  await changeInStore({ status: 'dispatched' });
  expect([await numbersOn(adas), await adas.rows('allocations')]).toMatchObject([
    ['1001'],
    [{ quantity: 1 }],
  ]);

  await api.put('/api/settings', { completedStatuses: ['completed', 'dispatched'] });
  expect(await numbersOn(adas)).toEqual([]);
  await api.put('/api/settings', { completedStatuses: ['completed'] });
  expect([await numbersOn(adas), await adas.rows('allocations')]).toMatchObject([
    ['1001'],
    [{ quantity: 1 }],
  ]);
});

test.each([
  ['another batch', 'Y', { X: 9, Y: 9 }],
  ['the same batch', 'X', { X: 9, Y: 10 }],
])(
  "an old order's number, entered offline with %s, ends as one order, which the packer then sees whole",
  async (_, code, stock) => {
    const { server, adas, x, stock: addBatch, levels, bell } = await startStaffedShop();
    const y = await addBatch('Y', 'BPC-157', 10);
    const old = anOrder([x.batch], on('2026-01-20', { orderNumber: '77', customerEmail: 'old@example.com' }));
    await server.run(recordOrder, old);
    expect(await numbersOn(adas)).toEqual(['1001']);
    await adas.run(recordOrder, anOrder([(code === 'X' ? x : y).batch], { orderNumber: '#77' }));

    expect(await numbersOn(adas)).toEqual(['1001', '77']);
    expect((await server.rows('orders')).filter(({ numberKey }) => numberKey === '77')).toMatchObject([
      { id: old.id, customerEmail: 'old@example.com' },
    ]);
    expect(await adas.rows('allocations')).toEqual(await server.rows('allocations'));
    expect(await levels()).toEqual(stock);
    expect(await bell()).toEqual([expect.stringMatching(/^packed-twice: Order 77/)]);
  },
);

test("a first sync reads none of the shop's old rows, so their number does not change its pages", async () => {
  const { server, adas, x } = await startStaffedShop();
  async function firstSync() {
    await adas.signOut();
    await adas.signIn(PASSWORD, ADA);
    const pages: string[][] = [];
    adas.hardware.network = async (path, init, forward) => {
      if (!path.endsWith('/pull')) return forward(path, init);
      const reply = await forward(path, {
        ...init,
        body: JSON.stringify({ ...JSON.parse(init.body as string), pageRows: 2 }),
      });
      const { rows = {}, dropped = {} } = await reply.clone().json();
      pages.push([...Object.values(rows), ...Object.values(dropped)].flat().map((row) => typeof row));
      return reply;
    };
    await adas.syncFully();
    return pages.filter(({ length }) => length > 0);
  }
  const before = await firstSync();
  for (let count = 0; count < 20; count++)
    await server.run(recordOrder, anOrder([x.batch], on('2025-01-01', { isHistoric: true })));
  expect(await firstSync()).toEqual(before);
});

test('a recall reaches a packer ahead of a long pull, and repeating it puts nothing under the bell', async () => {
  const { server, adas, x, bell } = await startStaffedShop();
  for (let count = 0; count < 3; count++) await server.run(recordOrder, anOrder([x.batch]));
  await server.run(recallBatch, aRecall(x.batch));
  let pulls = 0;
  adas.hardware.network = (path, init, forward) => {
    if (!path.endsWith('/pull')) return forward(path, init);
    if (++pulls === 2) return Promise.reject(new TypeError('Failed to fetch'));
    return forward(path, {
      ...init,
      body: JSON.stringify({ ...JSON.parse(init.body as string), pageRows: 2 }),
    });
  };
  await adas.syncFully();
  expect([(await adas.rows('recalls')).length, (await adas.rows('orders')).length]).toEqual([1, 1]);
  expect([(await numbersOn(adas)).length, await adas.db.outbox.count(), await bell()]).toEqual([4, 0, []]);
});
