import { expect } from 'vitest';
import type { Envelope } from '#shared-types/commands/command.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import { SYNCED_TABLES, TABLE_NAMES, type Row, type TableName } from '#shared-types/commands/tables.ts';
import { returnedIn } from '#shared-types/packing/allocation.ts';
import { selectRows } from '#sync-server/data/rows.ts';
import type { Shop } from '#tests/support/shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { packersShare, type Tables } from './people.ts';

export type Server = Shop['server'];

const byId = <Item extends { id: string }>(rows: Item[]) => rows.sort((a, b) => (a.id < b.id ? -1 : 1));
export const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
export const allRows = async <Table extends TableName>({ services }: Server, table: Table) =>
  byId((await selectRows(services.db, table)) as Row<Table>[]);

function stockMoves(saved: Envelope[]) {
  return saved
    .filter(({ name }) => /^inventory\.(add|remove)Stock$/.test(name))
    .map(({ input }) => input as { id: string; notes: string });
}

/**
 * At every step: a tab shows each stock move that its tablet saved, once, and levels that add up. A move that was held
 * for an owner, or has grown too old for a packer's tablet, shows at most once.
 */
export async function checkOwnWork(
  tab: TestTablet,
  saved: Envelope[],
  mayBeAway: (move: Envelope) => boolean,
) {
  const movements = await tab.rows('movements');
  for (const { notes } of stockMoves(saved))
    expect(
      movements.filter((each) => each.notes === notes).length,
      'times that a tab shows its own work',
    ).toBeLessThan(2);
  for (const { id, notes } of stockMoves(saved.filter((move) => !mayBeAway(move)))) {
    // After a restore, an item is away until a log that has it is handed back.
    const expected = (await tab.get('inventoryItems', id)) ? 1 : 0;
    expect(
      movements.filter((movement) => movement.notes === notes).length,
      'times that a tab shows its own work',
    ).toBe(expected);
  }
  const items = await tab.rows('inventoryItems');
  if (tab.role === 'owner') return checkLevels(items, movements);
  for (const { id, movementCount, stockLevel } of items) {
    const last = movements.find(({ itemId, sequence }) => itemId === id && sequence === movementCount);
    if (last) expect(last.previousStock + last.delta, 'the sum of movements').toBe(stockLevel);
  }
}

function checkLevels(items: Row<'inventoryItems'>[], movements: Row<'movements'>[]) {
  for (const item of items) {
    const own = movements.filter(({ itemId }) => itemId === item.id).sort((a, b) => a.sequence - b.sequence);
    const deltas = own.map(({ delta }) => delta);
    expect(sum(deltas), 'the sum of movements').toBe(item.stockLevel);
    expect(
      own.map(({ previousStock }) => previousStock),
      'stock before each movement',
    ).toEqual(deltas.map((_, index) => sum(deltas.slice(0, index))));
  }
}

/** At the end: every command that a surviving tablet saved, or had in its log, was applied or is kept under the bell. */
export async function checkNothingLost(server: Server, saved: Envelope[], logged: string[]) {
  const outcomes = new Map<string, string>(
    (await server.services.db('receipts').select('id', 'outcome')).map(({ id, outcome }) => [id, outcome]),
  );
  const kept = (await allRows(server, 'attentionItems')).flatMap(({ refusedCommand }) =>
    refusedCommand ? JSON.parse(refusedCommand).id : [],
  );
  const isLost = (id: string) => outcomes.get(id) !== 'applied' && !kept.includes(id);
  expect(
    saved.filter(({ id }) => isLost(id)).map(({ name }) => name),
    'saved commands that were lost',
  ).toEqual([]);
  expect(logged.filter(isLost), 'logged commands that were lost').toEqual([]);
  const applied = saved.filter(({ id }) => outcomes.get(id) === 'applied');

  const notes = (await allRows(server, 'movements')).map((movement) => movement.notes);
  for (const move of stockMoves(applied))
    expect(notes.filter((each) => each === move.notes).length, 'times that a move was booked').toBe(1);

  const inputsOf = (command: string) =>
    applied
      .filter(({ name }) => name === command)
      .map(({ input }) => input as { id: string; coaFile?: string });
  const withdrawn = await server.services
    .db('receipts')
    .where({ name: 'recalls.withdraw', outcome: 'applied' })
    .pluck('subjectId');
  for (const { id } of inputsOf('recalls.create')) {
    expect((await server.get('recalls', id))?.withdrawnAt === null, 'a recall is in force').toBe(
      !withdrawn.includes(id),
    );
  }
  const files = await server.services.db('fileContents').pluck('id');
  expect(files, 'stored files').toEqual(
    expect.arrayContaining(
      [...inputsOf('batches.create'), ...inputsOf('labReports.add')].flatMap(({ coaFile }) => coaFile ?? []),
    ),
  );
}

export async function checkBooks(server: Server) {
  const [movements, allocations] = [await allRows(server, 'movements'), await server.rows('allocations')];
  checkLevels(await allRows(server, 'inventoryItems'), movements);
  for (const batch of await allRows(server, 'batches')) {
    expect(batch.packedQuantity, 'packed quantity').toBe(
      sum(allocations.filter(({ batchId }) => batchId === batch.id).map(({ quantity }) => quantity)),
    );
    expect(batch.returnedQuantity, 'returned quantity').toBe(
      returnedIn(allocations.filter(({ batchId }) => batchId === batch.id)),
    );
    if (batch.packedQuantity > 0) expect(batch.deletedAt, 'a packed batch is not deleted').toBeNull();
  }
  for (const { id } of await allRows(server, 'inventoryItems')) {
    const taken = allocations.flatMap((each) => each.taken).filter(({ itemId }) => itemId === id);
    const packed = movements.filter(
      ({ itemId, allocationId, reason }) => itemId === id && allocationId !== null && reason !== 'damage',
    );
    expect(
      sum(taken.map(({ quantity }) => quantity)) + sum(packed.map(({ delta }) => delta)),
      'stock not accounted for',
    ).toBe(0);
  }
  const liveOrderIds = (await server.rows('orders')).map(({ id }) => id);
  for (const { orderId, taken, quantity, restocked, writtenOff } of allocations) {
    expect(Math.min(restocked, writtenOff), 'returns of an allocation').toBeGreaterThanOrEqual(0);
    expect(sum(taken.map((part) => part.quantity)), 'stock taken by an allocation').toBeLessThanOrEqual(
      quantity - restocked - writtenOff,
    );
    expect(liveOrderIds, "an allocation's order").toContain(orderId);
  }
  const keys = allocations.map(({ orderId, batchId, lineId }) => `${orderId} ${batchId} ${lineId}`);
  expect(new Set(keys).size, 'distinct allocations').toBe(keys.length);
}

/** Each command that was applied is in history under the person who saved it, whoever's session sent it. */
export async function checkAuthorsStay(server: Server, savedBy: Map<string, string | null>) {
  for (const { id, personName } of await server.services.db('receipts'))
    if (savedBy.has(id)) expect(personName, 'the author of a command').toBe(savedBy.get(id));
}

/** Returns the shop that all copies agree on, a packer's as far as it goes. */
export async function checkConverged(server: Server, tabs: TestTablet[]) {
  const shop = {} as Tables;
  for (const table of TABLE_NAMES) Reflect.set(shop, table, await allRows(server, table));
  const forPacker = packersShare(shop, server.time.now);
  for (const tab of tabs) {
    for (const table of TABLE_NAMES) {
      const rows = await tab.rows(table);
      const forOwner = SYNCED_TABLES.some((each) => each === table)
        ? (shop[table] as Row[]).filter(isLive)
        : [];
      expect(rows, `${table} on a tab`).toEqual(tab.role === 'owner' ? forOwner : forPacker(table));
    }
    const { person } = tab.view.state.value!.meta;
    expect(tab.role, "a tab's role").toBe(shop.staff.find(({ id }) => id === person?.id)?.role ?? 'owner');
    if (tab.role === 'owner') continue;
    const stored = JSON.stringify([await tab.db.blocks.toArray(), await tab.db.outbox.toArray()]);
    expect(stored, "a packer's storage").not.toMatch(/Northfield|@example|Retest failed/);
  }
  return shop;
}
