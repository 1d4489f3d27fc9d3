import { expect, test } from 'vitest';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import { REPLACEMENT_LINE_ID } from '#shared-types/packing/allocation.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { returnVials } from '#shared-types/packing/return-vials.ts';
import { parcelItemId } from '#shared-types/packing/review-orders.ts';
import { contentsOfOne, linkFor, linkProduct } from '#shared-types/product-matching/link-product.ts';
import { TODAY } from '#tests/support/inputs.ts';
import { openStandIn } from '#tests/support/store-shop.ts';
import { startTellingShop, TELL_ALL, TOLD_ONCE, UNTOUCHED } from '#tests/support/write-back.ts';
import { aRawOrder } from '../stand-in/raw-order.ts';

const TWO_VIALS = { line_items: [{ quantity: 2 }] };

test('a minute after it is packed, an order gets one note and its status, and tablets hear of it', async () => {
  const { a, after, inStore, noteTexts, packOn, store, tablets, visitor, syncAll, bell } =
    await startTellingShop();
  await packOn(tablets[0], 1, [a, 1]);
  await syncAll();
  await after(0.99);
  expect(inStore()).toEqual(UNTOUCHED);
  expect((await tablets[0].rows('orders'))[0]?.writeBack?.state).toBe('waiting');

  await after(0.01);
  await after(60);
  expect(inStore()).toEqual(TOLD_ONCE);
  await syncAll();
  const [order] = await tablets[0].rows('orders');
  expect(order).toMatchObject({ writeBack: { state: 'told' }, store: { status: 'completed' } });
  expect(await bell()).toEqual([]);

  const link = `https://verify.example.com/o/${order!.slipToken}`;
  expect(noteTexts()[0]!.split('\n')).toEqual([
    'Batches packed for this order:',
    'BPC-157 10mg: batch BPC-A',
    `Each batch's status, and any certificate of analysis (COA): <a href="${link}">${link}</a>`,
    expect.stringMatching(/^Ref\. BT1N1C[0-9A-F]{8}$/),
  ]);
  expect((await visitor.get(new URL(link).pathname)).text).toContain('BPC-A');
  const written = store.requests.flatMap(({ body }) => Object.keys(JSON.parse(body || '{}')));
  expect(written).toEqual(['note', 'customer_note', 'status', 'meta_data']);
});

test.each([
  [{}, UNTOUCHED],
  [{ storeNotesToCustomer: true }, UNTOUCHED],
  [{ storeNotes: true }, { ...UNTOUCHED, notes: 1 }],
  [{ storeStatusWhenPacked: 'completed' }, { status: 'completed', notes: 0, emails: ['completed'] }],
])('with the settings %j, only what they ask is done', async (settings, expected) => {
  const { a, after, inStore, pack } = await startTellingShop({ settings });
  await pack(1, [a, 1]);
  await after(1);
  expect(inStore()).toEqual(expected);
});

test('the minute runs from when the server learns of the last change, so an Undo sends nothing', async () => {
  const { a, b, after, inStore, noteTexts, packOn, tablets, syncAll } = await startTellingShop();
  await packOn(tablets[0], 1, [a, 1]);
  await after(30);
  await syncAll();
  await after(0.9);
  await packOn(tablets[0], 1, [a, 0]);
  await syncAll();
  await after(5);
  expect(inStore()).toEqual(UNTOUCHED);

  await packOn(tablets[0], 1, [a, 1]);
  await syncAll();
  await after(0.9);
  await packOn(tablets[0], 1, [a, 0], [b, 1]);
  await syncAll();
  await after(0.9);
  expect(inStore()).toEqual(UNTOUCHED);
  await after(0.1);
  expect(inStore()).toEqual(TOLD_ONCE);
  expect(noteTexts()[0]).not.toContain('BPC-A');
});

test('a change that arrives while the store is being read stops the write', async () => {
  const { a, b, after, inStore, noteTexts, pack, store } = await startTellingShop();
  await pack(1, [a, 1]);
  store.faults.intercept = async ({ pathname }) => {
    if (!pathname.endsWith('/orders/1')) return;
    store.faults.intercept = undefined;
    await pack(1, [a, 0], [b, 1]);
  };
  await after(1);
  expect(inStore()).toEqual(UNTOUCHED);
  await after(1);
  expect(noteTexts()).toEqual([expect.stringContaining('BPC-B')]);
});

test.each(['cancelled', 'refunded', 'trash', 'pending', 'on-hold', 'failed', 'checkout-draft'])(
  'an order that became %s unseen is neither told of nor moved',
  async (status) => {
    const { a, after, inStore, pack, store, writeBackOf } = await startTellingShop();
    await pack(1, [a, 1]);
    store.save({ id: 1, status });
    await after(1);
    await after(60);
    expect(inStore()).toEqual({ ...UNTOUCHED, status });
    expect((await writeBackOf())?.state).toBe('skipped');
  },
);

test('an order that was deleted, enlarged or made unreadable unseen is left alone', async () => {
  const shop = await startTellingShop({ orders: [{ id: 1 }, { id: 2 }, { id: 3 }] });
  const { a, after, store, bell } = shop;
  for (const id of [1, 2, 3]) await shop.pack(id, [a, 1]);
  store.orders.delete(1);
  store.orders.get(2)!.line_items[0]!.quantity = 2;
  store.save({ id: 3, status: 'cancelled', total: 'lots' });
  await after(1);
  await after(1);
  expect(
    store.requests.filter(({ method, url }) => method !== 'GET' && url.pathname.includes('orders')),
  ).toEqual([]);
  expect(await bell()).toEqual([
    expect.stringContaining('Order 1: it was deleted in the store'),
    expect.stringContaining('Order 2: it changed in the store'),
    expect.stringContaining("Order 3: the store's copy of the order could not be read"),
  ]);
});

test('an order that is cancelled while its note is being sent is not moved', async () => {
  const { a, after, inStore, pack, store } = await startTellingShop();
  await pack(1, [a, 1]);
  store.faults.intercept = (_, method) =>
    method === 'POST' ? store.save({ id: 1, status: 'cancelled' }) : undefined;
  await after(1);
  await after(60);
  expect(inStore()).toEqual({ status: 'cancelled', notes: 1, emails: ['note'] });
});

test.each(['on-hold', 'awaiting-transfer'])(
  'an unpaid order (%s) is told once it is paid',
  async (status) => {
    const shop = await startTellingShop({ orders: [{ id: 1, status, date_paid_gmt: null }] });
    const { a, after, inStore, store } = shop;
    await shop.pack(1, [a, 1]);
    await after(5);
    expect(inStore()).toEqual({ ...UNTOUCHED, status });
    expect(await shop.writeBackOf()).toMatchObject({ reason: 'The store does not show it as paid.' });
    store.save({ id: 1, status: 'processing' });
    await shop.poll();
    await after(1);
    expect(inStore()).toEqual(TOLD_ONCE);
  },
);

test('an order that has gone out gets its note, and is not moved back', async () => {
  const orders = ['completed', 'shipped', 'collected', 'packed', 'processing'].map((status, index) => ({
    id: index + 1,
    status,
  }));
  const settings = {
    storeNotes: true,
    storeStatusWhenPacked: 'packed',
    completedStatuses: ['collected', 'processing'],
  };
  const { a, after, inStore, pack } = await startTellingShop({ orders, settings });
  for (const { id } of orders) await pack(id, [a, 1]);
  await after(1);
  expect(orders.map(({ id }) => inStore(id))).toEqual(
    ['completed', 'shipped', 'collected', 'packed', 'packed'].map((status) => ({
      status,
      notes: 1,
      emails: [],
    })),
  );
});

test('what was packed before the switch is left alone, even if it syncs or is corrected after', async () => {
  const orders = [{ id: 1 }, { id: 2 }, { id: 3, ...TWO_VIALS }, { id: 4 }, { id: 5 }];
  const shop = await startTellingShop({ orders, settings: {} });
  const { a, b, after, inStore, pack, packOn, tablets } = shop;
  await pack(1, [a, 1]);
  await packOn(tablets[0], 2, [a, 1]);
  await pack(3, [a, 1]);
  await after(1);
  await shop.set(TELL_ALL);
  await after(1);
  await packOn(tablets[0], 4, [a, 1]);
  await shop.syncAll();
  await pack(3, [a, 2]);
  for (const id of [1, 2]) {
    await pack(id, [a, 0]);
    await pack(id, [b, 1]);
  }
  // Its clock is slow, but it has heard of the switch.
  tablets[0].hardware.now = () => new Date(shop.server.time.now.getTime() - 180_000);
  await packOn(tablets[0], 5, [a, 1]);
  await shop.syncAll();
  await after(1);
  expect(orders.map(({ id }) => inStore(id))).toEqual([
    UNTOUCHED,
    UNTOUCHED,
    TOLD_ONCE,
    TOLD_ONCE,
    TOLD_ONCE,
  ]);
});

test('switching off stops what is waiting, and switching on again does not bring it back', async () => {
  const shop = await startTellingShop({ orders: [{ id: 1 }, { id: 2, ...TWO_VIALS }] });
  const { a, after, inStore, pack, set } = shop;
  await pack(1, [a, 1]);
  await pack(2, [a, 1]);
  await set({ storeNotes: false, storeStatusWhenPacked: '' });
  await pack(2, [a, 2]);
  await after(0.5);
  await set(TELL_ALL);
  await after(5);
  expect([inStore(1), inStore(2)]).toEqual([UNTOUCHED, UNTOUCHED]);
});

test("vials entered by number before the store's order came count from when they were entered", async () => {
  const { after, inStore, server, store, set, poll } = await startTellingShop({ orders: [], settings: {} });
  await server.given.order({ orderNumber: '1', batchCode: 'BPC-A' });
  await after(1);
  await set(TELL_ALL);
  await server.given.order({ orderNumber: '2', batchCode: 'BPC-A' });
  for (const id of [1, 2]) store.save(aRawOrder({ id }));
  await poll();
  await after(1);
  expect([inStore(1), inStore(2)]).toEqual([UNTOUCHED, TOLD_ONCE]);
});

test('an order that becomes fully packed when its product is confirmed is told', async () => {
  const shop = await startTellingShop({ orders: [{ id: 1, line_items: [{ name: 'House special' }] }] });
  const { a, after, inStore, server } = shop;
  await server.given.order({ orderNumber: '1', batchCode: 'BPC-A', force: true });
  await after(5);
  expect(inStore()).toEqual(UNTOUCHED);
  await server.run(
    linkProduct,
    linkFor((await shop.storeOrder(1)).store!.lines[0]!, contentsOfOne(a.peptideId)),
  );
  await after(1);
  await after(1);
  expect(inStore()).toEqual(TOLD_ONCE);
});

test('an order whose vials came back before it was told waits for their replacement', async () => {
  const shop = await startTellingShop();
  const { a, b, after, inStore, pack, server } = shop;
  await pack(1, [a, 1]);
  const { id } = await shop.storeOrder(1);
  await server.run(returnVials, { id, outcome: 'writtenOff', returns: [{ batchId: a.id, vials: 1 }] });
  await after(5);
  expect(inStore()).toEqual(UNTOUCHED);
  await server.run(packOrder, {
    id,
    packedOn: TODAY,
    packings: [{ batchId: b.id, lineId: REPLACEMENT_LINE_ID, quantity: 1 }],
  });
  await after(1);
  expect(inStore()).toEqual(TOLD_ONCE);
});

test('a replacement does not pass for packing an order from before the switch', async () => {
  const shop = await startTellingShop({
    orders: [{ id: 1, line_items: [{ name: 'House special' }] }],
    settings: {},
  });
  const { a, after, inStore, server, set } = shop;
  await server.given.order({ orderNumber: '1', batchCode: 'BPC-A', force: true });
  await after(1);
  await set(TELL_ALL);
  await after(1);
  const { id, store } = await shop.storeOrder(1);
  await server.run(packOrder, {
    id,
    packedOn: TODAY,
    packings: [{ batchId: a.id, lineId: REPLACEMENT_LINE_ID, quantity: 1 }],
  });
  await server.run(linkProduct, linkFor(store!.lines[0]!, contentsOfOne(a.peptideId)));
  await after(1);
  await after(1);
  expect(inStore()).toEqual(UNTOUCHED);
});

test('a kit with no count is not told as packed', async () => {
  const { a, after, inStore, pack } = await startTellingShop({
    orders: [{ id: 1, line_items: [{ name: 'BPC-157 10mg Kit' }] }],
  });
  await pack(1, [a, 1]);
  await after(5);
  expect(inStore()).toEqual(UNTOUCHED);
});

test('an open problem holds an order until it is handled or mended', async () => {
  const orders = [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4, number: '3' }];
  const shop = await startTellingShop({ orders });
  const { a, b, after, api, inStore, pack, server, store } = shop;
  await pack(1, [a, 2]);
  await pack(2, [b, 1]);
  await pack(3, [a, 1]);
  await api.post(`/api/batches/${b.id}/recall`, { reason: 'Retest failed', publicNotice: 'Do not use.' });
  await after(5);
  for (const id of [1, 2, 3]) {
    expect(inStore(id)).toEqual(UNTOUCHED);
    expect((await shop.writeBackOf(id))?.state).toBe('held');
  }

  await server.run(settleAttentionItem, { id: parcelItemId((await shop.storeOrder(1)).id) });
  await api.delete(`/api/batches/${b.id}/recall`);
  store.save({ id: 4, number: '4' });
  await shop.poll();
  await after(1);
  expect([1, 2, 3].map(inStore)).toEqual([TOLD_ONCE, TOLD_ONCE, TOLD_ONCE]);
});

test('each change of batches gets one more note, and a status that the owner put back stays', async () => {
  const shop = await startTellingShop();
  const { a, b, after, inStore, noteTexts, pack, store } = shop;
  await pack(1, [a, 1]);
  await after(1);
  store.save({ id: 1, status: 'processing', meta_data: [] });
  await pack(1, [a, 0], [b, 1]);
  await after(1);
  await pack(1, [b, 0], [a, 1]);
  await after(1);
  // Changed and changed back within the minute.
  await pack(1, [a, 0], [b, 1]);
  await pack(1, [b, 0], [a, 1]);
  await after(1);

  expect(noteTexts().map((text) => text.split('\n').slice(0, 2).join(' '))).toEqual([
    'Batches packed for this order: BPC-157 10mg: batch BPC-A',
    expect.stringMatching(/have changed.* batch BPC-B$/),
    expect.stringMatching(/have changed.* batch BPC-A$/),
  ]);
  expect(inStore()).toEqual({
    status: 'processing',
    notes: 3,
    emails: ['note', 'completed', 'note', 'note'],
  });
  expect((await shop.writeBackOf())?.state).toBe('told');
});

test('a note that the owner deleted is not sent again', async () => {
  const { a, after, pack, store, inStore } = await startTellingShop();
  await pack(1, [a, 1]);
  await after(1);
  store.writes.notes = [];
  await pack(1, [a, 0]);
  await pack(1, [a, 1]);
  await after(1);
  expect(inStore()).toEqual({ ...TOLD_ONCE, notes: 0 });
});

test('the customer hears of the replacement for a recalled batch, though notes are now private', async () => {
  const shop = await startTellingShop();
  const { a, b, after, api, server, store } = shop;
  await shop.pack(1, [a, 1]);
  await after(1);
  await shop.set({ storeNotesToCustomer: false });
  await api.post(`/api/batches/${a.id}/recall`, { reason: 'A private reason', publicNotice: 'Do not use.' });
  const packings = [{ batchId: b.id, lineId: REPLACEMENT_LINE_ID, quantity: 1 }];
  await server.run(packOrder, { id: (await shop.storeOrder(1)).id, packedOn: TODAY, packings });
  await after(1);
  expect(store.writes.notes[1]).toMatchObject({
    customer_note: true,
    note: expect.stringContaining('batch BPC-A (recalled)\nBPC-157 10mg: batch BPC-B (replacement)\n'),
  });
});

test('a note says that a batch is not released, holds no markup of its own, and has no link without a public URL', async () => {
  const { after, batch, noteTexts, pack } = await startTellingShop({
    settings: { ...TELL_ALL, publicUrl: '' },
  });
  await pack(1, [await batch('<b>R&D\\1', { status: 'testing' }), 1]);
  await after(1);
  expect(noteTexts()[0]!.split('\n').slice(1, -1)).toEqual([
    'BPC-157 10mg: batch &#60;b&#62;R&#38;D&#92;1 (not yet released)',
  ]);
});

test("another store hears nothing of the old store's orders, though it uses their ids", async () => {
  const shop = await startTellingShop({ orders: [{ id: 1 }, { id: 2 }, { id: 3 }] });
  const { a, after, pack, server } = shop;
  await pack(1, [a, 1]);
  await after(1);
  await pack(2, [a, 1]);
  const theirs = (id: number) =>
    aRawOrder({
      id,
      number: `N${id}`,
      date_created_gmt: '2026-06-15T09:00:00',
      billing: { email: 'new@example.com' },
    });
  const other = await openStandIn({ orders: [1, 2].map(theirs), clock: server.services.clock });
  await shop.connect(other);
  await after(5);
  expect(other.writes.emails).toEqual([]);
  expect((await server.rows('orders')).map(({ writeBack }) => writeBack)).toEqual([null, null, null, null]);

  await pack(1, [a, 1]);
  await after(1);
  expect(other.writes.notes).toMatchObject([{ orderId: 1, note: expect.stringContaining('Batches packed') }]);
  expect(shop.inStore(2)).toEqual(UNTOUCHED);
});
