import { expect, test } from 'vitest';
import { editOf } from '#shared-types/commands/edit.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import type { OrderFields } from '#shared-types/orders/order.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { receiveStoreOrder } from '#shared-types/store/receive-store-order.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { TODAY } from '#tests/support/inputs.ts';
import { openStandIn, startConnectedShop } from '#tests/support/store-shop.ts';
import { aRawOrder, type RawOrder } from '../stand-in/raw-order.ts';

const ORDER = aRawOrder({ id: 7, line_items: [{ quantity: 2, sku: 'BPC-10' }] });
const LINE = ORDER.line_items[0]!;

async function shopWithPackedOrder() {
  const shop = await startConnectedShop({ orders: [ORDER, aRawOrder({ id: 8 })] });
  const batch = await shop.server.given.batch({ addToInventory: true });
  const packings = [{ batchId: batch.id, lineId: LINE.id, quantity: 2 }];
  await shop.server.run(packOrder, { id: (await shop.storeOrder(7)).id, packedOn: TODAY, packings });
  return { ...shop, stock: async () => (await shop.server.rows('inventoryItems'))[0]?.stockLevel };
}

test('a tablet cannot pose as the store', () => {
  expect(COMMANDS.has(receiveStoreOrder.name)).toBe(false);
});

test.each<[string, Partial<RawOrder>]>([
  ['it was cancelled in the store', { status: 'cancelled' }],
  ['it was refunded in the store', { status: 'refunded', refunds: [{ id: 9, total: '-49.99' }] }],
  ['$5.00 was refunded', { refunds: [{ id: 9, total: '-5.00' }] }],
  ['it was deleted in the store', { status: 'trash' }],
  ['went from 2 vials to 1', { line_items: [{ ...LINE, quantity: 1 }] }],
  ['2 × “BPC-157 10mg” became 2 × “TB-500 5mg”', { line_items: [{ ...LINE, name: 'TB-500 5mg' }] }],
  [
    'Portland, OR, 97201, US” to “Ada Sample, 125 Example St, Salem',
    { shipping: { ...ORDER.shipping, city: 'Salem' } },
  ],
])('after packing, "%s" goes under the bell once, and no stock returns', async (words, changes) => {
  const { store, poll, refresh, bell, stock } = await shopWithPackedOrder();
  for (const id of [7, 8]) store.save({ id, ...changes });
  await poll();
  await refresh();
  expect(await bell()).toEqual([expect.stringContaining(words)]);
  expect(await stock()).toBe(98);
});

test('completing a packed order, or a new SKU on its product, rings no bell', async () => {
  const { store, poll, bell, storeOrder } = await shopWithPackedOrder();
  store.save({ id: 7, status: 'completed', line_items: [{ ...LINE, sku: 'NEW' }] });
  await poll();
  expect((await storeOrder(7)).store?.status).toBe('completed');
  expect(await bell()).toEqual([]);
});

test('a trashed order leaves the list and comes back when restored; drafts and old trash never arrive', async () => {
  const unwanted = ['checkout-draft', 'auto-draft', 'trash'].map((status, index) =>
    aRawOrder({ id: 20 + index, status }),
  );
  const { store, poll, api, storeOrders } = await startConnectedShop({ orders: [ORDER, ...unwanted] });
  const listed = async () => (await api.get('/api/woocommerce/orders')).body.length;
  for (const status of ['trash', 'checkout-draft']) {
    store.save({ id: 7, status });
    await poll();
    expect(await listed()).toBe(0);
    store.save({ id: 7, status: 'processing' });
    await poll();
    expect(await listed()).toBe(1);
  }
  expect(await storeOrders()).toHaveLength(1);
});

test('a store order takes in the manual order with its number, and keeps it through a renumbering', async () => {
  const { server, store, poll, storeOrder } = await startConnectedShop();
  const batch = await server.given.batch();
  await server.given.order({ orderNumber: '#pep-7', batchCode: batch.batchCode, notes: 'Two ice packs' });
  store.save({ ...ORDER, number: 'PEP-7' });
  await poll();
  const merged = await storeOrder(7);
  store.save({ id: 7, number: '7' });
  await poll();

  expect(await server.rows('orders')).toMatchObject([
    {
      id: merged.id,
      slipToken: merged.slipToken,
      orderNumber: '7',
      numberKey: '7',
      notes: 'Two ice packs',
      listing: 'listed',
    },
  ]);
  expect(await server.rows('allocations')).toMatchObject([{ orderId: merged.id }]);
});

test('two store orders with one number stay apart, and ring the bell once', async () => {
  const { store, poll, bell, storeOrders } = await startConnectedShop({
    orders: [ORDER, aRawOrder({ id: 8, number: '7' })],
  });
  store.save({ id: 8, status: 'completed' });
  await poll();
  expect(await storeOrders()).toHaveLength(2);
  expect(await bell()).toEqual([expect.stringContaining('Two different orders have the number 7')]);
});

test("staff's edits survive until the store changes that field, and an older copy in a poll changes nothing", async () => {
  const { server, store, poll, storeOrder } = await startConnectedShop({ orders: [ORDER] });
  const edits = { notes: 'Call first', customerName: 'Ada S.', customerEmail: 'ada@example.com' };
  await server.run(editOrder, editOf<OrderFields>(await storeOrder(7), edits));
  store.save({ id: 7, status: 'completed', billing: { ...ORDER.billing, email: 'new@example.com' } });
  await poll();
  store.orders.set(7, { ...ORDER, date_modified_gmt: '2026-06-15T11:59:00' });
  await poll();
  expect(await storeOrder(7)).toMatchObject({
    ...edits,
    customerEmail: 'new@example.com',
    store: { status: 'completed' },
  });
});

test('personal data that the store removes is removed here, from history and the bell too, and its stand-in email is nobody’s', async () => {
  const { store, poll, storeOrder, bell, server, api, stock } = await shopWithPackedOrder();
  const { id } = await storeOrder(7);
  await server.given.order({ orderNumber: '7', customerName: 'Typed Twin', notes: 'Fragile' });
  await server.run(editOrder, { id, changes: { customerName: 'Typed Clash' }, base: {} });
  const input = {
    id,
    changes: { customerName: 'Typed Refusal', orderNumber: '9' },
    base: { orderNumber: '7' },
  };
  const refused = { id: newId(), name: editOrder.name, at: server.time.now.toISOString(), input };
  await api.post('/api/sync/push', { schema: SCHEMA_VERSION, cursor: null, commands: [refused] });
  async function allThatIsKept() {
    const { db } = server.services;
    const other = (await storeOrder(8)).id;
    const receipts = await db('receipts').whereNot({ subjectId: other });
    return JSON.stringify([await db('orders').whereNot({ id: other }), await db('attentionItems'), receipts]);
  }
  for (const text of ['Ada', 'Example St', 'Typed Twin', 'Typed Clash', 'Typed Refusal'])
    expect(await allThatIsKept()).toContain(text);

  const erased = {
    first_name: '[deleted]',
    last_name: '[deleted]',
    address_1: '[deleted]',
    phone: '000-000-0000',
  };
  store.save({ id: 7, billing: { ...erased, email: 'deleted@site.invalid' }, shipping: erased });
  await poll();
  const order = await storeOrder(7);
  expect(order).toMatchObject({ customerName: '', customerEmail: '', store: { shipping: null } });
  expect(await allThatIsKept()).not.toMatch(/Ada|Example St|@example|Typed|deleted[\]@]/);
  expect([order.notes, await stock()]).toEqual(['Fragile', 98]);
  expect(await bell()).toEqual([expect.stringContaining('which sets its number')]);
});

test('hostile text is stored and stays editable; an unreadable order is reported and blocks no other', async () => {
  const nasty = `\0\uD800<b>${'😀'.repeat(5000)}`;
  const billing = { first_name: nasty, last_name: nasty, email: 'not an email' };
  const odd = aRawOrder({
    id: 3,
    number: nasty,
    customer_note: nasty,
    billing,
    line_items: [{ name: nasty }],
  });
  const orders = [aRawOrder({ id: 1 }), aRawOrder({ id: 2, total: 'free' }), odd];
  const { server, store, settled, poll, storeOrders, storeOrder } = await startConnectedShop({ orders });

  expect((await storeOrders()).map((order) => order.store?.id)).toEqual([1, 3]);
  expect((await settled()).unreadableOrders).toEqual([{ storeId: 2, reason: 'its total is not an amount' }]);
  const { id, orderNumber, customerName, customerEmail, orderDate } = await storeOrder(3);
  const fields = { orderNumber, customerName, customerEmail, orderDate };
  await server.run(editOrder, { id, changes: { ...fields, notes: 'Odd' }, base: { ...fields, notes: '' } });
  expect((await storeOrder(3)).notes).toBe('Odd');

  store.save({ id: 2, total: '0.00' });
  await poll();
  expect([(await storeOrders()).length, (await settled()).unreadableOrders]).toEqual([3, []]);
});

test('the same store at a new address keeps its orders', async () => {
  const { connect, storeOrders } = await shopWithPackedOrder();
  const before = await storeOrders();
  await connect(await openStandIn({ orders: [ORDER, aRawOrder({ id: 8 })] }));
  expect(await storeOrders()).toEqual(before);
});

test('orders restored from a backup of another installation are recognised, not doubled', async () => {
  const { server, poll, storeOrders } = await startConnectedShop({ orders: [ORDER] });
  await server.services.db.raw(`update orders set id = 'store-backup.7'`);
  await poll();
  expect(await storeOrders()).toMatchObject([{ id: 'store-backup.7' }]);
});

test("another store's order never inherits the vials of the old order with its id", async () => {
  const { server, store, connect, storeOrders, storeOrder, stock } = await shopWithPackedOrder();
  const packed = await storeOrder(7);
  const namesake = aRawOrder({ id: 7, number: 'B-7', date_created_gmt: '2026-05-01T08:00:00' });
  await connect(await openStandIn({ orders: [namesake] }));

  expect(await storeOrders()).toMatchObject([{ orderNumber: 'B-7', listing: 'waiting' }]);
  expect(await server.rows('orders')).toHaveLength(2);
  expect(await server.get('orders', packed.id)).toMatchObject({
    orderNumber: '7',
    store: null,
    deletedAt: null,
  });
  expect(await server.rows('allocations')).toMatchObject([{ orderId: packed.id }]);

  await connect(store);
  expect(await server.rows('allocations')).toMatchObject([
    { orderId: (await storeOrder(7)).id, lineId: LINE.id },
  ]);
  expect([(await server.rows('orders')).length, await stock()]).toEqual([2, 98]);
});

test('an order that arrives again, as after a restore, has the same packing slip link, and no other order does', async () => {
  const { server, store, refresh, storeOrder } = await startConnectedShop({
    orders: [ORDER, aRawOrder({ id: 8 })],
  });
  const { id, slipToken } = await storeOrder(7);
  await server.services.db('orders').where({ id }).delete();
  store.save({ id: 7, status: 'processing' });
  await refresh();
  expect((await storeOrder(7)).slipToken).toBe(slipToken);
  expect((await storeOrder(8)).slipToken).not.toBe(slipToken);
});

test('a packed line that gains its units has not changed, and one whose count is edited has', async () => {
  const kit = (key: string, vials: string) => ({
    ...LINE,
    name: `BPC-157 10mg - ${vials}`,
    meta_data: [{ key, value: vials }],
  });
  // A name that gives no unit leaves the line as release 1.0 stored it.
  const shop = await startConnectedShop({ orders: [{ ...ORDER, line_items: [kit('option', '3')] }] });
  const batch = await shop.server.given.batch();
  const packings = [{ batchId: batch.id, lineId: LINE.id, quantity: 2 }];
  await shop.server.run(packOrder, { id: (await shop.storeOrder(7)).id, packedOn: TODAY, packings });

  shop.store.save({ id: 7, line_items: [kit('vials', '3')] });
  await shop.refresh();
  expect((await shop.storeOrder(7)).store?.lines[0]?.withUnits).toEqual(['3 vials']);
  expect(await shop.bell()).toEqual([]);

  shop.store.save({ id: 7, line_items: [kit('vials', '5')] });
  await shop.refresh();
  expect(await shop.bell()).toEqual([expect.stringContaining('became 10 × ')]);
});
