import { expect, test } from 'vitest';
import type { BatchFields } from '#shared-types/batches/batch-fields.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { addStock, editInventoryItem } from '#shared-types/inventory/commands.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { startPackingShop } from '#tests/packing/packing-shop.ts';
import { anOrder } from '#tests/support/inputs.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { inEitherOrder } from './two-tablets.ts';

function correct(tablet: TestTablet, batch: Batch, changes: Partial<BatchFields>, withInventory = true) {
  return tablet.run(editBatch, { ...editOf<BatchFields>(batch, changes), withInventory });
}

inEitherOrder('one correction made on two tablets reaches the inventory item once', async (shop) => {
  const { a, b, x, y, server } = shop;
  await b.run(recordOrder, anOrder([{ ...x.batch, take: 2 }]));
  for (const tablet of [a, b])
    await correct(tablet, x.batch, { quantity: 25, priceCents: 900, sellerName: 'Harbor Labs' });
  await correct(a, y.batch, { quantity: 25, priceCents: 900 }, false);
  await shop.sync();

  const items = (await server.rows('inventoryItems')).toSorted((one, other) =>
    one.batchKey < other.batchKey ? -1 : 1,
  );
  expect(items).toMatchObject([
    { stockLevel: 23, unitCostCents: 900, supplier: 'Harbor Labs' },
    { stockLevel: 10, unitCostCents: 1875 },
  ]);
  expect((await server.rows('movements')).filter(({ reason }) => reason === 'adjustment')).toMatchObject([
    { delta: 15, notes: 'Batch quantity corrected from 10 to 25' },
  ]);
  expect(await shop.kinds()).toEqual([]);
});

test('a level that was counted or put right by hand, and a cost of its own, stay as they are', async () => {
  const shop = await startPackingShop([{ name: 'BPC-157 10mg' }], 1);
  const [x, y] = [await shop.stock('X', 'BPC-157', 10), await shop.stock('Y', 'BPC-157', 10)];
  await shop.syncAll();
  const [tablet] = shop.tablets;
  const itemOf = async (code: string) =>
    (await tablet.rows('inventoryItems')).find(({ batchKey }) => batchKey === code)!;
  const counted = await itemOf('X');
  const ownCost = { changes: { unitCostCents: 2000 }, base: { unitCostCents: 1875 } };
  await tablet.run(editInventoryItem, { id: counted.id, ...ownCost, count: countOf(counted, 24) });
  await tablet.run(addStock, { id: (await itemOf('Y')).id, quantity: 15, reason: 'adjustment' });

  for (const { batch } of [x, y]) await correct(tablet, batch, { quantity: 25, priceCents: 900 });
  expect(await itemOf('X')).toMatchObject({ stockLevel: 24, unitCostCents: 2000 });
  expect(await itemOf('Y')).toMatchObject({ stockLevel: 25, unitCostCents: 900 });
});

test('an item goes with its deleted batch, and comes back with it if the batch was packed meanwhile', async () => {
  const shop = await startPackingShop([{ name: 'BPC-157 10mg' }], 2);
  const [x, y, z] = [
    await shop.stock('X', 'BPC-157', 10),
    await shop.stock('Y', 'BPC-157', 10),
    await shop.stock('Z', 'BPC-157', 10),
  ];
  await shop.syncAll();
  const [office, bench] = shop.tablets;
  for (const { batch } of [x, y]) await office.run(deleteBatch, { id: batch.id, withInventory: true });
  await office.run(deleteBatch, { id: z.batch.id });
  await bench.run(recordOrder, anOrder([{ ...y.batch, take: 2 }]));
  await shop.syncAll();
  expect(await shop.levels()).toEqual({ Y: 8, Z: 10 });
});
