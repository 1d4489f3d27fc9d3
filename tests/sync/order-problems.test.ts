import { expect } from 'vitest';
import { readSlipContent } from '#pwa/domain-ui/packing-slip/slip-content.ts';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { Warned } from '#shared-types/commands/refusal.ts';
import { addStock } from '#shared-types/inventory/commands.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import type { OrderFields } from '#shared-types/orders/order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { totalsAfter } from '#shared-types/packing/packing-totals.ts';
import { receiveStoreOrder } from '#shared-types/store/receive-store-order.ts';
import type { StoreDetails } from '#shared-types/store/store-order.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { answer } from '#tests/support/bell.ts';
import { anOrder, TODAY } from '#tests/support/inputs.ts';
import { inEitherOrder, type TwoTablets } from './two-tablets.ts';

const BPC = { name: 'BPC-157 10mg', quantity: 2 };
const FORCE = { force: true };
const entry = ({ id }: { id: string }, take: number, orderNumber = '1001') =>
  anOrder([{ id, take }], { orderNumber });

async function slipOf({ a, orderId }: TwoTablets) {
  const { rows, problems } = await a.view.read((source) => readSlipContent(source, orderId));
  return {
    rows: rows.map(({ item, ordered, packed }) => [item, ordered, packed?.quantity]),
    problems: problems.map(({ kind }) => kind),
  };
}

inEitherOrder('rule 11: a scan and a Quick Entry of another batch make too many', async (shop) => {
  for (let scan = 0; scan < 2; scan++) await shop.packerA.scan(shop.orderId, shop.x);
  await shop.b.run(recordOrder, entry(shop.y.batch, 2));
  await shop.sync();
  expect(await shop.bell()).toEqual([expect.stringContaining('4 vials of “BPC-157 10mg”, 2 too many')]);
});

inEitherOrder('rule 11: free water from two batches is one too many', async (shop) => {
  const waters = [
    await shop.stock('W1', 'Bacteriostatic Water', 30),
    await shop.stock('W2', 'Bacteriostatic Water', 30),
  ];
  await shop.sync();
  for (const [index, packer] of shop.packers.entries()) await packer.scan(shop.orderId, waters[index]!);
  await shop.sync();
  expect(await shop.bell()).toEqual([expect.stringContaining('“Bacteriostatic Water (Free)”, 1 too many')]);
});

const STORE_CHANGES: [string, (shop: TwoTablets, now: StoreDetails) => Partial<StoreDetails>][] = [
  ['“BPC-157 10mg” went from 2 vials to 1', ({ linesOf }) => ({ lines: linesOf([{ ...BPC, quantity: 1 }]) })],
  ['1 × “Semax 10mg” was added', ({ linesOf }) => ({ lines: linesOf([BPC, { name: 'Semax 10mg' }]) })],
  ['$20.00 was refunded', () => ({ refundedCents: 2000 })],
  [
    'from “Ada Sample, 1 Old Road” to “Ada Sample, 2 New Road”',
    (_, { billing }) => ({ billing: { ...billing, address1: '2 New Road' } }),
  ],
  ['its payment failed', () => ({ status: 'failed' })],
];
for (const [words, change] of STORE_CHANGES) {
  inEitherOrder(`rule 11: a change in the store that crosses the packing is told: ${words}`, async (shop) => {
    const before = (await shop.server.get('orders', shop.orderId))!.store!;
    for (let scan = 0; scan < 2; scan++) await shop.packerA.scan(shop.orderId, shop.x);
    if (shop.inTurn[0] === shop.a) await shop.a.syncFully();
    await shop.changeInStore(change(shop, before));
    await shop.sync();
    expect(await shop.bell()).toEqual([expect.stringContaining(words)]);
    expect((await slipOf(shop)).problems).toContain('changed');

    await shop.changeInStore(before);
    expect(await shop.bell()).toEqual([]);
  });
}

for (const [fault, dose, vials] of [
  ['which is not on the order', 5, 2],
  ['18 too many', 10, 20],
] as const) {
  inEitherOrder(
    `rule 11: Quick Entry and Edit Order stop at “${fault}”, and it rings if the order comes later`,
    async (shop) => {
      const [tablet] = shop.inTurn;
      const { batch } = await shop.stock('Z', 'BPC-157', dose, { quantity: 100 });
      await shop.sync();
      const packing = { packedOn: TODAY, packings: [{ batchId: batch.id, lineId: null, quantity: vials }] };
      await expect(tablet.run(recordOrder, entry(batch, vials))).rejects.toThrow(fault);
      await expect(
        tablet.run(editOrder, { id: shop.orderId, changes: {}, base: {}, packing }),
      ).rejects.toBeInstanceOf(Warned);

      await tablet.run(recordOrder, entry(batch, vials, '1002'));
      if (tablet === shop.a) await tablet.syncFully();
      const details = { ...(await shop.server.get('orders', shop.orderId))!.store!, id: 502 };
      const later = { id: newId(), slipToken: newToken(), orderNumber: '1002', orderDate: TODAY, details };
      await shop.server.run(receiveStoreOrder, later, { phase: 'sync' });
      await shop.sync();
      expect(await shop.bell()).toEqual([expect.stringMatching(`^wrong-product: Order 1002: .*${fault}`)]);
    },
  );
}

inEitherOrder(
  'rule 11: an entry of 3 vials fills lines of 1 and 2, and the slip lists each once',
  async (shop) => {
    await shop.inTurn[0].run(recordOrder, entry(shop.x.batch, 3));
    await shop.sync();
    expect((await shop.packerB.progress(shop.orderId)).lines).toMatchObject([{ packed: 1 }, { packed: 2 }]);
    expect(await shop.bell()).toEqual([]);
    expect(await slipOf(shop)).toEqual({
      rows: [
        [BPC.name, 1, 1],
        [BPC.name, 2, 2],
      ],
      problems: [],
    });
  },
  [{ ...BPC, quantity: 1 }, BPC],
);

inEitherOrder('rule 11: the slip and the lookup call a forced wrong vial what it is', async (shop) => {
  const weak = await shop.stock('WEAK', 'BPC-157', 5);
  await shop.sync();
  await shop.packerB.scan(shop.orderId, weak, FORCE);
  await shop.sync();
  expect(await slipOf(shop)).toEqual({
    rows: [
      [BPC.name, 2, undefined],
      ['BPC-157 5mg', undefined, 1],
    ],
    problems: ['wrong-product'],
  });
  const { slipToken } = (await shop.server.get('orders', shop.orderId))!;
  expect((await shop.visitor.get(`/o/${slipToken}`)).text).not.toContain(BPC.name);
});

inEitherOrder(
  'rule 12: “handled” holds until the facts change, and a mended problem clears itself',
  async (shop) => {
    const add = (vials: number) =>
      shop.packerA.change(
        shop.orderId,
        (now) => totalsAfter(now, [{ batchId: shop.x.batch.id, lineId: 1, vials }]),
        true,
      );
    await add(3);
    await shop.sync();
    const [item] = await shop.b.rows('attentionItems');
    await shop.b.run(settleAttentionItem, { id: item!.id });
    await shop.a.run(editOrder, { id: shop.orderId, changes: { notes: 'A gift' }, base: { notes: '' } });
    await shop.sync();
    expect([await shop.bell(), (await slipOf(shop)).problems]).toEqual([[], []]);

    await add(1);
    await shop.b.run(settleAttentionItem, { id: item!.id });
    await shop.sync();
    expect(await shop.bell()).toEqual([expect.stringContaining('2 too many')]);
    await add(-2);
    await shop.sync();
    expect(await shop.bell()).toEqual([]);
  },
);

async function enterTwoNames({ a, b, x, y, sync }: TwoTablets) {
  const [first, second] = [
    { ...entry(x.batch, 1, '77'), customerName: 'Ada Sample' },
    { ...entry(y.batch, 1, '77'), customerName: 'Bo Example' },
  ];
  await a.run(recordOrder, first);
  await b.run(recordOrder, second);
  await sync();
  return second;
}

inEitherOrder('rule 12: one number with two names keeps both, until one is renumbered', async (shop) => {
  const second = await enterTwoNames(shop);
  expect([await shop.kinds(), await shop.levels()]).toEqual([['duplicate-order'], { X: 9, Y: 9 }]);

  await shop.b.run(
    editOrder,
    editOf<OrderFields>((await shop.b.get('orders', second.id))!, { orderNumber: '78' }),
  );
  await shop.sync();
  expect(await shop.bell()).toEqual([]);
  for (const [number, batchCode] of [
    [77, 'X'],
    [78, 'Y'],
  ])
    expect((await shop.visitor.get(`/api/verification/order/${number}`)).body).toMatchObject([
      { batch: { batchCode } },
    ]);
});

inEitherOrder('rule 12: or until someone says that they are one order', async (shop) => {
  await enterTwoNames(shop);
  await answer(shop.a, 'They are one order');
  await shop.sync();
  expect(await shop.bell()).toEqual([]);
  expect((await shop.visitor.get('/api/verification/order/77')).body).toHaveLength(2);
});

inEitherOrder('rule 12: the item about oversold stock clears when stock is returned', async (shop) => {
  await shop.a.run(recordOrder, entry(shop.x.batch, 6, '1'));
  await shop.b.run(recordOrder, entry(shop.x.batch, 6, '2'));
  await shop.sync();
  const [item] = await shop.a.rows('attentionItems');
  expect(item?.kind).toBe('oversold');
  await shop.a.run(addStock, { id: item!.subjectId!, quantity: 2, reason: 'return' });
  await shop.sync();
  expect(await shop.bell()).toEqual([]);
});

inEitherOrder('rule 7: a batch whose vials stayed with a customer cannot be deleted', async (shop) => {
  const order = entry(shop.x.batch, 4, '1');
  await shop.a.run(recordOrder, order);
  await shop.a.run(deleteOrder, { id: order.id, vialsReturned: false });
  await expect(shop.a.run(deleteBatch, { id: shop.x.batch.id })).rejects.toThrow('cannot be deleted');
  await shop.b.run(deleteBatch, { id: shop.x.batch.id });
  await shop.sync();
  expect(await shop.verdict('X')).toBe('verified');
});

inEitherOrder("rule 11: an order's problem does not stop an edit to its product", async (shop) => {
  await shop.inTurn[0].run(recordOrder, entry(shop.x.batch, 3), FORCE);
  await shop.sync();
  expect((await shop.api.put(`/api/peptides/${shop.x.peptide.id}`, { dose: 5 })).status).toBe(200);
  expect(await shop.bell()).toEqual([expect.stringContaining('batch X is BPC-157 5mg')]);
});
