import { describe, expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import {
  addStock,
  createInventoryItem,
  deleteInventoryItem,
  editInventoryItem,
  removeStock,
} from '#shared-types/inventory/commands.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { aBatch, anOrder, aPeptide } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import { NO_SIGNAL, WORKING, type TestTablet } from '#tests/support/test-tablet.ts';

/** Two tablets that both know of one batch with this many vials in inventory. */
async function shopWithStock(quantity: number, batchFields = {}) {
  const { server, tablets, syncAll } = await startShop({ tablets: 2 });
  const id = newId();
  const peptide = aPeptide();
  const batch = aBatch(peptide, { quantity, inventoryItemId: id, ...batchFields });
  await server.run(createPeptide, peptide);
  await server.run(createBatch, batch);
  await syncAll();
  const itemOn = async (tablet: TestTablet) => (await tablet.get('inventoryItems', id))!;
  const ledger = async () => (await server.rows('movements')).sort((a, b) => a.sequence - b.sequence);

  return {
    server,
    a: tablets[0],
    b: tablets[1],
    id,
    batch,
    itemOn,
    ledger,
    syncAll,
    take: (tablet: TestTablet, vials: number) =>
      tablet.run(removeStock, { id, quantity: vials, reason: 'sale' }),
    count: async (tablet: TestTablet, counted: number) =>
      tablet.run(editInventoryItem, {
        id,
        changes: {},
        base: {},
        count: countOf(await itemOn(tablet), counted),
      }),

    /** After a sync, every copy has this level and these items under the bell, and the same unbroken ledger. */
    async expectEverywhere(stockLevel: number, bell: string[] = []) {
      await syncAll();
      for (const copy of [server, ...tablets]) {
        expect(await copy.get('inventoryItems', id)).toMatchObject({ stockLevel, deletedAt: null });
        expect((await copy.rows('attentionItems')).map(({ kind }) => kind)).toEqual(bell);
        expect(await copy.rows('movements')).toEqual(await server.rows('movements'));
      }
      let level = 0;
      for (const { previousStock, delta } of await ledger()) {
        expect(previousStock).toBe(level);
        level += delta;
      }
      expect(level).toBe(stockLevel);
    },
  };
}

describe('rule 5', () => {
  test('moves made apart all count, and the server fills in before and after, whatever the clocks say', async () => {
    const { a, b, id, take, ledger, expectEverywhere } = await shopWithStock(10);
    b.hardware.now = () => new Date('2025-06-15T12:00:00Z');
    await take(a, 3);
    await take(b, 4);
    await b.run(addStock, { id, quantity: 20, reason: 'restock' });

    await expectEverywhere(23);
    expect((await ledger()).map(({ previousStock }) => previousStock)).toEqual([0, 10, 7, 3]);
  });

  test('10 counted as 8 on two tablets is 8, not 6', async () => {
    const { a, b, count, ledger, expectEverywhere } = await shopWithStock(10);
    await count(a, 8);
    await count(b, 8);

    await expectEverywhere(8);
    expect(await ledger()).toHaveLength(2);
  });

  test('of two counts that disagree the first stands, and the bell gives both figures', async () => {
    const { server, a, b, count, expectEverywhere } = await shopWithStock(10);
    await count(a, 8);
    await count(b, 7);

    await expectEverywhere(8, ['recount']);
    expect((await server.rows('attentionItems'))[0]?.message).toContain('left 8 on record and found 7');
  });

  test.each(['the count', 'the removal'])(
    'a removal that crosses a count asks for a recount when %s syncs first',
    async (first) => {
      const { a, b, count, take, expectEverywhere } = await shopWithStock(10);
      await count(first === 'the count' ? a : b, 8);
      await take(first === 'the count' ? b : a, 3);

      await expectEverywhere(5, ['recount']);
    },
  );

  test('so does packing, even if the count found no difference', async () => {
    const { a, b, batch, count, expectEverywhere } = await shopWithStock(10);
    await count(a, 10);
    await b.run(recordOrder, anOrder([{ id: batch.id, take: 2 }]));

    await expectEverywhere(8, ['recount']);
  });

  test('work done in sight of a count asks for nothing', async () => {
    const { a, b, count, take, syncAll, expectEverywhere } = await shopWithStock(10);
    await take(a, 1);
    await count(a, 8);
    await take(a, 1);
    await count(a, 6);
    await syncAll();
    await take(b, 2);

    await expectEverywhere(4);
  });

  test('an edit that leaves the level alone undoes no movement', async () => {
    const { a, b, id, take, itemOn, expectEverywhere } = await shopWithStock(10);
    await take(a, 3);
    await b.run(editInventoryItem, { id, changes: { location: 'B2' }, base: { location: '' } });

    await expectEverywhere(7);
    expect((await itemOn(a)).location).toBe('B2');
  });
});

test('stock 5, and two offline tablets take 3 each: both are kept, and the shortfall is flagged', async () => {
  const { a, b, take, expectEverywhere } = await shopWithStock(5);
  await take(a, 3);
  await take(b, 3);

  await expectEverywhere(-1, ['oversold']);
});

test('a removal whose reply is lost is sent again, counts once, and never shows twice', async () => {
  const { server, a, id, take, itemOn, ledger, expectEverywhere } = await shopWithStock(10);
  await take(a, 2);
  const levelsShown = new Set<number>();
  const look = async () => levelsShown.add((await itemOn(a)).stockLevel);
  let pushes = 0;
  a.hardware.network = async (path, init, forward) => {
    await look();
    const reply = await WORKING(path, init, forward);
    await look();
    if (path.endsWith('/push')) pushes++;
    return pushes === 1 ? NO_SIGNAL(path, init, forward) : reply;
  };

  await a.syncFully();
  expect(await server.get('inventoryItems', id)).toMatchObject({ stockLevel: 8 });
  await expectEverywhere(8);

  expect(pushes).toBe(2);
  expect([...levelsShown]).toEqual([8]);
  expect((await ledger()).map(({ delta }) => delta)).toEqual([10, -2]);
});

test.each(['take', 'count'] as const)('an item deleted elsewhere comes back for a %s', async (work) => {
  const shop = await shopWithStock(10);
  await shop.a.run(deleteInventoryItem, { id: shop.id });
  await shop[work](shop.b, 5);

  await shop.expectEverywhere(5, ['restored']);
});

test('undoing an order puts its stock back once, even on two tablets', async () => {
  const { a, b, batch, expectEverywhere } = await shopWithStock(10);
  const order = anOrder([{ id: batch.id, take: 4 }]);
  await a.run(recordOrder, order);
  await expectEverywhere(6);

  for (const tablet of [a, b]) await tablet.run(deleteOrder, { id: order.id });

  await expectEverywhere(10);
});

test('vials that did not return stay out of stock', async () => {
  const { a, batch, expectEverywhere } = await shopWithStock(10);
  const order = anOrder([{ id: batch.id, take: 4 }]);
  await a.run(recordOrder, order);
  await a.run(deleteOrder, { id: order.id, vialsReturned: false });

  await expectEverywhere(6);
});

test('an expired batch is written off with no warning', async () => {
  const { a, id, expectEverywhere } = await shopWithStock(10, { expiryDate: '2026-05-01' });
  await a.run(removeStock, { id, quantity: 10, reason: 'expired' });

  await expectEverywhere(0);
});

test("a second item for a batch, or one with another product's code, asks first", async () => {
  const { a, batch } = await shopWithStock(10);
  const other = aPeptide({ name: 'Semax', prefix: 'SEM010' });
  await a.run(createPeptide, other);
  const add = (peptideId: string) =>
    a.run(createInventoryItem, { id: newId(), peptideId, batchNumber: batch.batchCode.toLowerCase() });

  await expect(add(batch.peptideId)).rejects.toMatchObject({
    questions: [expect.stringContaining('already has an inventory item')],
  });
  await expect(add(other.id)).rejects.toThrow('is of another product');
});
