import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { Warned } from '#shared-types/commands/refusal.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import type { OrderFields } from '#shared-types/orders/order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { answer } from '#tests/support/bell.ts';
import { aBatch, anOrder, aPeptide, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import { startShopBesideStore } from '#tests/support/store-shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';

const FORCE = { force: true };

/** Two synced tablets, and two batches with ten vials each in stock. */
async function openShop() {
  const { server, api, tablets, syncAll } = await startShop({ tablets: 2 });
  const peptide = aPeptide();
  await server.run(createPeptide, peptide);
  const stocked = (batchCode: string) =>
    aBatch(peptide, { batchCode, quantity: 10, inventoryItemId: newId() });
  const [x, y] = [stocked('X'), stocked('Y')];
  for (const batch of [x, y]) await server.run(createBatch, batch);
  await syncAll();

  /** Syncs, and checks that every copy tells the same story. */
  async function expectEverywhere(story: { orders: string[]; stock: number[]; bell: string[] }) {
    await syncAll();
    for (const copy of [server, ...tablets]) {
      const codes = new Map((await copy.rows('batches')).map(({ id, batchCode }) => [id, batchCode]));
      const allocations = await copy.rows('allocations');
      const orders = (await copy.rows('orders')).map(({ id, numberKey }) => {
        const packed = allocations
          .filter(({ orderId }) => orderId === id)
          .map(({ batchId, quantity }) => `${quantity}${String(codes.get(batchId))}`);
        return [numberKey, ...packed.sort()].join(' ');
      });
      const items = (await copy.rows('inventoryItems')).sort((p, q) => p.batchKey.localeCompare(q.batchKey));
      expect({
        orders: orders.sort(),
        stock: items.map(({ stockLevel }) => stockLevel),
        bell: (await copy.rows('attentionItems')).map(({ kind }) => kind).sort(),
      }).toEqual(story);
    }
  }
  const [a, b] = tablets;
  return { server, api, a, b, x, y, peptide, syncAll, expectEverywhere };
}

const take = (quantity: number, batch: { id: string }) => ({ id: batch.id, take: quantity });

async function record(tablet: TestTablet, batches: Parameters<typeof anOrder>[0], fields = {}, options = {}) {
  const order = anOrder(batches, { orderNumber: '1001', ...fields });
  await tablet.run(recordOrder, order, options);
  return order;
}

async function edit(tablet: TestTablet, { id }: { id: string }, changes: Partial<OrderFields>, options = {}) {
  return tablet.run(editOrder, editOf<OrderFields>((await tablet.get('orders', id))!, changes), options);
}

function packing({ id }: { id: string }, quantity: number, batch: { id: string }) {
  return { id, packedOn: TODAY, packings: [{ batchId: batch.id, lineId: null, quantity }] };
}

test('one number entered on two offline tablets is one order, with the batches and details of both', async () => {
  const { server, a, b, x, y, expectEverywhere } = await openShop();
  await record(a, [take(2, x)], { orderNumber: 'wc-7', customerName: 'Sample Customer', notes: 'Box 12' });
  await record(b, [y], { orderNumber: ' #WC-7 ', customerEmail: 'sample@example.com', notes: 'Box 1' });

  await expectEverywhere({ orders: ['WC-7 1Y 2X'], stock: [8, 9], bell: ['packed-twice'] });
  expect(await server.rows('orders')).toMatchObject([
    { customerName: 'Sample Customer', customerEmail: 'sample@example.com', notes: 'Box 12\nBox 1' },
  ]);
});

test('the same packing recorded on two tablets takes stock once', async () => {
  const { a, b, x, y, expectEverywhere } = await openShop();
  await record(a, [take(3, x), take(2, y)]);
  await record(b, [take(3, x), y]);
  await expectEverywhere({ orders: ['1001 2Y 3X'], stock: [7, 8], bell: ['packed-twice'] });
});

test('rule 10: of two different totals the larger stays, and the bell offers the other', async () => {
  const { a, b, x, expectEverywhere } = await openShop();
  await record(a, [take(5, x)]);
  await record(b, [take(3, x)]);
  await expectEverywhere({ orders: ['1001 5X'], stock: [5, 10], bell: ['packed-twice'] });

  await answer(b, 'Use 3');
  await expectEverywhere({ orders: ['1001 3X'], stock: [7, 10], bell: [] });
});

test('one number with two emails stays two orders, and later entries find the right one', async () => {
  const { a, b, x, y, expectEverywhere } = await openShop();
  await record(a, [take(1, x)], { customerEmail: 'one@example.com' });
  const second = await record(b, [take(2, x)], { customerEmail: 'two@example.com' });
  await expectEverywhere({ orders: ['1001 1X', '1001 2X'], stock: [7, 10], bell: ['duplicate-order'] });

  // With no email it could be either, so it is neither.
  await expect(record(a, [take(3, x)])).rejects.toThrow('already exists for another customer');
  await record(a, [take(3, x)], {}, FORCE);
  await record(a, [take(1, y)]);
  await record(a, [take(4, y)], { customerEmail: 'ONE@example.com' });
  await edit(b, second, { customerEmail: 'second@example.com' });
  await expectEverywhere({
    orders: ['1001 1X 4Y', '1001 1Y 3X', '1001 2X'],
    stock: [4, 5],
    bell: ['duplicate-order'],
  });
});

test("clearing an email asks before it joins two customers' orders", async () => {
  const { a, x, y } = await openShop();
  await record(a, [x], { customerEmail: 'one@example.com' });
  const second = await record(a, [y], { customerEmail: 'two@example.com' }, FORCE);
  await expect(edit(a, second, { customerEmail: '' })).rejects.toThrow('joins the two into one order');
  expect(await a.rows('orders')).toHaveLength(2);
});

test('work addressed to an order reaches it after it was renumbered and merged elsewhere', async () => {
  const { server, a, b, x, y, syncAll, expectEverywhere } = await openShop();
  const kept = await record(a, [take(1, x)]);
  const mistyped = await record(a, [take(1, x)], { orderNumber: '1010' });
  await syncAll();

  await expect(edit(a, mistyped, { orderNumber: '1001' })).rejects.toBeInstanceOf(Warned);
  await edit(a, mistyped, { orderNumber: '1001' }, FORCE);
  await edit(a, kept, { orderNumber: '2002' });
  await b.run(packOrder, packing(mistyped, 4, y));
  await edit(b, mistyped, { notes: 'Signature needed' });

  await expectEverywhere({ orders: ['2002 1X 4Y'], stock: [9, 6], bell: ['packed-twice'] });
  expect(await server.get('orders', kept.id)).toMatchObject({ notes: 'Signature needed' });
  expect(await server.get('orders', mistyped.id)).toMatchObject({
    mergedInto: kept.id,
    slipToken: mistyped.slipToken,
  });
});

test('a merge of two different totals keeps the larger, and says so', async () => {
  const { a, x, expectEverywhere } = await openShop();
  await record(a, [take(2, x)]);
  await edit(a, await record(a, [take(5, x)], { orderNumber: '1010' }), { orderNumber: '1001' }, FORCE);
  await expectEverywhere({ orders: ['1001 5X'], stock: [5, 10], bell: ['packed-twice'] });
});

test('a merge with a past order from a file leaves the packed vials out of stock', async () => {
  const { a, x, expectEverywhere } = await openShop();
  await record(a, [take(2, x)], { isHistoric: true });
  await edit(a, await record(a, [take(2, x)], { orderNumber: '1010' }), { orderNumber: '1001' }, FORCE);
  await expectEverywhere({ orders: ['1001 2X'], stock: [8, 10], bell: [] });
});

test('deleting on two tablets returns the vials once, and not at all if they did not come back', async () => {
  const { a, b, x, y, syncAll, expectEverywhere } = await openShop();
  const returned = await record(a, [take(2, x)]);
  const lost = await record(a, [take(3, y)], { orderNumber: '1002' });
  await syncAll();
  for (const tablet of [a, b]) {
    await tablet.run(deleteOrder, { id: returned.id });
    await tablet.run(deleteOrder, { id: lost.id, vialsReturned: false });
  }
  await expectEverywhere({ orders: [], stock: [10, 7], bell: [] });
});

test('a delete that arrives after a packing it never saw keeps the order, until someone confirms', async () => {
  const { a, b, x, y, syncAll, expectEverywhere } = await openShop();
  const order = await record(a, [take(2, x)]);
  await syncAll();
  await a.run(packOrder, packing(order, 3, y));
  await b.run(deleteOrder, { id: order.id });
  await expectEverywhere({ orders: ['1001 2X 3Y'], stock: [8, 7], bell: ['conflict'] });

  await answer(b, 'Delete it: the vials are here');
  await expectEverywhere({ orders: [], stock: [10, 10], bell: ['conflict'] });
});

test('a packing that arrives after the delete brings the order back', async () => {
  const { a, b, x, y, syncAll, expectEverywhere } = await openShop();
  const order = await record(a, [take(2, x)]);
  await syncAll();
  await a.run(deleteOrder, { id: order.id });
  await b.run(packOrder, packing(order, 3, y));
  await expectEverywhere({ orders: ['1001 3Y'], stock: [10, 7], bell: ['restored'] });
});

test('an edit that arrives after the delete waits under the bell, with Restore', async () => {
  const { server, a, b, syncAll, expectEverywhere } = await openShop();
  const order = await record(a, []);
  await syncAll();
  await a.run(deleteOrder, { id: order.id });
  await edit(b, order, { notes: 'Signature needed' });
  await expectEverywhere({ orders: [], stock: [10, 10], bell: ['deleted'] });

  await answer(a, 'Restore');
  await syncAll();
  expect(await server.rows('orders')).toMatchObject([{ id: order.id, notes: 'Signature needed' }]);
});

test('a warning at entry saves no part of the order, unless the person insists', async () => {
  const { api, a, x, y, expectEverywhere } = await openShop();
  const tooMany = { orderNumber: '1002', batchCode: 'X', quantity: 12 };
  await expect(record(a, [take(1, x), take(11, y)])).rejects.toThrow('with only 10 in stock');
  expect(await api.post('/api/coa-tracking', tooMany)).toMatchObject({
    status: 409,
    body: { code: 'warning' },
  });
  await expectEverywhere({ orders: [], stock: [10, 10], bell: [] });

  await record(a, [take(11, y)], {}, FORCE);
  expect((await api.post('/api/coa-tracking', { ...tooMany, force: true })).status).toBe(201);
  await expectEverywhere({
    orders: ['1001 11Y', '1002 12X'],
    stock: [-2, -1],
    bell: ['oversold', 'oversold'],
  });
});

test('a warning found only at sync keeps the work', async () => {
  const { api, a, b, x, y, expectEverywhere } = await openShop();
  await api.put(`/api/batches/${y.id}`, { status: 'rejected' });
  await record(a, [take(6, x)]);
  await record(b, [take(6, x), y], { orderNumber: '1002' });
  await expectEverywhere({
    orders: ['1001 6X', '1002 1Y 6X'],
    stock: [-2, 9],
    bell: ['oversold', 'unfit-batch'],
  });
});

test('packing a batch that was deleted meanwhile brings the batch back', async () => {
  const { server, a, b, peptide, syncAll, expectEverywhere } = await openShop();
  const batch = aBatch(peptide, { batchCode: 'Z' });
  await server.run(createBatch, batch);
  await syncAll();
  await a.run(deleteBatch, { id: batch.id });
  await record(b, [take(2, batch)]);
  await expectEverywhere({ orders: ['1001 2Z'], stock: [10, 10], bell: ['restored'] });
});

test('a manual order that joins a store order whose lines share its batch adds no vials', async () => {
  const orders = [aRawOrder({ id: 7, line_items: [{ quantity: 2 }, { quantity: 3 }] })];
  const { api, server, connect, bell } = await startShopBesideStore({ orders });
  const { batchCode } = await server.given.batch({ addToInventory: true });
  await connect();
  for (const lineItemId of [701, 702])
    await api.post('/api/orders/line-items/assign-batch', { wooCommerceOrderId: 7, lineItemId, batchCode });
  const mistyped = await server.given.order({ orderNumber: '77', batchCode, quantity: 5 });

  expect((await api.put(`/api/coa-tracking/${mistyped.id}`, { orderNumber: '7' })).status).toBe(200);
  expect((await server.rows('allocations')).map(({ quantity }) => quantity).sort((p, q) => p - q)).toEqual([
    2, 3,
  ]);
  expect(await server.rows('inventoryItems')).toMatchObject([{ stockLevel: 95 }]);
  expect(await bell()).toEqual([]);
});
