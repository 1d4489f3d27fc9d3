import { expect } from 'vitest';
import { addStock } from '#shared-types/inventory/commands.ts';
import { type LineFields, startPackingShop } from '#tests/packing/packing-shop.ts';
import { addPerson } from '#tests/support/staff.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';

export const ADA = 'Ada Sample';
export const BEN = 'Ben Sample';
export const CY = 'Cy Sample';

/** Packers Ada and Cy, owner Ben, ten vials of batch X, and store order 1001. Ada and Ben each have a tablet. */
export async function startStaffedShop(lines: LineFields[] = [{ name: 'BPC-157 10mg', quantity: 2 }]) {
  const shop = await startPackingShop(lines);
  const { server } = shop;
  const ada = await addPerson(server, ADA, 'packer');
  const ben = await addPerson(server, BEN, 'owner');
  await addPerson(server, CY, 'packer');
  const x = await shop.stock('X', 'BPC-157', 10);
  const [item] = await server.rows('inventoryItems');
  return {
    ...shop,
    ada,
    ben,
    x,
    item: item!,
    adas: await shop.addTablet(ADA),
    bens: await shop.addTablet(BEN),
    addVials: (tablet: TestTablet, quantity: number) =>
      tablet.run(addStock, { id: item!.id, quantity, reason: 'restock' }),
    /** The movements after the opening stock, each as "+2 by Ada Sample". */
    async moves() {
      const movements = (await server.rows('movements')).sort((a, b) => a.sequence - b.sequence).slice(1);
      return movements.map(({ delta, madeBy }) => `${delta} by ${madeBy.replace(/, Tablet \w+$/, '')}`);
    },
    passDays(days: number) {
      server.time.now = new Date(server.time.now.getTime() + days * 86_400_000);
    },
  };
}

/** All that a tablet stores, as text. */
export async function storageOf({ db }: TestTablet) {
  expect(db.tables.length).toBeGreaterThan(5);
  return JSON.stringify(await Promise.all(db.tables.map((table) => table.toArray())));
}
