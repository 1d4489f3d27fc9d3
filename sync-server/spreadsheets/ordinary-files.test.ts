import { expect, test } from 'vitest';
import { productName } from '#shared-types/peptides/peptide.ts';
import { startShop } from '#tests/support/shop.ts';
import { fixtureFile, importInto } from '#tests/support/spreadsheets.ts';

const saying = (text: string) => expect.stringContaining(text);

/** A shop with BPC-157 10mg and three batches of it. */
async function startSmallShop() {
  const { api, server, visitor } = await startShop();
  const { id: peptideId } = await server.given.peptide();
  for (const customBatchCode of ['LOT77A', 'LOT88B', 'BPC010M3N4'])
    await server.given.batch({ peptideId, customBatchCode });
  const send = async (kind: string, file: string | Buffer, fields = {}) =>
    (await importInto(api, kind, file, fields)).body;
  return {
    api,
    server,
    visitor,
    send,
    /** A fixture's name starts with its kind. */
    sendFixture: async (name: string, fields = {}) =>
      send(name.split('-')[0]!, await fixtureFile(name), fields),
    batch: async (code: string) => (await server.rows('batches')).find(({ batchCode }) => batchCode === code),
    order: async (key: string) => (await server.rows('orders')).find(({ numberKey }) => numberKey === key),
    products: async () => (await server.rows('peptides')).map(productName).sort(),
    /** Each allocation, as "order batch quantity". */
    async packed() {
      const [orders, batches] = [await server.rows('orders'), await server.rows('batches')];
      return (await server.rows('allocations'))
        .map(({ orderId, batchId, quantity }) => {
          const { orderNumber } = orders.find(({ id }) => id === orderId)!;
          return `${orderNumber} ${batches.find(({ id }) => id === batchId)!.batchCode} ${quantity}`;
        })
        .sort();
    },
  };
}

test('peptides: a chart is passed over, and a dose is taken from the name, once', async () => {
  const { send, sendFixture, products } = await startSmallShop();
  expect(await sendFixture('peptides-chart-tab.xlsx')).toMatchObject({
    changes: [{ record: 'Selank 10mg' }],
  });
  expect(await sendFixture('peptides-dose-in-name.csv')).toMatchObject({ created: 2, unchanged: 1 });
  await send('peptides', 'Name,Dose\nIpamorelin 5mg,5');
  expect(await products()).toEqual([
    'BAC Water 3mL',
    'BPC-157 10mg',
    'HCG 5000IU',
    'Ipamorelin 5mg',
    'Selank 10mg',
  ]);
  expect((await send('peptides', 'Name,Dose\nSemax 5mg,10')).problems).toMatchObject([
    { row: 2, message: saying('The name says 5mg') },
  ]);
  expect((await send('inventory', 'Product,Stock\n"HCG (5,000 iu)",4')).changes).toMatchObject([
    { record: 'HCG 5000IU' },
  ]);
});

test('batches: a code is what its format shows, and answers a customer', async () => {
  const { sendFixture, visitor } = await startSmallShop();
  await sendFixture('batches-code-format.xlsx');
  for (const code of ['BPC-0042', '26-0115'])
    expect((await visitor.get(`/api/batches/code/${code}`)).body.batchCode).toBe(code);
  expect((await visitor.get('/api/batches/code/42')).status).toBe(404);
});

test('batches: a month is good to its end, and a long price is rounded, each with a note', async () => {
  const { sendFixture, batch } = await startSmallShop();
  expect((await sendFixture('batches-month-expiry.xlsx')).notes).toMatchObject([
    { row: 2, column: 'Expiry', message: '“Mar-28” has no day, and is read as March 31, 2028.' },
  ]);
  expect(await batch('X1')).toMatchObject({ expiryDate: '2028-03-31', priceCents: 450 });
  expect((await sendFixture('batches-computed-price.xlsx')).notes).toMatchObject([
    { row: 2, column: 'Price', message: saying('rounded to 4.33') },
  ]);
  expect(await batch('X1')).toMatchObject({ priceCents: 433 });
});

test('batches: kits are not taken for vials, and a date beyond the bounds is told them', async () => {
  const { api, send, sendFixture, batch } = await startSmallShop();
  expect((await sendFixture('batches-kits.csv')).problems).toMatchObject([
    { column: 'Price (per kit)', message: saying('Price (per kit)') },
    { column: 'Quantity (kits of 10)', message: saying('Quantity (kits of 10)') },
  ]);
  expect(await batch('KIT-01')).toBeUndefined();

  const bounds = saying('Expiry date must be from 1900-01-01 to 2999-12-31');
  for (const date of ['9999-12-31', '12/31/9999'])
    expect((await send('batches', `Code,Expiry\nLOT77A,${date}`)).message).toEqual(bounds);
  const { id } = (await batch('LOT77A'))!;
  expect((await api.put(`/api/batches/${id}`, { expiryDate: '9999-12-31' })).body.message).toEqual(bounds);
});

test('orders: a formula with no result, and ditto marks, are problems that say where', async () => {
  const { sendFixture, server } = await startSmallShop();
  expect((await sendFixture('orders-uncalculated.xlsx')).problems).toMatchObject([
    { row: 2, column: 'Qty', message: saying('C2') },
  ]);
  expect((await sendFixture('orders-ditto.csv')).problems).toMatchObject([
    { row: 3, message: saying('7123,LOT77A,3') },
  ]);
  expect(await server.rows('orders')).toEqual([]);
});

test('orders: a merged or blank number is the one above, unless the row is another customer’s', async () => {
  const { send, sendFixture, packed, order } = await startSmallShop();
  await sendFixture('orders-merged.xlsx');
  expect(await order('1041')).toMatchObject({ customerName: 'Ann Example' });
  expect((await send('orders', 'Order,Batch,Qty\n7,LOT77A,1\n,LOT88B,4')).notes).toMatchObject([
    { message: saying('dated today') },
    { row: 3, message: saying('order 7') },
  ]);
  expect(await packed()).toEqual(['1041 BPC010M3N4 2', '1041 LOT77A 1', '7 LOT77A 1', '7 LOT88B 4']);

  for (const rest of [',LOT88B,bea@example.com', '\n,LOT88B,'])
    expect((await send('orders', `Order,Batch,Email\n8,LOT77A,ann@example.com\n${rest}`)).message).toEqual(
      saying('Order number is required'),
    );
});

test('orders: two rows of one order and batch add up, and again change nothing', async () => {
  const { send, packed } = await startSmallShop();
  const file = 'Order,Batch,Qty\n1,LOT77A,1\n1,lot77a,1\n2,LOT77A,\n2,LOT77A,3';
  expect((await send('orders', file)).notes).toMatchObject([
    { message: saying('dated today') },
    { row: 3 },
    { row: 5 },
  ]);
  expect(await send('orders', file)).toMatchObject({ created: 0, updated: 0 });
  expect(await packed()).toEqual(['1 LOT77A 2', '2 LOT77A 4']);
});

test('orders: a guessed encoding is named, and can be put right', async () => {
  const { sendFixture, order } = await startSmallShop();
  const chosen = await sendFixture('orders-cp1250.csv', { dryRun: true, encoding: 'windows-1252' });
  expect(chosen).toMatchObject({ changes: [{ details: saying('Pøemysl') }, {}], notes: [{}] });

  const guessed = await sendFixture('orders-cp1250.csv');
  expect(guessed.reading.encoding).toEqual({ name: 'Windows-1250', isGuessed: true });
  expect(guessed.notes[0].message).toMatch(/Windows-1250 is a guess.*Přemysl Čermák/);
  expect(await order('7101')).toMatchObject({ customerName: 'Přemysl Čermák' });
  expect(await order('7102')).toMatchObject({ customerName: 'Łucja Wąs' });
});

test('orders: the exports of two stores give the order and its customer', async () => {
  const { sendFixture, order } = await startSmallShop();
  const ann = { customerName: 'Ann Example', customerEmail: 'ann@example.com', orderDate: '2026-03-21' };
  expect((await sendFixture('orders-shopify.csv', { dryRun: true })).changes).toMatchObject([
    { record: 'Order #1041', details: 'Ann Example; March 21, 2026; no batch' },
  ]);
  await sendFixture('orders-woo-export.csv');
  expect(await order('1041')).toMatchObject(ann);
  expect(await sendFixture('orders-shopify.csv')).toMatchObject({ created: 0, updated: 0, unchanged: 1 });
});

test('inventory: a flag is no level, and a character that cannot be seen is no part of a code', async () => {
  const { sendFixture, server } = await startSmallShop();
  expect((await sendFixture('inventory-in-stock-flag.csv')).reading.columns).toContainEqual(
    expect.objectContaining({ heading: 'In stock?', field: null, remark: saying('not how much') }),
  );
  await sendFixture('inventory-invisible.csv');
  const items = (await server.rows('inventoryItems')).map(({ batchKey, stockLevel }) => [
    batchKey,
    stockLevel,
  ]);
  expect(Object.fromEntries(items)).toEqual({ '': 0, LOT88B: 40 });
});

test('inventory: a mistyped level is put right by another file, until vials have moved', async () => {
  const { send, server } = await startSmallShop();
  async function levelAfter(level: number) {
    await send('inventory', `Batch,Stock\nLOT77A,${level}`);
    return (await server.rows('inventoryItems'))[0]?.stockLevel;
  }
  for (const level of [1150, 115, 1150]) expect(await levelAfter(level)).toBe(level);
  await server.given.order({ batchCode: 'LOT77A', quantity: 3 });
  for (const level of [1150, 115]) expect(await levelAfter(level)).toBe(1147);
});

test('inventory: n/a or a dash is an empty cell, which a needed number cannot be', async () => {
  const { send, server } = await startSmallShop();
  await send('inventory', 'Batch,Stock,Min,Unit cost\nLOT77A,5,2,3.50');
  expect(await send('inventory', 'Batch,Stock,Min,Unit cost\nLOT77A,6,n/a,-')).toMatchObject({ updated: 1 });
  expect(await server.rows('inventoryItems')).toMatchObject([
    { stockLevel: 6, minStockLevel: 2, unitCostCents: 350 },
  ]);
  expect((await send('peptides', 'Name,Dose\nSelank,n/a')).message).toEqual(saying('Dose is required'));
});
