import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { keyFieldsOf, keyOf } from '#pwa/sync/storage/block.ts';
import type { OutboxEntry } from '#pwa/sync/storage/stored-records.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import { ROW_SCHEMAS, SYNCED_TABLES, type TableName } from '#shared-types/commands/tables.ts';
import { checkBooks } from '#tests/simulation/checks.ts';
import { Dice } from '#tests/simulation/dice.ts';
import { saveSomething } from '#tests/simulation/save-something.ts';
import { signInAndSync } from '#tests/support/restore.ts';
import { startShop } from '#tests/support/shop.ts';
import { TestTablet } from '#tests/support/test-tablet.ts';
import { install, readStoredTablet, writeStoredTablet } from './stored-tablet.ts';

/** One file for each released format of a tablet's IndexedDB. Add to them, and never change one. */
const FIXTURES = new URL('../fixtures/tablets/', import.meta.url);

/** As IndexedDB numbers it. */
const FORMAT_1 = 10;

/** The stored tablets' logs are sealed under this secret. */
async function startStoredShop() {
  const shop = await startShop();
  await shop.server.services
    .db('syncState')
    .update({ slipSecret: '00000000-0000-4000-8000-000000000001', shopId: 'stored', predatesLog: true });
  return shop;
}

/** Confirmed rows, a log, and an outbox with every command that the dice can find a use for. */
async function doADaysWork(tablet: TestTablet) {
  const dice = new Dice(1);
  for (let step = 0; step < 120; step++) await saveSomething(tablet, dice);
  await tablet.syncFully();
  for (const name of [...COMMANDS.keys(), ...COMMANDS.keys()]) await saveSomething(tablet, dice, name);
}

test("today's format has a stored tablet", async () => {
  const tablet = await (await startStoredShop()).addTablet();
  const file = new URL(`format-${tablet.db.verno}.json`, FIXTURES);
  const wasThere = existsSync(file);
  if (!wasThere) await doADaysWork(tablet).then(() => writeStoredTablet(file, tablet));
  expect(wasThere, 'It has been written now: commit it').toBe(true);
});

test.each(readdirSync(FIXTURES))(
  'rule 30: the tablet stored in %s opens whole, and all its work lands',
  async (file) => {
    const stored = readStoredTablet(new URL(file, FIXTURES));
    const valuesOf = (name: string) => stored.stores.find((store) => store.name === name)!.values;
    const { server } = await startStoredShop();
    const tablet = TestTablet.create((path, init) => fetch(server.url + path, init), server.services.clock);
    await install(stored, tablet);

    const idsOf = (entries: object[]) => entries.map((entry) => (entry as OutboxEntry).envelope.id);
    const work = idsOf([...valuesOf('journal'), ...valuesOf('outbox')]);
    expect(idsOf(await tablet.db.outbox.toArray())).toEqual(expect.arrayContaining(work));
    async function expectAllThatWasShown(copy: Pick<TestTablet, 'rows'>) {
      // Release 1.0's work has no stamps, so its deletes and removals wait under the bell, and those orders stay whole.
      const isUnstamped = stored.version === FORMAT_1;
      for (const [table, count] of Object.entries(stored.shown) as [TableName, number][]) {
        if (table === 'storedFiles' && copy !== tablet) continue;
        const { length } = await copy.rows(table);
        if (!isUnstamped || !['orders', 'allocations', 'movements', 'attentionItems'].includes(table))
          expect(length, table).toBe(count);
        else if (table === 'orders' || table === 'allocations')
          expect(length, table).toBeGreaterThanOrEqual(count);
      }
      const offered = (await copy.rows('attentionItems')).flatMap(({ fixes }) =>
        fixes.map(({ label }) => label),
      );
      if (isUnstamped) expect(offered).toContain('Delete it: the vials are here');
    }
    await expectAllThatWasShown(tablet);
    for (const table of SYNCED_TABLES) {
      const rows = await tablet.db.confirmed.rows(table);
      for (const row of rows) expect(ROW_SCHEMAS[table].parse(row)).toEqual(row);
      for (const field of keyFieldsOf(table)) {
        const keys = rows.map((row) => keyOf(row, field));
        expect(await tablet.db.confirmed.find(table, field, keys), `${table} by ${field}`).toEqual(rows);
      }
    }

    // This server has never heard of the tablet's cursor, so its earlier work goes first, as after a restore.
    await signInAndSync(tablet, tablet);
    expect(await tablet.db.outbox.count()).toBe(0);
    expect(await server.services.db('receipts').where({ outcome: 'refused' })).toEqual([]);
    expect(await server.services.db('receipts').pluck('id')).toEqual(expect.arrayContaining(work));
    await expectAllThatWasShown(server);
    await checkBooks(server);
    expect(await server.rows('storedFiles')).toHaveLength(valuesOf('uploads').length);
  },
);

test('rule 30: a tablet of release 1.0 gives back a recall that it only pulled', async () => {
  const stored = readStoredTablet(new URL('format-1.json', FIXTURES));
  // As if they had been made on another device.
  for (const store of stored.stores.filter(({ name }) => name === 'journal' || name === 'outbox'))
    store.values = store.values.filter(
      (entry) => !(entry as OutboxEntry).envelope.name.startsWith('recalls.'),
    );
  const { server } = await startStoredShop();
  const tablet = TestTablet.create((path, init) => fetch(server.url + path, init), server.services.clock);
  await install(stored, tablet);
  const recalls = await tablet.rows('recalls');

  await signInAndSync(tablet, tablet);
  expect(recalls).not.toEqual([]);
  expect(await server.rows('recalls')).toEqual(recalls);
});
