import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#db/connect.ts';
import { migrate } from '#db/migrate.ts';
import { listBackups } from '#sync-server/backup/backup-directory.ts';
import { backUpAfterUpgrade } from '#sync-server/backup/upgrade-backup.ts';
import { newLocation } from '#tests/support/database.ts';
import { readArchive } from '#sync-server/backup/archive.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { SYNCED_TABLES } from '#shared-types/commands/tables.ts';
import { signedInClient } from '#tests/support/api-client.ts';
import { RELEASED_BACKUP } from '#tests/support/released-backup.ts';
import { sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';

test('a backup made by release 1.0 restores whole, and the shop works on', async () => {
  const { server, visitor, addTablet } = await startShop();
  const { db } = server.services;
  const counts = new Map<string, number>();
  await readArchive(
    RELEASED_BACKUP,
    ({ table, rows }) => void counts.set(table, (counts.get(table) ?? 0) + rows.length),
  );

  expect(await restoreBackup(db, RELEASED_BACKUP, { isUpToDate: true })).toMatchObject({ skippedTables: [] });

  expect(counts.size).toBe(20);
  for (const [table, count] of counts) expect(await db(table), table).toHaveLength(count);
  const api = await signedInClient(server.url);
  const hashOfServed = async (path: string, headers = {}) =>
    sha256(new Uint8Array(await (await fetch(server.url + path, { headers })).arrayBuffer()));
  for (const { id, contentType } of await server.rows('storedFiles')) {
    expect(await hashOfServed(`/files/${id}`, api.headers)).toBe(id);
    // A customer gets a picture only as its copy without metadata.
    expect(await hashOfServed(`/files/${id}`)).toBe(
      contentType === 'application/pdf' ? id : await hashOfServed(`/files/${id}/display`, api.headers),
    );
  }
  expect((await visitor.get('/api/batches/code/SAMPLE-GOOD')).body.verdict).toBe('verified');
  expect((await visitor.get('/api/batches/code/SAMPLE-RECALLED')).body.verdict).toBe('recalled');

  expect(
    (await api.post('/api/coa-tracking', { orderNumber: '2001', batchCode: 'SAMPLE-GOOD' })).status,
  ).toBe(201);
  const tablet = await addTablet();
  for (const table of SYNCED_TABLES) expect(await tablet.rows(table)).toEqual(await server.rows(table));
  expect((await tablet.rows('inventoryItems')).map(({ stockLevel }) => stockLevel)).toEqual([96]);
});

test('rules 8 and 30: what release 1.0 wrote is stamped', async () => {
  const { server } = await startShop();
  await restoreBackup(server.services.db, RELEASED_BACKUP);
  expect(await server.rows('allocations')).not.toEqual([]);
  for (const { orderId, batchId } of await server.rows('allocations'))
    expect((await server.get('orders', orderId))?.stamps[batchId]).toBe(1);
});

test('rules 30 and 31: a database of release 1.0 is migrated and then backed up, once, and one of a newer release is refused', async () => {
  const location = await newLocation();
  const old = await openDatabase(location, { keepSchema: true });
  await old.knex.transaction((trx) => migrate(trx, 3));
  await old.knex.raw(`update "syncState" set version = 1, token = 'A'; insert into commits values (1, 'A')`);
  const { slipSecret } = await old.knex('syncState').first();
  await old.close();

  const database = { ...location, ...(await openDatabase(location)) };
  onTestFinished(location.remove);
  const { server } = await startShop({ database });
  await backUpAfterUpgrade({ ...server.services, clock: () => new Date() }, location.dataDir);
  expect(await listBackups(location.dataDir)).toMatchObject([
    { name: expect.stringMatching(/^after-upgrade-/) },
  ]);
  // So a backup from before the upgrade is of the same shop.
  expect((await database.knex('syncState').first()).shopId).toBe(
    sha256(Buffer.from(`shop ${slipSecret}`)).slice(0, 32),
  );
  await database.knex('knex_migrations').insert({ name: '999-later', batch: 9 });
  await database.close();
  await expect(openDatabase(location)).rejects.toThrow('belongs to a newer release');
});
