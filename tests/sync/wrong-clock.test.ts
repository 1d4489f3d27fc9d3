import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { aBatch, anOrder, aPeptide, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';

const DAY_MS = 86_400_000;
const dayAfter = (days: number) => new Date(Date.parse(TODAY) + days * DAY_MS).toISOString().slice(0, 10);

async function shopWithBatch(expiryDate: string) {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  const peptide = aPeptide();
  const batch = aBatch(peptide, { manufactureDate: '2020-01-01', expiryDate });
  await server.run(createPeptide, peptide);
  await server.run(createBatch, batch);
  await tablet.syncFully();
  return {
    server,
    tablet,
    pass: (days: number) => (server.time.now = new Date(server.time.now.getTime() + days * DAY_MS)),
    setClockOff: (days: number) =>
      (tablet.hardware.now = () => new Date(server.time.now.getTime() + days * DAY_MS)),
    /** As Quick Entry does, under the date that the tablet believes. */
    async pack(fields = {}, force = false) {
      await tablet.view.refresh();
      const today = tablet.now().toISOString().slice(0, 10);
      await tablet.run(recordOrder, anOrder([batch], { orderDate: today, packedOn: today, ...fields }), {
        force,
      });
    },
  };
}

test.each([1, 365])(
  'a tablet that is %i days slow goes by the server, offline too, and stops an expired batch',
  async (days) => {
    const { tablet, setClockOff, pass, pack } = await shopWithBatch(TODAY);
    setClockOff(-days);
    await tablet.syncFully();
    pass(1);
    await expect(pack()).rejects.toThrow('expired on');

    setClockOff(0);
    await tablet.syncFully();
    expect((await tablet.db.readMeta()).clockOffsetMs).toBe(0);
  },
);

test('a clock that goes back while offline still stops what had expired by the last sync', async () => {
  const { tablet, setClockOff, pack } = await shopWithBatch(dayAfter(-1));
  setClockOff(-365);
  await expect(pack()).rejects.toThrow('expired on');
  expect(tablet.hasClockGoneBack()).toBe(true);
});

test.each([
  ['a day slow', -1, -1],
  ['a year slow', -365, -365],
  ['a year slow, and mends itself on reconnecting', -365, 0],
])(
  'work from a clock that went %s while offline gets its real date at sync, and an item',
  async (_, atEntry, atSync) => {
    const { server, tablet, setClockOff, pass, pack } = await shopWithBatch(dayAfter(1));
    pass(2);
    setClockOff(atEntry);
    await pack();
    setClockOff(atSync);
    await tablet.syncFully();

    expect(await server.rows('orders')).toMatchObject([{ orderDate: dayAfter(2) }]);
    expect(await server.rows('allocations')).toMatchObject([{ packedOn: dayAfter(2) }]);
    expect(await tablet.rows('attentionItems')).toMatchObject([
      { message: expect.stringContaining('expired on') },
    ]);
  },
);

test('work from a clock that is a year fast is not dated in the future, and keeps a date that was typed', async () => {
  const { server, tablet, setClockOff, pass, pack } = await shopWithBatch('2099-01-01');
  setClockOff(365);
  await pack({ orderDate: '2026-06-01' }, true);
  pass(3);
  await tablet.syncFully();
  expect(await server.rows('allocations')).toMatchObject([{ packedOn: TODAY }]);
  expect(await server.rows('orders')).toMatchObject([{ orderDate: '2026-06-01' }]);
});

test.each([0, -1, -365])(
  'work that was dated rightly keeps its date through days offline, on a clock known to be %i days off',
  async (days) => {
    const { server, tablet, setClockOff, pass, pack } = await shopWithBatch(dayAfter(1));
    setClockOff(days);
    await tablet.syncFully();
    await pack();
    pass(1);
    await pack();
    pass(5);
    await tablet.syncFully();
    expect((await server.rows('allocations')).map(({ packedOn }) => packedOn).sort()).toEqual([
      TODAY,
      dayAfter(1),
    ]);
    expect(await server.rows('attentionItems')).toEqual([]);
  },
);
