import { expect, test, vi } from 'vitest';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { attachAllocationsToLines } from '#shared-types/packing/attach-to-lines.ts';
import { totalsAfter } from '#shared-types/packing/packing-totals.ts';
import { contentsOfOne, linkFor, linkProduct } from '#shared-types/product-matching/link-product.ts';
import { anOrder } from '#tests/support/inputs.ts';
import { startPackingShop } from './packing-shop.ts';

const BPC = { name: 'BPC-157 10mg', quantity: 3 };
const NICKNAMED = { id: 1, name: 'Wolverine', sku: 'WOLF', attributes: [], quantity: 2 };

test('scans that arrive together each count once, and the one too many is stopped', async () => {
  const {
    orderId,
    packers: [packer],
    ...shop
  } = await startPackingShop([BPC, { ...BPC, quantity: 1.5 }], 1);
  const vial = await shop.stock('A', 'BPC-157', 10);
  await shop.syncAll();

  const outcomes = await Promise.all(Array.from({ length: 6 }, () => packer.scan(orderId, vial)));
  await shop.syncAll();

  expect(outcomes.map(({ kind }) => kind)).toEqual([...Array<string>(5).fill('packed'), 'warned']);
  expect(await shop.packed()).toEqual(['2 on 2', '3 on 1']);
  expect(await shop.levels()).toEqual({ A: 5 });
  expect(await shop.bell()).toEqual([]);
});

test('a pull that lands in the middle of a scan loses none of the vials that it brings', async () => {
  const {
    orderId,
    packers: [a, b],
    tablets: [tabletA, tabletB],
    ...shop
  } = await startPackingShop([BPC], 2);
  const vial = await shop.stock('A', 'BPC-157', 10);
  await shop.syncAll();
  await a.scan(orderId, vial);
  await a.scan(orderId, vial);
  await tabletA.syncFully();

  const run = tabletB.run.bind(tabletB);
  vi.spyOn(tabletB, 'run').mockImplementationOnce(async (...save) => {
    await tabletB.syncFully();
    return run(...save);
  });
  await b.scan(orderId, vial);
  await shop.syncAll();

  expect([await shop.packed(), await shop.levels(), await shop.bell()]).toEqual([['3 on 1'], { A: 7 }, []]);
});

test('vials too many, recorded anyway, are one item under the bell until they are taken out', async () => {
  const {
    orderId,
    packers: [packer],
    ...shop
  } = await startPackingShop([{ ...BPC, quantity: 1 }], 1);
  const [vial, water] = [
    await shop.stock('A', 'BPC-157', 10),
    await shop.stock('W', 'Bacteriostatic Water', 30),
  ];
  await shop.syncAll();

  for (const each of [vial, vial, vial, water, water]) await packer.scan(orderId, each, { force: true });
  await shop.syncAll();
  const tooMuchWater = 'has 2 vials of “Bacteriostatic Water (Free)”, 1 too many.';
  expect(await shop.bell()).toEqual([
    `wrong-product: Order 1001: it has 3 vials of “BPC-157 10mg”, 2 too many. It ${tooMuchWater}`,
  ]);

  await packer.change(orderId, (now) => totalsAfter(now, [{ batchId: vial.batch.id, lineId: 1, vials: -2 }]));
  await shop.syncAll();
  expect(await shop.bell()).toEqual([`wrong-product: Order 1001: it ${tooMuchWater}`]);
});

test('a wrong dose, a stranger and an expired batch are stopped, and go under the bell if recorded anyway', async () => {
  const {
    orderId,
    packers: [packer],
    ...shop
  } = await startPackingShop([BPC], 1);
  const vials = [
    await shop.stock('WEAK', 'BPC-157', 5),
    await shop.stock('OTHER', 'Semax', 10),
    await shop.stock('OLD', 'BPC-157', 10, { expiryDate: '2026-06-14' }),
  ];
  await shop.syncAll();

  for (const vial of vials) expect(await packer.scan(orderId, vial)).toMatchObject({ kind: 'warned' });
  await shop.syncAll();
  expect(await shop.packed()).toEqual([]);

  for (const vial of vials) await packer.scan(orderId, vial, { force: true });
  await shop.syncAll();
  expect(await shop.levels()).toEqual({ WEAK: 9, OTHER: 9, OLD: 9 });
  expect((await shop.bell()).sort()).toEqual([
    'unfit-batch: Order 1001: batch OLD expired on 06/14/2026.',
    'wrong-product: Order 1001: batch WEAK is BPC-157 5mg, but the line is “BPC-157 10mg”. Batch OTHER is Semax 10mg, which is not on the order.',
  ]);
});

test('a confirmed product is remembered on every tablet, and can be corrected', async () => {
  const {
    orderId,
    packers: [a, b],
    ...shop
  } = await startPackingShop([NICKNAMED], 2);
  const [bpc, tb] = [await shop.stock('A', 'BPC-157', 10), await shop.stock('B', 'TB-500', 10)];
  await shop.syncAll();
  expect(await a.scan(orderId, bpc)).toMatchObject({ kind: 'confirm', lines: [{ line: NICKNAMED }] });

  await a.link(orderId, NICKNAMED, contentsOfOne(bpc.peptide.id));
  await shop.syncAll();
  expect(await b.scan(orderId, tb)).toMatchObject({ kind: 'warned', target: 'wrong' });

  await b.link(orderId, NICKNAMED, contentsOfOne(tb.peptide.id));
  await shop.syncAll();
  expect(await a.scan(orderId, tb)).toMatchObject({ kind: 'packed' });
  expect(await shop.server.rows('productLinks')).toMatchObject([
    { contents: [{ peptideId: tb.peptide.id }] },
  ]);
  expect(await shop.bell()).toEqual([]);
});

test('two tablets that confirm different products keep the first, and offer the other', async () => {
  const {
    orderId,
    packers: [a, b],
    ...shop
  } = await startPackingShop([NICKNAMED], 2);
  const { peptide } = await shop.stock('A', 'BPC-157', 10);
  await shop.syncAll();

  await a.link(orderId, NICKNAMED, contentsOfOne(null));
  await b.link(orderId, NICKNAMED, contentsOfOne(peptide.id));
  await shop.syncAll();

  expect(await shop.server.rows('productLinks')).toMatchObject([{ contents: [] }]);
  expect(await shop.server.rows('attentionItems')).toMatchObject([
    { fixes: [{ label: 'Use BPC-157 10mg' }] },
  ]);
  await expect(shop.server.run(linkProduct, { ...linkFor(NICKNAMED, []), id: 'other' })).rejects.toThrow(
    'The id is not that of this store product',
  );
});

test.each([3, 2])(
  '3 scans on one tablet and %d on another take stock once, and ask what went out',
  async (second) => {
    const {
      orderId,
      packers: [a, b],
      ...shop
    } = await startPackingShop([BPC], 2);
    const vial = await shop.stock('A', 'BPC-157', 10);
    await shop.syncAll();

    for (let count = 0; count < 3; count++) await a.scan(orderId, vial);
    for (let count = 0; count < second; count++) await b.scan(orderId, vial);
    await shop.syncAll();

    expect(await shop.levels()).toEqual({ A: 7 });
    expect(await shop.bell()).toEqual([
      expect.stringMatching(`^packed-twice: .*Both recorded ${second} × A`),
    ]);
  },
);

test('one line filled from different batches on two tablets keeps both, under the bell', async () => {
  const {
    orderId,
    packers: [a, b],
    ...shop
  } = await startPackingShop([{ ...BPC, quantity: 1 }], 2);
  const [first, second] = [await shop.stock('A', 'BPC-157', 10), await shop.stock('B', 'BPC-157', 10)];
  await shop.syncAll();

  await a.scan(orderId, first);
  await b.scan(orderId, second);
  await shop.syncAll();

  expect(await shop.levels()).toEqual({ A: 9, B: 9 });
  expect(await shop.bell()).toEqual([expect.stringContaining('2 vials of “BPC-157 10mg”, 1 too many')]);
});

test.each([
  {
    change: { status: 'cancelled' },
    reason: 'it was cancelled in the store, and should not be sent',
  },
  { change: { status: 'refunded' }, reason: 'it was refunded in the store, and should not be sent' },
  { change: { lines: [] }, reason: 'for a line that the store has removed' },
])('packing that crosses a change in the store is kept: $reason', async ({ change, reason }) => {
  const {
    orderId,
    packers: [packer],
    ...shop
  } = await startPackingShop([BPC], 1);
  const vial = await shop.stock('A', 'BPC-157', 10);
  const add = (vials: number) =>
    packer.change(orderId, (now) => totalsAfter(now, [{ batchId: vial.batch.id, lineId: 1, vials }]));
  await shop.syncAll();

  await shop.changeInStore(change);
  await packer.scan(orderId, vial);
  await shop.syncAll();
  expect(await shop.levels()).toEqual({ A: 9 });
  expect(await shop.bell()).toEqual([expect.stringMatching(`^order-changed: .*${reason}`)]);

  await expect(add(1)).rejects.toThrow(reason);
  await add(-1);
  await shop.syncAll();
  expect(await shop.levels()).toEqual({ A: 10 });
});

test('a scan carries on from a Quick Entry of the same batch', async () => {
  const {
    orderId,
    packers: [packer],
    ...shop
  } = await startPackingShop([BPC], 1);
  const vial = await shop.stock('A', 'BPC-157', 10);
  await shop.server.run(recordOrder, anOrder([{ id: vial.batch.id, take: 2 }], { orderNumber: '1001' }));
  await shop.syncAll();

  expect(await packer.scan(orderId, vial)).toMatchObject({ kind: 'packed', progress: { missing: 0 } });
  await shop.syncAll();

  expect(await shop.packed()).toEqual(['3 on 1']);
  expect(await shop.levels()).toEqual({ A: 7 });
});

test('attaching ties entries by hand to certain lines only, and moves no stock', async () => {
  const { server, orderId, ...shop } = await startPackingShop([{ name: 'Semax' }, BPC]);
  const [bpc, semax] = [await shop.stock('A', 'BPC-157', 10), await shop.stock('S', 'Semax', 10)];
  await server.run(
    recordOrder,
    anOrder([{ id: bpc.batch.id, take: 2 }, semax.batch], { orderNumber: '1001' }),
  );
  const movements = await server.rows('movements');

  expect((await server.run(attachAllocationsToLines, { id: orderId })).changes).toMatchObject([
    { table: 'allocations' },
  ]);
  expect((await server.run(attachAllocationsToLines, { id: orderId })).changes).toEqual([]);

  expect(await shop.packed()).toEqual(['1 on null', '2 on 2']);
  expect(await server.rows('movements')).toEqual(movements);
});
