import { expect, test } from 'vitest';
import { CatalogueIndex } from '#pwa/data/catalogue.ts';
import { OrderIndex } from '#pwa/features/orders/order-index.ts';
import { confirmRelabelling, recodeBatch } from '#shared-types/batches/code-claims.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { SYNCED_TABLES } from '#shared-types/commands/tables.ts';
import { Dice } from '#tests/simulation/dice.ts';
import { saveSomething } from '#tests/simulation/save-something.ts';
import { aBatch, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';

/** What the Orders screen is drawn from. */
async function screenOf({ view }: TestTablet, keeper = new CatalogueIndex(), index = new OrderIndex()) {
  for (const name of SYNCED_TABLES) await view.load(name);
  await view.refresh();
  const catalogue = keeper.catalogueOf({
    batches: view.table('batches')!,
    peptides: view.table('peptides')!,
    recalls: view.table('recalls')!,
    items: view.table('inventoryItems')!,
    claims: view.table('codeClaims')!,
    today: TODAY,
  });
  const batchTexts = new Map(catalogue.entries.map(({ batch }) => [batch.id, batch.batchCode]));
  const rows = { orders: view.table('orders')!, allocations: view.table('allocations')!, batchTexts };
  return { catalogue, orders: index.list(rows, 'orderNumber') };
}

test('a tab that follows every change shows what a new tab would', async () => {
  const { tablets } = await startShop({ tablets: 2 });
  const [watched] = tablets;
  const [dice, keeper, index] = [new Dice(1), new CatalogueIndex(), new OrderIndex()];
  let mostOrders = 0;
  for (let step = 0; step < 300; step++) {
    const tablet = dice.pick(tablets);
    await (dice.chance(15) ? tablet.syncFully() : saveSomething(tablet, dice));
    if (dice.chance(50)) continue;
    const [kept, fresh] = [await screenOf(watched, keeper, index), await screenOf(watched.openTab())];
    expect(kept.catalogue.entries).toEqual(fresh.catalogue.entries);
    for (const entry of kept.catalogue.entries) expect(kept.catalogue.byId.get(entry.batch.id)).toBe(entry);
    expect(kept.orders).toEqual(fresh.orders);
    mostOrders = Math.max(mostOrders, kept.orders.ascending.length);
  }
  expect(mostOrders).toBeGreaterThan(2);
});

test('until its vials are relabelled, a batch answers to its old code too', async () => {
  const { server, tablets, syncAll } = await startShop({ tablets: 2 });
  const peptide = await server.given.peptide();
  await syncAll();
  const [keeps, changes] = [aBatch(peptide, { batchCode: 'LOT-1' }), aBatch(peptide, { batchCode: 'LOT-1' })];
  await tablets[0].run(createBatch, keeps);
  await tablets[1].run(createBatch, changes);
  await syncAll();
  const scan = async () =>
    (await (await screenOf(tablets[0])).catalogue.resolve('lot-1')).map(({ batch }) => batch.id);

  await tablets[0].run(recodeBatch, { id: changes.id, batchCode: 'LOT-2' });
  expect(await scan()).toEqual([keeps.id, changes.id]);
  await tablets[0].run(confirmRelabelling, { id: changes.id, oldCode: 'LOT-1' });
  expect(await scan()).toEqual([keeps.id]);
});
