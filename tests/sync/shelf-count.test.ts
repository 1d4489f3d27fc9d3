import { expect } from 'vitest';
import { stepOf } from '#shared-types/commands/steps.ts';
import { editInventoryItem, removeStock } from '#shared-types/inventory/commands.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { inEitherOrder } from './two-tablets.ts';

async function countShelves(tablet: TestTablet, found: Record<string, number>) {
  const items = (await tablet.rows('inventoryItems')).filter(({ batchNumber }) => batchNumber in found);
  await tablet.runAll(
    items.map((item) => {
      const count = countOf(item, found[item.batchNumber]);
      return stepOf(editInventoryItem, { id: item.id, changes: {}, base: {}, count }, item.batchNumber);
    }),
  );
}

async function shelvesOf(tablet: TestTablet) {
  const items = await tablet.rows('inventoryItems');
  return Object.fromEntries(items.map((item) => [item.batchNumber, item]));
}

inEitherOrder(
  'rule 5: a count of the shelves undoes no sale made offline, and dates an item that agreed',
  async (shop) => {
    const { X } = await shelvesOf(shop.b);
    expect(X.lastCountedAt).toBeNull();
    await countShelves(shop.a, { X: 9, Y: 10 });
    await shop.b.run(removeStock, { id: X.id, quantity: 2, reason: 'sale' });
    await shop.sync();

    expect(await shelvesOf(shop.b)).toMatchObject({
      X: { stockLevel: 7, lastCountedAt: expect.any(String) },
      Y: { stockLevel: 10, movementCount: 1, lastCountedAt: expect.any(String) },
    });
    expect(await shop.kinds()).toEqual(['recount']);
  },
);

inEitherOrder('rule 5: two people who count one shelf book its difference once', async (shop) => {
  await countShelves(shop.a, { X: 8, Y: 11 });
  await countShelves(shop.b, { X: 8 });
  await shop.sync();

  expect(await shelvesOf(shop.a)).toMatchObject({ X: { stockLevel: 8 }, Y: { stockLevel: 11 } });
  expect(await shop.kinds()).toEqual([]);
});
