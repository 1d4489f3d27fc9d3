import { expect, test } from 'vitest';
import { productName } from '#shared-types/peptides/peptide.ts';
import { importRefusal, importReport } from '#shared-types/spreadsheets/import-protocol.ts';
import { startShop, type Shop } from '#tests/support/shop.ts';
import { importInto, startStockedShop } from '#tests/support/spreadsheets.ts';

const ORDER_EXPORTS = {
  'WooCommerce, by line': `"Order Number","Order Status","Order Date","Customer Note","First Name (Billing)","Last Name (Billing)","Company (Billing)","Address 1&2 (Billing)","Email (Billing)","Phone (Billing)","First Name (Shipping)","Last Name (Shipping)","Order Total Amount",SKU,"Item #","Item Name","Quantity (- Refund)","Item Cost"
1041,Completed,"2026-03-21 14:05",,Ann,Example,,"1 Sample St, Apt 2",ann@example.com,5550100,Cy,Sample,135.00,BPC10,1,"BPC-157 - 10mg",2,45
1041,Completed,"2026-03-21 14:05",,Ann,Example,,"1 Sample St, Apt 2",ann@example.com,5550100,Cy,Sample,135.00,TB5,2,"TB-500 - 2.5mg",0,45
1042,Processing,"2026-03-22 09:00",,Bea,"de Sample",,"2 Sample St",bea@example.com,,Bea,"de Sample",45.00,BPC10,1,"BPC-157 - 10mg",1,45`,
  'WooCommerce, by order': `order_id,order_number,order_date,paid_date,status,order_total,customer_id,customer_user,customer_email,billing_first_name,billing_last_name,billing_email,shipping_first_name,shipping_last_name,customer_note,line_item_1
901,1041,2026-03-21 14:05:00,2026-03-21 14:06:00,completed,90.00,7,ann,ann@example.com,Ann,Example,ann@example.com,Cy,Sample,,name:BPC-157|quantity:2|total:90.00
902,1042,2026-03-22 09:00:00,,processing,45.00,0,,bea@example.com,Bea,de Sample,bea@example.com,Bea,de Sample,,name:BPC-157|quantity:1|total:45.00`,
  Shopify: `Name,Email,Financial Status,Paid at,Currency,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Billing Name,Billing Street,Billing Zip,Shipping Name,Notes,Note Attributes,Vendor,Id,Tags
#1041,ann@example.com,paid,2026-03-21 23:06:00 -0400,USD,135.00,2026-03-21 23:05:00 -0400,2,BPC-157 - 10mg,45.00,BPC10,Ann Example,"1 Sample St, Apt 2",'01234,Cy Sample,,"age: confirmed
use: research",Sample Shop,5.55123E+12,
#1041,ann@example.com,,,,,2026-03-21 23:05:00 -0400,1,TB-500 - 2.5mg,45.00,TB5,,,,,,,Sample Shop,,
#1042,bea@example.com,paid,2026-03-22 09:01:00 -0400,USD,45.00,2026-03-22 09:00:00 -0400,1,BPC-157 - 10mg,45.00,BPC10,Bea de Sample,2 Sample St,'01234,Bea de Sample,,,Sample Shop,5.55124E+12,`,
  'ShipStation, by line': `"Order - Number","Order - Status","Date - Order Date","Date - Shipped Date","Bill To - Name","Ship To - Name","Customer Email","Item - Name","Item - SKU","Item - Qty","Notes - Internal","Shipment - Tracking Number"
"1041","Shipped","3/21/2026 2:05:00 PM","3/23/2026 12:00:00 AM","Ann Example","Cy Sample","ann@example.com","BPC-157 10mg","BPC10","2","","9400100000000000000001"
"1041","Shipped","3/21/2026 2:05:00 PM","3/23/2026 12:00:00 AM","Ann Example","Cy Sample","ann@example.com","TB-500 2.5mg","TB5","1","","9400100000000000000001"
"1042","Shipped","3/22/2026 9:00:00 AM","3/23/2026 12:00:00 AM","Bea de Sample","Bea de Sample","bea@example.com","BPC-157 10mg","BPC10","1","","9400100000000000000002"`,
  'ShipStation, by shipment': `Shipment #,Batch #,Order #,Order Date,Ship Date,Recipient,Buyer Email,Carrier,Service,Tracking #,Quantity
77001,100245,1041,03/21/2026,03/23/2026,Ann Example,ann@example.com,USPS,Ground Advantage,9.4001E+21,3
77002,100245,1042,03/22/2026,03/23/2026,Bea de Sample,bea@example.com,USPS,Ground Advantage,9.4001E+21,1`,
};

const WOO_PRODUCTS = `ID,Type,SKU,Name,Published,"Short description","In stock?",Stock,"Low stock amount","Weight (lbs)","Sale price","Regular price",Categories,Parent,"Attribute 1 name","Attribute 1 value(s)"
10,variable,BPC,BPC-157,1,"<p>For research,
not for people.</p>",1,,,,,,Peptides,,Size,"5mg, 10mg"
11,variation,BPC5,"BPC-157 - 5mg",1,,1,14,5,0.1,,30,,BPC,Size,5mg
12,variation,BPC10,"BPC-157 - 10mg",1,,0,0,5,0.1,,45,,BPC,Size,10mg
13,simple,BAC,"Bacteriostatic Water (30 mL)",1,,1,60,10,0.2,,12,Supplies,,,
14,simple,BOX,"Vial case",1,,1,9,,0.3,,8,Supplies,,,`;

async function ordersOf({ server }: Shop) {
  return (await server.rows('orders'))
    .map((order) => [order.numberKey, order.customerName, order.customerEmail, order.orderDate].join())
    .sort();
}

test.each(Object.entries(ORDER_EXPORTS))('the orders of %s import as they are', async (_, file) => {
  const shop = await startShop();
  const { body } = await importInto(shop.api, 'orders', file);
  expect(body.message).toBeUndefined();
  expect(await ordersOf(shop)).toEqual([
    '1041,Ann Example,ann@example.com,2026-03-21',
    '1042,Bea de Sample,bea@example.com,2026-03-22',
  ]);
});

test.each(Object.entries(ORDER_EXPORTS).slice(0, 4))(
  'an order that %s called off is left out, and the preview says so',
  async (program, file) => {
    const shop = await startShop();
    const status = { Shopify: 'voided', 'WooCommerce, by order': 'wc-failed' }[program] ?? 'Cancelled';
    const calledOff = file.replace(/^.*1041.*$/gm, (row) => row.replace(/completed|paid|shipped/i, status));
    const { body } = await importInto(shop.api, 'orders', calledOff);
    expect(body.notes).toContainEqual({
      row: 2,
      message: expect.stringContaining(`1041 is not imported: its status is “${status.toLowerCase()}”`),
    });
    expect(await ordersOf(shop)).toEqual(['1042,Bea de Sample,bea@example.com,2026-03-22']);
  },
);

test('an order is imported if it names a batch, if only a line was called off, or if the status is left out', async () => {
  const { api, server } = await startStockedShop();
  const numbers = async () =>
    (await server.rows('orders'))
      .map(({ orderNumber }) => orderNumber)
      .filter((each) => each.startsWith('3'));
  const file = 'Order,Status,Batch\n3001,Refunded,00123\n3002,Refunded,\n3002,Completed,\n3003,Canceled,';

  expect((await importInto(api, 'orders', file)).body.notes).toContainEqual({
    row: 2,
    message: expect.stringContaining('a recall must reach'),
  });
  expect((await numbers()).sort()).toEqual(['3001', '3002']);
  await importInto(api, 'orders', file, { columns: '{"2":null}' });
  expect((await numbers()).sort()).toEqual(['3001', '3002', '3003']);
});

test("WooCommerce's products become peptides and stock, once the row that is no peptide is left out", async () => {
  const { api, server } = await startShop();
  expect((await importInto(api, 'peptides', WOO_PRODUCTS)).body.problems).toMatchObject([
    { row: 6, message: expect.stringContaining('Vial case') },
  ]);
  for (const kind of ['peptides', 'inventory'])
    expect((await importInto(api, kind, WOO_PRODUCTS, { skipRows: '[6]' })).body).toMatchObject({
      created: 3,
      notes: [{ row: 2 }, { row: 6 }],
    });
  const peptides = await server.rows('peptides');
  const stock = (await server.rows('inventoryItems')).map(
    ({ peptideId, stockLevel, minStockLevel }) =>
      `${productName(peptides.find(({ id }) => id === peptideId)!)}: ${stockLevel}, at least ${minStockLevel}`,
  );
  expect(stock.sort()).toEqual([
    'BPC-157 10mg: 0, at least 5',
    'BPC-157 5mg: 14, at least 5',
    'Bacteriostatic Water 30mL: 60, at least 10',
  ]);
});

test('a person says how columns are read, even where no heading is known', async () => {
  const shop = await startStockedShop();
  const send = async (file: string, columns?: object) =>
    (await importInto(shop.api, 'orders', file, columns && { columns: JSON.stringify(columns) })).body;

  const german = 'Export\nBestellung;Kunde;Charge;Menge\n2001;Ann Example;00123;4';
  expect(importRefusal.parse(await send(german)).reading?.columns).toMatchObject([
    { number: 1, heading: 'Bestellung', field: null, example: '2001' },
    { number: 2 },
    { number: 3 },
    { number: 4 },
  ]);
  const chosen = await send(german, { 1: 'orderNumber', 2: 'customerName', 3: 'batchCode', 4: 'quantity' });
  expect(chosen.changes).toMatchObject([
    { record: 'Order 2001', details: expect.stringMatching(/^Ann Example; .*; 4 vials of 00123$/) },
  ]);

  // A choice displaces the column that its heading would have given, and brings in the quantity that depends on it.
  const file = 'Order,Customer,Patron,SKU,Item qty,Notes\n2002,c-77,Bea Sample,TB5-A7,2,Slow to pay';
  const { reading } = importReport.parse(await send(file, { 3: 'customerName', 4: 'batchCode', 6: null }));
  expect(reading.columns.map(({ field }) => field)).toEqual([
    'orderNumber',
    null,
    'customerName',
    'batchCode',
    'quantity',
    null,
  ]);
  expect(await shop.server.rows('orders')).toContainEqual(
    expect.objectContaining({ orderNumber: '2002', customerName: 'Bea Sample', notes: '' }),
  );

  for (const columns of [{ 9: 'notes' }, { 1: 'constructor' }, { A: 'notes' }, ['notes']])
    expect(await send(file, columns)).toMatchObject({ code: 'invalid', field: 'columns' });
  expect((await send(file, { 2: 'notes', 3: 'notes' })).message).toContain('mean the same');
});
