import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#db/connect.ts';
import { ROW_SCHEMAS, SYNCED_TABLES } from '#shared-types/commands/tables.ts';
import { newLocation } from '#tests/support/database.ts';
import { startShop } from '#tests/support/shop.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';

test("pulled rows are spelled as commands read them, whatever the database's own time zone and date style", async () => {
  const location = await newLocation();
  const first = await openDatabase(location);
  const { name } = await first.knex.first(first.knex.raw('current_database() as name'));
  await first.knex.raw(`alter database ?? set timezone = 'Asia/Kolkata'`, [name]);
  await first.knex.raw(`alter database ?? set datestyle = 'German'`, [name]);
  await first.close();
  const database = { ...location, ...(await openDatabase(location)) };
  onTestFinished(() => database.close().then(location.remove));
  const { api, server } = await startShop({ database });
  server.time.now = new Date('2026-03-04T23:59:59.050Z');
  const peptide = await server.given.peptide({ name: 'α "quoted" \\ 💊', dose: 0.1 });
  const batch = await server.given.batch({
    peptideId: peptide.id,
    addToInventory: true,
    price: '99999999.99',
  });
  await server.given.order({ batchCode: batch.batchCode, notes: 'Two\nlines' });

  const { rows } = (await api.post('/api/sync/pull', { schema: SCHEMA_VERSION, cursor: null })).body;

  expect(rows.batches).toMatchObject([{ createdAt: '2026-03-04T23:59:59.050Z', expiryDate: '2099-03-01' }]);
  for (const table of SYNCED_TABLES) {
    const stored = await server.rows(table);
    expect(rows[table] ?? [], table).toHaveLength(stored.length);
    for (const row of stored) expect(rows[table], table).toContainEqual(ROW_SCHEMAS[table].parse(row));
  }
});
