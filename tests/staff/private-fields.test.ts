import { expect, test } from 'vitest';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { orderProblems } from '#shared-types/packing/order-problems.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { readParcel } from '#shared-types/packing/parcel.ts';
import { openProblems, parcelItemId } from '#shared-types/packing/review-orders.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import { PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { readApiDocument } from '#tests/support/api-document.ts';
import { anOrder, aRecall, TODAY } from '#tests/support/inputs.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { ADA, startStaffedShop, storageOf } from './staffed-shop.ts';

/** Any text that is private, and any amount, as cents or as a decimal. */
const MARKER = /MARKER|(?<![\w+/-])(7{7}|77,?777\.77)/;
const AMOUNT = 7_777_777;

/** Every private field holds a marker, and so does each kind of item that quotes one. */
async function startMarkedShop() {
  const shop = await startStaffedShop();
  const { server, orderId, bens, changeInStore } = shop;
  const fields = { sellerName: 'MARKER seller', supplierLot: 'MARKER lot', priceCents: AMOUNT };
  const { batch } = await shop.stock('M', 'BPC-157', 10, fields);
  const { billing } = (await server.get('orders', orderId))!.store!;
  await changeInStore({
    totalCents: AMOUNT,
    paymentMethod: 'MARKER card',
    billing: { ...billing, email: 'MARKER@example.com' },
    shippingLines: [{ method: 'Ground', totalCents: AMOUNT }],
  });
  const entered = anOrder([batch], { orderNumber: '2002', customerEmail: 'MARKER2@example.com' });
  await server.run(recordOrder, entered);
  await server.run(packOrder, {
    id: orderId,
    packedOn: TODAY,
    packings: [{ batchId: batch.id, lineId: 1, quantity: 1 }],
  });
  await changeInStore({ refundedCents: AMOUNT });
  await bens.syncFully();
  const order = (await server.get('orders', entered.id))!;
  await bens.run(editBatch, editOf(batch, { sellerName: 'MARKER one', priceCents: AMOUNT * 10 + 7 }), {
    force: true,
  });
  await bens.run(editOrder, editOf(order, { customerEmail: 'MARKER3@example.com' }));
  await server.run(editBatch, editOf(batch, { sellerName: 'MARKER two' }));
  await server.run(editOrder, editOf(order, { customerEmail: 'MARKER4@example.com' }));
  await server.run(recallBatch, aRecall(shop.x.batch, { reason: 'MARKER reason' }));
  await bens.syncFully();
  const quoting = (await server.rows('attentionItems')).filter(({ message }) => MARKER.test(message));
  expect(quoting.map(({ kind }) => kind).sort()).toEqual(['conflict', 'conflict', 'order-changed']);
  return { ...shop, batch };
}

/** Keeps every reply. Small pages bring out what only a long pull sends. */
function overhear(tablet: TestTablet) {
  const replies: string[] = [];
  tablet.hardware.network = async (path, init, forward) => {
    const body = path.endsWith('/pull')
      ? JSON.stringify({ ...JSON.parse(init.body as string), pageRows: 3 })
      : init.body;
    const reply = await forward(path, { ...init, body });
    replies.push(await reply.clone().text());
    return reply;
  };
  return replies;
}

test("no marker is in any reply to a packer's tablet, nor in its storage", async () => {
  const { adas, bens, addTablet } = await startMarkedShop();
  expect(await storageOf(bens)).toMatch(MARKER);
  const fresh = await addTablet(ADA);
  await fresh.signOut();
  // One was there all along, one starts now, and one was an owner's.
  for (const tablet of [adas, fresh, bens]) {
    const replies = overhear(tablet);
    await tablet.signIn(PASSWORD, ADA);
    expect(await tablet.syncFully()).toBe('online');
    expect((await tablet.rows('orders')).map(({ orderNumber }) => orderNumber).sort()).toEqual([
      '1001',
      '2002',
    ]);
    expect((await tablet.rows('attentionItems')).map(({ message }) => message)).toEqual([
      'Order 1001: it changed in the store after it was packed: money was refunded.',
    ]);
    expect(await tablet.rows('recalls')).toHaveLength(1);
    expect(replies.join()).not.toMatch(MARKER);
    expect(await storageOf(tablet)).not.toMatch(MARKER);
  }
});

test('no marker is in any REST reply to a packer, and each reply is as documented', async () => {
  const { server, api, batch } = await startMarkedShop();
  const packer = await signedInClient(server.url, PASSWORD, ADA);
  const { id: itemId } = (await server.rows('inventoryItems')).find(
    ({ batchNumber }) => batchNumber === 'M',
  )!;
  const change = { at: itemId, body: { quantity: 1, reason: 'adjustment' } };
  const calls: Record<string, object> = {
    'GET /api/batches': {},
    'GET /api/inventory': {},
    'PUT /api/inventory/{id}': { at: itemId, body: { stockLevel: 7 } },
    'POST /api/inventory/{id}/add-stock': change,
    'POST /api/inventory/{id}/remove-stock': change,
    'POST /api/coa-tracking': { body: { orderNumber: '2002', batchCode: 'M' } },
    'GET /api/orders/{orderId}/line-items/batches': { at: '501' },
    'POST /api/orders/line-items/assign-batch': {
      body: { wooCommerceOrderId: 501, lineItemId: 1, batchCode: 'M', force: true },
    },
  };
  const { operations, attempt } = await readApiDocument(packer);
  for (const [route, options] of Object.entries(calls)) {
    const reply = await attempt(route, options);
    expect(reply.status, route).toBeLessThan(300);
    expect(reply.text, route).not.toMatch(MARKER);
    expect((await attempt(route, { ...options, client: api })).text, `${route}, for an owner`).toMatch(
      MARKER,
    );
  }
  for (const route of [...operations.keys()].filter((each) => each.startsWith('GET ')))
    for (const at of [batch.id, itemId, '501', '1001', 'M', 'orders'])
      expect((await attempt(route, { at })).text, route).not.toMatch(MARKER);
});

test('a packer who has seen a refund packs quietly, hears of a later one, and can mark that as handled', async () => {
  const { adas, orderId, x, changeInStore, bell } = await startStaffedShop();
  const problems = async () => {
    await adas.syncFully();
    const parcel = await adas.view.read(async (rows) =>
      readParcel(rows, (await rows.get('orders', orderId))!),
    );
    return openProblems(orderProblems(parcel), await adas.get('attentionItems', parcelItemId(orderId))).map(
      ({ message }) => message,
    );
  };
  await changeInStore({ refundedCents: 500 });
  await adas.syncFully();
  await adas.run(packOrder, {
    id: orderId,
    packedOn: TODAY,
    packings: [{ batchId: x.batch.id, lineId: 1, quantity: 2 }],
  });
  expect([await problems(), await bell()]).toEqual([[], []]);

  await changeInStore({ refundedCents: 1200 });
  expect(await bell()).toEqual([
    'order-changed: Order 1001: it changed in the store after it was packed: $7.00 was refunded.',
  ]);
  expect(await problems()).toEqual(['It changed in the store after it was packed: money was refunded.']);
  await adas.run(settleAttentionItem, { id: parcelItemId(orderId) });
  expect([await problems(), await bell()]).toEqual([[], []]);
});

test('a second refund that crosses a packer’s work is not missed', async () => {
  const { adas, orderId, x, changeInStore, bell } = await startStaffedShop();
  await changeInStore({ refundedCents: 500 });
  await adas.syncFully();
  await adas.run(packOrder, {
    id: orderId,
    packedOn: TODAY,
    packings: [{ batchId: x.batch.id, lineId: 1, quantity: 2 }],
  });
  await changeInStore({ refundedCents: 9000, modifiedAt: `${TODAY}T10:00:00.000Z` });
  await adas.syncFully();
  expect(await bell()).toEqual([expect.stringContaining('$90.00 was refunded')]);
});
