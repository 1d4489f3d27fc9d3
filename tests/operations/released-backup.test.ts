import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readArchive } from '#sync-server/backup/archive.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { TABLE_NAMES } from '#shared-types/commands/tables.ts';
import { signedInClient } from '#tests/support/api-client.ts';
import { sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';

/** Made by release 1.0, with rows in every table. It is never made again: shops hold files like it. */
const FIXTURE = fileURLToPath(new URL('../fixtures/release-1.0.backup', import.meta.url));

test('a backup made by release 1.0 restores whole, and the shop works on', async () => {
  const { server, visitor, addTablet } = await startShop();
  const { db } = server.services;
  const counts = new Map<string, number>();
  await readArchive(
    FIXTURE,
    ({ table, rows }) => void counts.set(table, (counts.get(table) ?? 0) + rows.length),
  );

  expect(await restoreBackup(db, FIXTURE)).toMatchObject({ skippedTables: [] });

  expect(counts.size).toBe(20);
  for (const [table, count] of counts) expect(await db(table), table).toHaveLength(count);
  for (const { id } of await server.rows('storedFiles')) {
    const served = await fetch(`${server.url}/files/${id}`);
    expect(sha256(new Uint8Array(await served.arrayBuffer()))).toBe(id);
  }
  expect((await visitor.get('/api/batches/code/SAMPLE-GOOD')).body.verdict).toBe('verified');
  expect((await visitor.get('/api/batches/code/SAMPLE-RECALLED')).body.verdict).toBe('recalled');

  const api = await signedInClient(server.url);
  expect(
    (await api.post('/api/coa-tracking', { orderNumber: '2001', batchCode: 'SAMPLE-GOOD' })).status,
  ).toBe(201);
  const tablet = await addTablet();
  for (const table of TABLE_NAMES) expect(await tablet.rows(table)).toEqual(await server.rows(table));
  expect((await tablet.rows('inventoryItems')).map(({ stockLevel }) => stockLevel)).toEqual([96]);
});
