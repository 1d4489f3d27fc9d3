import { expect } from 'vitest';
import { changesBetween } from '#pwa/features/orders/batch-lines.ts';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import { groupItems } from '#shared-types/attention/group-items.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { editInventoryItem } from '#shared-types/inventory/commands.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { totalsAfter, totalsReplacing } from '#shared-types/packing/packing-totals.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { answer } from '#tests/support/bell.ts';
import { anOrder, aRecall, TODAY } from '#tests/support/inputs.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { changeBatch, inEitherOrder, type TwoTablets } from './two-tablets.ts';

const ONE_VIAL = [{ name: 'BPC-157 10mg' }];

inEitherOrder(
  'rules 7 and 9: a batch that was deleted, rejected and packed comes back rejected',
  async (shop) => {
    const { a, b, x } = shop;
    const third = await shop.addTablet();
    await a.run(deleteBatch, { id: x.batch.id });
    await changeBatch(b, x.batch, { status: 'rejected' });
    await third.run(recordOrder, anOrder([x.batch]));
    for (const tablet of [...shop.inTurn, third]) await tablet.syncFully();
    await shop.sync();
    expect(await shop.verdict('X')).toBe('rejected');
    expect(await shop.kinds()).toContain('unfit-batch');
  },
);

inEitherOrder("rules 8 and 9: undoing one's own rejection does not undo another's", async (shop) => {
  const { a, b, x } = shop;
  await changeBatch(a, x.batch, { status: 'rejected' });
  await changeBatch(b, x.batch, { status: 'rejected' });
  await changeBatch(b, x.batch, { status: 'approved' });
  await shop.sync();
  expect(await shop.verdict('X')).toBe('rejected');
  expect(await shop.kinds()).toEqual(['conflict']);

  await answer(a, 'Use “approved”');
  await shop.sync();
  expect(await shop.verdict('X')).toBe('verified');
});

inEitherOrder('rule 8: a form that was left open does not approve past a later rejection', async (shop) => {
  const { a, b, x } = shop;
  await changeBatch(a, x.batch, { status: 'rejected' });
  await shop.sync();
  const shown = (await a.get('batches', x.batch.id))!;
  await changeBatch(b, x.batch, { status: 'testing' });
  await changeBatch(b, x.batch, { status: 'rejected' });
  await shop.sync();
  await a.run(editBatch, editOf(shown, { status: 'approved' }));
  await shop.sync();
  expect([await shop.verdict('X'), await shop.kinds()]).toEqual(['rejected', ['conflict']]);
});

const WAYS_OUT: Record<string, (shop: TwoTablets) => Promise<unknown>> = {
  Undo: ({ packerB, orderId, x }) =>
    packerB.change(orderId, (now) => totalsAfter(now, [{ batchId: x.batch.id, lineId: 1, vials: -1 }])),
  'Take out': ({ packerB, orderId, x }) =>
    packerB.change(orderId, (now) => totalsReplacing(now, { batchId: x.batch.id, lineId: 1 })),
  'Delete Order': ({ b, orderId }) => b.run(deleteOrder, { id: orderId }),
};
for (const [name, takeOut] of Object.entries(WAYS_OUT)) {
  inEitherOrder(
    `rule 10: both scan an order's vial, and B's ${name} leaves A's`,
    async (shop) => {
      for (const packer of shop.packers) await packer.scan(shop.orderId, shop.x);
      await takeOut(shop);
      await shop.sync();
      expect([await shop.packed(), await shop.levels()]).toEqual([['1 on 1'], { X: 9, Y: 10 }]);
      expect(await shop.server.get('orders', shop.orderId)).toMatchObject({ listing: 'listed' });
    },
    ONE_VIAL,
  );
}

for (const [label, left] of [
  ['One parcel', 8],
  ['Two parcels', 6],
] as const) {
  inEitherOrder(`rule 10: both pack an order in full, and “${label}” puts stock right`, async (shop) => {
    for (const packer of [...shop.packers, ...shop.packers]) await packer.scan(shop.orderId, shop.x);
    await shop.sync();
    expect(await shop.bell()).toEqual([
      expect.stringMatching(/^packed-twice: .*2 × X.*One parcel or two\?$/),
    ]);

    // Both give the same answer, unseen.
    for (const tablet of shop.inTurn) await answer(tablet, label);
    await shop.sync();
    expect([await shop.levels(), await shop.bell()]).toEqual([{ X: left, Y: 10 }, []]);
  });
}

inEitherOrder(
  'rule 10: of two batches on one line, either can be named as the one that stayed behind',
  async (shop) => {
    await shop.packerA.scan(shop.orderId, shop.x);
    await shop.packerB.scan(shop.orderId, shop.y);
    await shop.sync();
    await answer(shop.a, 'One parcel, without 1 × X');
    await shop.sync();
    expect([await shop.levels(), await shop.bell()]).toEqual([{ X: 10, Y: 9 }, []]);
  },
  ONE_VIAL,
);

inEitherOrder(
  'rule 5: three scans that cross a count ask for one recount',
  async (shop) => {
    const item = (await shop.a.rows('inventoryItems')).find(({ batchNumber }) => batchNumber === 'X')!;
    await shop.a.run(editInventoryItem, { ...editOf(item, {}), count: countOf(item, 9) });
    for (let scan = 0; scan < 3; scan++) await shop.packerB.scan(shop.orderId, shop.x);
    await shop.sync();
    expect(await shop.kinds()).toEqual(['recount']);
  },
  [{ name: 'BPC-157 10mg', quantity: 3 }],
);

/** Opens Edit Order, and returns what saves it with these batches. */
async function openEditOrder(tablet: TestTablet, id: string) {
  const order = (await tablet.get('orders', id))!;
  const shown = (await tablet.rows('allocations')).filter(({ orderId }) => orderId === id);
  return (batch: { id: string }, quantity: number) => {
    const packings = changesBetween(shown, [{ batchId: batch.id, lineId: null, quantity }]);
    return tablet.run(editOrder, { ...editOf(order, {}), packing: { packedOn: TODAY, packings } });
  };
}

inEitherOrder('rule 10: each corrects an order to another batch, and the bell asks', async (shop) => {
  const z = await shop.stock('Z', 'BPC-157', 10);
  const order = anOrder([shop.x.batch]);
  await shop.server.run(recordOrder, order);
  await shop.sync();
  await (
    await openEditOrder(shop.a, order.id)
  )(shop.y.batch, 1);
  await (
    await openEditOrder(shop.b, order.id)
  )(z.batch, 1);
  await shop.sync();
  expect(await shop.bell()).toEqual([expect.stringMatching(/^packed-twice: .*now holds 1 × Y, 1 × Z/)]);
});

inEitherOrder(
  'rule 8: an Edit Order form that another device overtook is told so, and doubles nothing',
  async (shop) => {
    const [left, other] = shop.inTurn;
    const order = anOrder([{ ...shop.x.batch, take: 7 }]);
    await shop.server.run(recordOrder, order);
    await shop.sync();
    const save = await openEditOrder(left, order.id);
    await (
      await openEditOrder(other, order.id)
    )(shop.y.batch, 7);
    await shop.sync();

    await expect(save(shop.x.batch, 6)).rejects.toThrow(
      'was changed on another device while this form was open',
    );
    await shop.sync();
    expect([await shop.levels(), await shop.bell()]).toEqual([{ X: 10, Y: 3 }, []]);
  },
);

inEitherOrder(
  'rule 12: many offline orders of a batch that was recalled meanwhile are one entry',
  async (shop) => {
    const { a, b, server } = shop;
    const { batch } = await shop.stock('BIG', 'BPC-157', 10, { quantity: 100 });
    await shop.sync();
    for (let count = 0; count < 30; count++) await a.run(recordOrder, anOrder([batch]));
    await b.run(recallBatch, aRecall(batch));
    await shop.sync();

    const [entry, ...others] = groupItems(await server.rows('attentionItems'));
    expect([entry?.[0], others]).toMatchObject([{ kind: 'unfit-batch', groupId: batch.id }, []]);
    await b.run(settleAttentionItem, { id: entry![0].id });
    await shop.sync();
    expect(await shop.bell()).toEqual([]);
  },
);

inEitherOrder('rule 10: a lowered total that crosses a delete stays, under the bell', async (shop) => {
  const order = anOrder([{ ...shop.x.batch, take: 5 }]);
  await shop.server.run(recordOrder, order);
  await shop.sync();
  await shop.a.run(deleteOrder, { id: order.id });
  await (
    await openEditOrder(shop.b, order.id)
  )(shop.x.batch, 4);
  await shop.sync();
  expect(await shop.packed()).toEqual(['4 on null']);
  expect(await shop.kinds()).not.toEqual([]);
});

inEitherOrder(
  'rule 10: of two batches entered by hand for one order, either can be taken back',
  async (shop) => {
    await shop.a.run(recordOrder, anOrder([shop.x.batch], { orderNumber: '77' }));
    await shop.b.run(recordOrder, anOrder([shop.y.batch], { orderNumber: '77' }));
    await shop.sync();
    await answer(shop.a, 'One parcel, without 1 × Y');
    await shop.sync();
    expect([await shop.levels(), await shop.bell()]).toEqual([{ X: 9, Y: 10 }, []]);
  },
);

inEitherOrder(
  'rule 8: a removal with no stamps, as release 1.0 queued it, is offered under the bell',
  async (shop) => {
    const [tablet] = shop.inTurn;
    await shop.packerA.scan(shop.orderId, shop.x);
    await shop.sync();
    const input = {
      id: shop.orderId,
      packedOn: TODAY,
      packings: [{ batchId: shop.x.batch.id, lineId: 1, quantity: 0 }],
    };
    await tablet.db.outbox.add({
      envelope: { id: newId(), name: 'orders.pack', at: `${TODAY}T12:00:00.000Z`, input },
    });
    await shop.sync();
    await answer(tablet, 'Use 0');
    await shop.sync();
    expect([await shop.packed(), await shop.bell()]).toEqual([[], []]);
  },
);
