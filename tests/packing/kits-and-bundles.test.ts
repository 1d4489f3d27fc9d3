import { expect, test } from 'vitest';
import { readSlipContent } from '#pwa/domain-ui/packing-slip/slip-content.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide, deletePeptide } from '#shared-types/peptides/commands.ts';
import { contentsOfOne, linkProduct, linkTo } from '#shared-types/product-matching/link-product.ts';
import { idKeyOf } from '#shared-types/product-matching/product-link.ts';
import { databaseSource } from '#sync-server/data/rows.ts';
import { anOrder } from '#tests/support/inputs.ts';
import { aPeptide } from '../support/inputs.ts';
import { startPackingShop, type LineFields } from './packing-shop.ts';

const STACK = { name: 'Recovery Stack', productId: 40, quantity: 2 };

/** Store product 40 is linked, under `title`, to so many vials of BPC-157 10mg and of TB-500 5mg. */
async function shopWith(line: LineFields, title: string, bpcVials: number, tbVials = 0) {
  const shop = await startPackingShop([line], 1);
  const [bpc, tb] = [
    await shop.stock('BPC', 'BPC-157', 10, { quantity: 30 }),
    await shop.stock('TB', 'TB-500', 5),
  ];
  const contents = [
    { peptideId: bpc.peptide.id, vials: bpcVials },
    { peptideId: tb.peptide.id, vials: tbVials },
  ].filter(({ vials }) => vials > 0);
  await shop.server.run(linkProduct, linkTo(idKeyOf(40), title, contents));
  await shop.syncAll();
  const [packer] = shop.packers;
  return {
    ...shop,
    bpc,
    tb,
    packer,
    asked: async () =>
      (await packer.progress(shop.orderId)).lines.map(
        ({ match, packed, needed, isUncounted }) =>
          `${match.certainty} ${match.peptides[0]?.name}: ${packed} of ${isUncounted ? '?' : needed}`,
      ),
  };
}

test('each product of a bundle is counted, stocked and printed by itself', async () => {
  const shop = await shopWith(STACK, STACK.name, 2, 1);
  const { packer, orderId, bpc, tb } = shop;
  const semax = await shop.stock('SEM', 'Semax', 10);
  await shop.syncAll();
  for (const vial of [tb, bpc, tb]) await packer.scan(orderId, vial);
  expect(await shop.asked()).toEqual(['certain BPC-157: 1 of 4', 'certain TB-500: 2 of 2']);
  expect(await packer.scan(orderId, tb)).toMatchObject({ kind: 'warned', target: 'full' });
  expect(await packer.scan(orderId, semax)).toMatchObject({ kind: 'warned', target: 'wrong' });
  for (const vial of [bpc, bpc, bpc]) await packer.scan(orderId, vial);
  await shop.syncAll();

  expect([await shop.levels(), await shop.bell()]).toEqual([{ BPC: 26, TB: 8, SEM: 10 }, []]);
  const { rows } = await readSlipContent(databaseSource(shop.server.services.db), orderId);
  expect(
    rows.map(({ item, ordered, packed }) => [item, ordered, packed?.batchCode, packed?.quantity]),
  ).toEqual([
    ['BPC-157 10mg (in Recovery Stack)', 4, 'BPC', 4],
    ['TB-500 5mg (in Recovery Stack)', 2, 'TB', 2],
  ]);
});

test('Quick Entry and REST fill a bundle one product at a time', async () => {
  const shop = await shopWith(STACK, STACK.name, 2, 1);
  await shop.server.run(
    recordOrder,
    anOrder([{ id: shop.tb.batch.id, take: 2 }], { orderNumber: '1001', customerName: '' }),
  );
  for (const batchCode of ['BPC', 'TB']) {
    const assigned = await shop.api.post('/api/orders/line-items/assign-batch', {
      wooCommerceOrderId: 501,
      lineItemId: 1,
      batchCode,
    });
    expect(assigned.body).toMatchObject({ batchCode });
  }
  expect([await shop.packed(), await shop.levels()]).toEqual([['2 on 1', '4 on 1'], { BPC: 26, TB: 8 }]);
});

test.each([
  ['a name that says nothing', 'Starter Kit', 'certain BPC-157: 0 of 20'],
  ['no count any more', 'BPC-157 10mg', 'likely BPC-157: 0 of ?'],
  ['a new name', 'Lab Pack (10mg)', 'certain BPC-157: 0 of 20'],
  ['another dose', 'TB-500 5mg x 1', 'certain TB-500: 0 of 2'],
  ['another pack size', 'BPC-157 10mg, 3 vials', 'certain BPC-157: 0 of 6'],
])('a kit that is linked by id, when its line has %s', async (_, name, asked) => {
  const shop = await shopWith({ name, productId: 40, quantity: 2 }, 'BPC-157 10mg Kit', 10);
  expect(await shop.asked()).toEqual([asked]);
});

test("a correction changes the link by id, and the store's changes are told in vials", async () => {
  const line = { name: 'Starter Kit', productId: 40, quantity: 1 };
  const shop = await shopWith(line, line.name, 10);
  const { packer, orderId, bpc } = shop;
  await packer.link(orderId, shop.linesOf([line])[0], [{ peptideId: bpc.peptide.id, vials: 2 }]);
  for (const vial of [bpc, bpc]) await packer.scan(orderId, vial);
  await shop.syncAll();
  expect(await shop.server.rows('productLinks')).toMatchObject([
    { productKey: 'id:40', contents: [{ vials: 2 }] },
  ]);

  await shop.changeInStore({ lines: shop.linesOf([{ ...line, quantity: 3 }]) });
  expect(await shop.bell()).toEqual([expect.stringContaining('“Starter Kit” went from 2 vials to 6')]);
});

test.each([
  ['a vial that became a kit', 'BPC-157 10mg', [1], 'BPC-157 10mg Kit', 'likely BPC-157: 0 of ?'],
  [
    'a bundle with another count',
    'BPC-157 10mg + 2x TB-500 5mg',
    [1, 2],
    'BPC-157 10mg + 3x TB-500 5mg',
    'unknown',
  ],
  ['a bundle with another dose', 'BPC-157 10mg + TB-500 5mg', [1, 1], 'BPC-157 5mg + TB-500 5mg', 'unknown'],
  [
    'a count that only its page shows',
    'BPC-157 10mg, 10 vials',
    [10],
    'BPC-157 10mg',
    'certain BPC-157: 0 of 10',
  ],
])('a link by id holds only while its title does: %s', async (_, title, [bpc, tb], name, asked) => {
  const shop = await shopWith({ name, productId: 40 }, title, bpc, tb);
  expect(await shop.asked()).toEqual([expect.stringContaining(asked)]);
});

test('an answer at the bench lapses when the store gives the same SKU another count', async () => {
  const line = { name: 'BPC-157 10mg (5 vials)', sku: 'KIT' };
  const shop = await shopWith(line, 'Another product', 1);
  await shop.packer.link(shop.orderId, shop.linesOf([line])[0], [
    { peptideId: shop.bpc.peptide.id, vials: 5 },
  ]);
  await shop.changeInStore({ lines: shop.linesOf([{ ...line, name: 'BPC-157 10mg (10 vials)' }]) });
  await shop.syncAll();
  expect(await shop.asked()).toEqual(['certain BPC-157: 0 of 10']);
});

test('a kit with no count is in doubt until someone gives one, whatever links or packs it', async () => {
  const line = { name: 'BPC-157 10mg Kit' };
  const shop = await shopWith(line, 'Another product', 1);
  const { packer, orderId, bpc } = shop;
  const [stored] = shop.linesOf([line]);
  await packer.link(orderId, stored, contentsOfOne(bpc.peptide.id));
  await shop.api.post('/api/orders/line-items/assign-batch', {
    wooCommerceOrderId: 501,
    lineItemId: 1,
    batchCode: 'BPC',
  });
  await shop.syncAll();
  expect(await shop.asked()).toEqual(['likely BPC-157: 1 of ?']);
  expect(await shop.bell()).toEqual([expect.stringContaining('not known how many vials')]);
  expect(await packer.scan(orderId, bpc)).toMatchObject({ kind: 'confirm' });

  await packer.link(orderId, stored, [{ peptideId: bpc.peptide.id, vials: 10 }]);
  await shop.syncAll();
  expect([await shop.asked(), await shop.bell()]).toEqual([['certain BPC-157: 1 of 10'], []]);
});

test('a bundle whose peptide is deleted is asked about, however plain its title', async () => {
  const shop = await shopWith({ name: 'BPC-157 10mg', productId: 40 }, 'BPC-157 10mg', 3);
  const spare = aPeptide({ name: 'Semax' });
  await shop.server.run(createPeptide, spare);
  const contents = [shop.bpc.peptide, spare].map(({ id }) => ({ peptideId: id, vials: 1 }));
  await shop.server.run(linkProduct, linkTo(idKeyOf(40), 'BPC-157 10mg', contents));
  await shop.server.run(deletePeptide, { id: spare.id }, { force: true });
  await shop.syncAll();
  expect(await shop.asked()).toEqual(['likely BPC-157: 0 of ?']);
});
