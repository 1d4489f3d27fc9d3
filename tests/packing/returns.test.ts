import { expect, test } from 'vitest';
import { readSlipContent } from '#pwa/domain-ui/packing-slip/slip-content.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import { createInventoryItem, deleteInventoryItem } from '#shared-types/inventory/commands.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { REPLACEMENT_LINE_ID, type ReturnOutcome } from '#shared-types/packing/allocation.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { returnOf, returnVials } from '#shared-types/packing/return-vials.ts';
import { newId } from '#shared-types/values/random.ts';
import { databaseSource } from '#sync-server/data/rows.ts';
import { checkBooks } from '#tests/simulation/checks.ts';
import { anOrder, TODAY } from '#tests/support/inputs.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { inEitherOrder, type TwoTablets } from '#tests/sync/two-tablets.ts';
import { startPackingShop } from './packing-shop.ts';

type Stocked = { batch: { id: string } };
type Shop = Awaited<ReturnType<typeof startPackingShop>>;
type Copy = Pick<TestTablet, 'run' | 'rows'>;

const THREE = [{ name: 'BPC-157 10mg', quantity: 3 }];

async function giveBack(copy: Copy, id: string, { batch }: Stocked, outcome: ReturnOutcome, vials = 1) {
  const allocations = (await copy.rows('allocations')).filter(({ orderId }) => orderId === id);
  return copy.run(returnVials, { id, outcome, returns: [returnOf(allocations, batch.id, vials)] });
}

function setTotal(
  copy: Copy,
  id: string,
  { batch }: Stocked,
  lineId: number | null,
  quantity: number,
  base = 0,
) {
  return copy.run(packOrder, {
    id,
    packedOn: TODAY,
    packings: [{ batchId: batch.id, lineId, quantity, base }],
  });
}

/** The ledger must add up, whatever else a test looks at. */
async function traceOf({ api, server }: Shop, { batch }: Stocked) {
  const { orders, ledger } = (await api.get(`/api/batches/${batch.id}/trace`)).body;
  expect(ledger.difference).toBe(0);
  await checkBooks(server);
  return {
    orders: orders.map((each) => `${each.orderNumber}: ${each.quantity} sent, ${each.returned} back`),
    ledger: `${ledger.onHand} on hand, ${ledger.packed} packed, ${ledger.writtenOff} written off`,
  };
}

async function sendThree(fields = {}) {
  const shop = await startPackingShop(THREE);
  const x = await shop.stock('X', 'BPC-157', 10, fields);
  await setTotal(shop.server, shop.orderId, x, 1, 3);
  return { ...shop, x };
}

async function packThreeAndSync(shop: TwoTablets) {
  await setTotal(shop.server, shop.orderId, shop.x, 1, 3);
  await shop.sync();
}

test.each([
  ['in inventory', {}],
  ['with no inventory item', { inventoryItemId: undefined }],
])('returns of a batch %s add up, keep the customer on its trace, and can be undone', async (_, fields) => {
  const shop = await sendThree(fields);
  const { server, orderId, x } = shop;
  await giveBack(server, orderId, x, 'restocked');
  await giveBack(server, orderId, x, 'writtenOff', 2);
  expect(await traceOf(shop, x)).toEqual({
    orders: ['1001: 3 sent, 3 back'],
    ledger: '8 on hand, 0 packed, 2 written off',
  });
  await expect(giveBack(server, orderId, x, 'restocked')).rejects.toThrow(
    'only 0 vials of batch X still with the customer',
  );
  await expect(server.run(deleteBatch, { id: x.batch.id })).rejects.toThrow('packed into orders');

  await giveBack(server, orderId, x, 'writtenOff', -2);
  await giveBack(server, orderId, x, 'restocked', -1);
  expect(await traceOf(shop, x)).toEqual({
    orders: ['1001: 3 sent, 0 back'],
    ledger: '7 on hand, 3 packed, 0 written off',
  });
  expect(await shop.bell()).toEqual([]);
});

test('the same return saved twice is refused the second time', async () => {
  const { server, orderId, x, levels } = await sendThree();
  const returns = [returnOf(await server.rows('allocations'), x.batch.id, 1)];
  await server.run(returnVials, { id: orderId, outcome: 'restocked', returns });
  await expect(server.run(returnVials, { id: orderId, outcome: 'restocked', returns })).rejects.toThrow(
    'has just changed',
  );
  expect(await levels()).toEqual({ X: 8 });
});

test.each([
  [
    'deleted with its vials here',
    (shop) => shop.server.run(deleteOrder, { id: shop.orderId, vialsReturned: true }),
    '9 on hand, 0 packed, 1 written off',
  ],
  [
    'deleted with its vials gone',
    (shop) => shop.server.run(deleteOrder, { id: shop.orderId, vialsReturned: false }),
    '8 on hand, 0 packed, 2 written off',
  ],
])('returned vials are not booked back again when the order is %s', async (_, change, ledger) => {
  const shop = await sendThree();
  await giveBack(shop.server, shop.orderId, shop.x, 'restocked');
  await giveBack(shop.server, shop.orderId, shop.x, 'writtenOff');
  await change(shop);
  expect(await traceOf(shop, shop.x)).toEqual({ orders: ['1001: 3 sent, 2 back'], ledger });
});

test('a correction gives back only vials that were kept, and cannot erase a return', async () => {
  const shop = await sendThree();
  const { server, orderId, x } = shop;
  await giveBack(server, orderId, x, 'writtenOff');
  await expect(setTotal(server, orderId, x, 1, 0, 3)).rejects.toThrow('Undo that first');
  await setTotal(server, orderId, x, 1, 2, 3);
  expect(await traceOf(shop, x)).toEqual({
    orders: ['1001: 2 sent, 1 back'],
    ledger: '8 on hand, 1 packed, 1 written off',
  });
});

test('a write-off stays in the ledger when its batch gets its first inventory item', async () => {
  const shop = await sendThree({ inventoryItemId: undefined });
  const { server, orderId, x } = shop;
  await giveBack(server, orderId, x, 'writtenOff', 2);
  await server.run(createInventoryItem, {
    id: newId(),
    peptideId: x.peptide.id,
    batchNumber: 'X',
    stockLevel: 7,
  });
  expect((await traceOf(shop, x)).ledger).toBe('7 on hand, 1 packed, 2 written off');
});

test('a return goes to the line that was refunded', async () => {
  const lines = [{ name: 'BPC-157 10mg' }, { name: 'BPC-157 10mg, 5 vials' }];
  const shop = await startPackingShop(lines);
  const x = await shop.stock('X', 'BPC-157', 10);
  await setTotal(shop.server, shop.orderId, x, 1, 1);
  await setTotal(shop.server, shop.orderId, x, 2, 5);
  await shop.changeInStore({
    refundedCents: 100,
    lines: shop.linesOf([{ ...lines[0], refunded: 1 }, lines[1]]),
  });
  await giveBack(shop.server, shop.orderId, x, 'restocked');
  expect([await shop.bell(), await shop.levels()]).toEqual([[], { X: 5 }]);
});

test("a past order's return moves only its own vial, through an undo and a merge", async () => {
  const shop = await sendThree();
  const { server, x } = shop;
  const past = anOrder([{ id: x.batch.id, take: 3 }], { orderNumber: '7', isHistoric: true });
  await server.run(recordOrder, past);
  await giveBack(server, past.id, x, 'restocked', 2);
  await giveBack(server, past.id, x, 'restocked', -1);
  await server.run(editOrder, editOf(await server.get('orders', past.id), { orderNumber: '1001' }), {
    force: true,
  });
  expect(await traceOf(shop, x)).toEqual({
    orders: ['1001: 3 sent, 1 back'],
    ledger: '8 on hand, 2 packed, 0 written off',
  });
});

test('a vial that is scanned on the bench after a return is stopped, not packed', async () => {
  const shop = await startPackingShop(THREE, 1);
  const x = await shop.stock('X', 'BPC-157', 10);
  await setTotal(shop.server, shop.orderId, x, 1, 3);
  await giveBack(shop.server, shop.orderId, x, 'restocked');
  await shop.syncAll();
  expect(await shop.packers[0].scan(shop.orderId, x)).toMatchObject({ kind: 'warned', target: 'full' });
});

test('a vial of a past order, or of a deleted item, is restocked where the batch is now', async () => {
  const shop = await sendThree();
  const { server, orderId, x } = shop;
  const past = anOrder([{ id: x.batch.id, take: 2 }], { orderNumber: '7', isHistoric: true });
  await server.run(recordOrder, past);
  const [old] = await server.rows('inventoryItems');
  await server.run(deleteInventoryItem, { id: old.id }, { force: true });
  await server.run(createInventoryItem, {
    id: newId(),
    peptideId: x.peptide.id,
    batchNumber: 'X',
    stockLevel: 5,
  });

  await giveBack(server, orderId, x, 'restocked');
  await giveBack(server, past.id, x, 'restocked');
  expect((await traceOf(shop, x)).ledger).toBe('7 on hand, 3 packed, 0 written off');
});

test('a refund is no problem once its vials are back', async () => {
  const shop = await sendThree();
  const { server, orderId, x, changeInStore, linesOf, bell } = shop;
  await changeInStore({ refundedCents: 3300, lines: linesOf([{ ...THREE[0], refunded: 1 }]) });
  expect(await bell()).toEqual([expect.stringContaining('1 too many')]);
  await giveBack(server, orderId, x, 'restocked');
  expect(await bell()).toEqual([]);

  await changeInStore({ status: 'refunded' });
  expect(await bell()).toEqual([expect.stringContaining('refunded in the store')]);
  await giveBack(server, orderId, x, 'writtenOff', 2);
  expect(await bell()).toEqual([]);
});

test('a replacement takes stock, is no surplus, and is on the trace, the slip and the lookup', async () => {
  const shop = await sendThree();
  const { server, orderId, x, visitor } = shop;
  const y = await shop.stock('Y', 'BPC-157', 10);
  await giveBack(server, orderId, x, 'writtenOff', 2);
  await setTotal(server, orderId, x, REPLACEMENT_LINE_ID, 1);
  await setTotal(server, orderId, y, REPLACEMENT_LINE_ID, 1);

  expect(await shop.bell()).toEqual([]);
  expect(await traceOf(shop, x)).toEqual({
    orders: ['1001: 4 sent, 2 back'],
    ledger: '6 on hand, 2 packed, 2 written off',
  });
  expect(await traceOf(shop, y)).toEqual({
    orders: ['1001: 1 sent, 0 back'],
    ledger: '9 on hand, 1 packed, 0 written off',
  });
  const { rows } = await readSlipContent(databaseSource(server.services.db), orderId);
  expect(rows.map(({ item, packed }) => `${item}: ${packed?.quantity} × ${packed?.batchCode}`)).toEqual([
    'BPC-157 10mg: 3 × X',
    'BPC-157 10mg (replacement): 1 × X',
    'BPC-157 10mg (replacement): 1 × Y',
  ]);
  expect(rows.map(({ packed }) => packed?.returned)).toEqual([2, 0, 0]);
  const ofParcel = await readSlipContent(
    databaseSource(server.services.db),
    orderId,
    new Map([[y.batch.id, 1]]),
  );
  expect(ofParcel.rows).toMatchObject([
    { item: 'BPC-157 10mg (replacement)', packed: { batchCode: 'Y', quantity: 1 } },
  ]);
  const found = (await visitor.get('/api/verification/order/1001')).body;
  expect(found.map(({ batch }) => batch.batchCode)).toEqual(['X', 'Y']);
  expect((await shop.api.get('/api/orders/501/line-items/batches')).body).toMatchObject([
    { lineItemId: 1, quantity: 3 },
  ]);
});

test('a replacement is stopped for another product or an unfit batch', async () => {
  const shop = await sendThree();
  const [other, rejected] = [
    await shop.stock('TB', 'TB-500', 5),
    await shop.stock('BAD', 'BPC-157', 10, { status: 'rejected' }),
  ];
  const replace = (batch: Stocked) => setTotal(shop.server, shop.orderId, batch, REPLACEMENT_LINE_ID, 1);
  await expect(replace(other)).rejects.toThrow('which is not on the order');
  await expect(replace(rejected)).rejects.toThrow('was rejected');
});

test("a replacement stays apart from an order's entry by hand, through edits and a merge", async () => {
  const shop = await startPackingShop(THREE);
  const { server } = shop;
  const x = await shop.stock('X', 'BPC-157', 10);
  const byHand = anOrder([{ id: x.batch.id, take: 2 }], { orderNumber: '1002' });
  await server.run(recordOrder, byHand);
  await giveBack(server, byHand.id, x, 'restocked');
  await setTotal(server, byHand.id, x, REPLACEMENT_LINE_ID, 1);
  await setTotal(server, byHand.id, x, null, 3, 2);
  await setTotal(server, shop.orderId, x, 1, 3);
  await server.run(editOrder, editOf(await server.get('orders', byHand.id), { orderNumber: '1001' }), {
    force: true,
  });

  expect(await shop.packed()).toEqual([`1 on ${REPLACEMENT_LINE_ID}`, '3 on 1']);
  expect(await traceOf(shop, x)).toEqual({
    orders: ['1001: 4 sent, 1 back'],
    ledger: '7 on hand, 3 packed, 0 written off',
  });
  expect(await shop.bell()).toEqual([]);
});

inEitherOrder(
  'a return on one tablet and its replacement on another are both kept, quietly',
  async (shop) => {
    const { a, b, orderId, x } = shop;
    await packThreeAndSync(shop);
    await giveBack(a, orderId, x, 'writtenOff');
    await setTotal(b, orderId, x, REPLACEMENT_LINE_ID, 1);
    await shop.sync();
    expect(await traceOf(shop, x)).toEqual({
      orders: ['1001: 4 sent, 1 back'],
      ledger: '6 on hand, 3 packed, 1 written off',
    });
    expect(await shop.bell()).toEqual([]);
  },
  THREE,
);

inEitherOrder(
  'one return on two tablets counts once, and the bell can add the second',
  async (shop) => {
    const { a, b, orderId, x } = shop;
    await packThreeAndSync(shop);
    for (const tablet of [a, b]) await giveBack(tablet, orderId, x, 'restocked');
    await shop.sync();
    expect(await shop.levels()).toEqual({ X: 8, Y: 10 });

    const [item, another] = await a.rows('attentionItems');
    expect([item.fixes[0].label, another]).toEqual(['Other vials: record them too', undefined]);
    await giveBack(b, orderId, x, 'writtenOff');
    await shop.sync();
    const [{ name, input }] = item.fixes[0].steps;
    await a.run(COMMANDS.get(name), input);
    await shop.sync();
    expect((await traceOf(shop, x)).ledger).toBe('9 on hand, 0 packed, 1 written off');
  },
  THREE,
);

inEitherOrder(
  'a vial that one tablet returns and another takes off the order comes back to stock once',
  async (shop) => {
    const { a, b, orderId, x } = shop;
    await packThreeAndSync(shop);
    await giveBack(a, orderId, x, 'restocked');
    await setTotal(b, orderId, x, 1, 2, 3);
    await shop.sync();
    expect((await traceOf(shop, x)).ledger).toBe('8 on hand, 2 packed, 0 written off');
  },
  THREE,
);

inEitherOrder(
  "undoing a return never undoes another tablet's",
  async (shop) => {
    const { a, b, orderId, x } = shop;
    await packThreeAndSync(shop);
    await giveBack(a, orderId, x, 'restocked');
    await giveBack(b, orderId, x, 'restocked');
    await giveBack(b, orderId, x, 'restocked', -1);
    await shop.sync();
    expect((await traceOf(shop, x)).orders).toEqual(['1001: 3 sent, 1 back']);
  },
  THREE,
);

inEitherOrder(
  'one replacement on two tablets takes stock once, and the bell asks how many parcels went',
  async (shop) => {
    await packThreeAndSync(shop);
    for (const tablet of [shop.a, shop.b])
      await setTotal(tablet, shop.orderId, shop.x, REPLACEMENT_LINE_ID, 1);
    await shop.sync();
    expect(await shop.levels()).toEqual({ X: 6, Y: 10 });
    expect(await shop.bell()).toEqual([expect.stringContaining('One parcel or two?')]);
  },
  THREE,
);

inEitherOrder(
  'a return that crosses a delete is in stock, or the bell asks for a count',
  async (shop) => {
    const { a, b, orderId, x, inTurn } = shop;
    await packThreeAndSync(shop);
    await giveBack(a, orderId, x, 'restocked');
    await b.run(deleteOrder, { id: orderId, vialsReturned: false });
    await shop.sync();
    expect([(await shop.levels()).X, await shop.kinds()]).toEqual(
      inTurn[0] === a ? [8, []] : [7, ['recount']],
    );
  },
  THREE,
);
