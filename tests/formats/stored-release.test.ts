import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { importUnsentWork, readUnsentWork } from '#pwa/sync/unsent-work.ts';
import { readArchive } from '#sync-server/backup/archive.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { checkBooks } from '#tests/simulation/checks.ts';
import { ADA } from '#tests/staff/staffed-shop.ts';
import { PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { saveCheapPassword } from '#tests/support/database.ts';
import { loseDatabase } from '#tests/support/restore.ts';
import { startShop } from '#tests/support/shop.ts';
import { TestTablet } from '#tests/support/test-tablet.ts';
import manifest from '../../package.json' with { type: 'json' };
import { checkFiles, meaningOf } from './shop-meaning.ts';
import { storeRelease } from './store-release.ts';
import { install, readStoredTablet } from './stored-tablet.ts';

/** A folder for each release since 2.0. Add to them, and never change one that has been released. */
const FIXTURES = new URL('../fixtures/releases/', import.meta.url);

test("today's release has stored its files", async () => {
  const directory = new URL(`${manifest.version.replace(/\.\d+$/, '')}/`, FIXTURES);
  const wasThere = existsSync(directory);
  if (!wasThere) await storeRelease(directory);
  expect(wasThere, 'They have been written now: commit them').toBe(true);
});

describe.each(readdirSync(FIXTURES))('rule 30: of release %s,', (release) => {
  const fileNamed = (name: string) => new URL(`${release}/${name}`, FIXTURES);
  const meaning = JSON.parse(readFileSync(fileNamed('meaning.json'), 'utf8'));

  async function restoredFrom(name: string, { isUpToDate = false } = {}) {
    const shop = await startShop();
    const { db, clock } = shop.server.services;
    await loseDatabase(shop.server);
    const restored = await restoreBackup(db, fileURLToPath(fileNamed(name)), { clock, isUpToDate });
    expect(restored.skippedTables).toEqual([]);
    await saveCheapPassword(shop.server.database);
    return shop;
  }

  const stopWaiting = async ({ url }: { url: string }) =>
    (await signedInClient(url)).post('/api/recovery/confirm');

  /** The packer has handed back the log, and has not signed in. */
  async function restoredWithLog() {
    const shop = await restoredFrom('server.backup');
    const { server } = shop;
    const packers = TestTablet.create((path, init) => fetch(server.url + path, init), server.services.clock);
    await install(readStoredTablet(fileNamed('packer-tablet.json')), packers);
    await packers.syncFully();
    await stopWaiting(server);
    return { ...shop, packers };
  }

  test("the server's backup restores whole, and its staff sign in", async () => {
    const { server, addTablet } = await restoredFrom('server.backup', { isUpToDate: true });
    const counts = new Map<string, number>();
    await readArchive(
      fileURLToPath(fileNamed('server.backup')),
      ({ table, rows }) => void counts.set(table, (counts.get(table) ?? 0) + rows.length),
    );
    counts.delete('serverValues');
    expect([...counts.keys()]).toEqual(
      expect.arrayContaining(['staff', 'log', 'labReports', 'fileContents']),
    );
    for (const [table, count] of counts) expect(await server.services.db(table), table).toHaveLength(count);

    expect(await meaningOf(server)).toEqual(meaning.atBackup);
    await checkBooks(server);
    await checkFiles(server);
    expect((await addTablet(ADA)).role).toBe('packer');
  });

  test("the sealed log on a packer's tablet brings that backup up to date, and the packer's own work lands", async () => {
    const { server, packers } = await restoredWithLog();
    expect(await meaningOf(server)).toEqual(meaning.atLastSync);

    await packers.signIn(PASSWORD, ADA);
    await packers.syncFully();
    expect(await meaningOf(server)).toEqual(
      expect.arrayContaining([`packed UNSENT LATE 3 0 0 ${ADA}`, 'stock LATE 6 -']),
    );
    await checkBooks(server);
    await checkFiles(server);
  });

  test('a backup that a tablet saved rebuilds the shop', async () => {
    const { server } = await restoredFrom('device.backup');
    await stopWaiting(server);
    expect(await meaningOf(server)).toEqual(meaning.atLastSync);
    await checkBooks(server);
    await checkFiles(server);
  });

  test('a file of unsent work does what it would have done from its own tablet', async () => {
    const { server, addTablet } = await restoredWithLog();
    const tablet = await addTablet();
    const work = readUnsentWork(readFileSync(fileNamed('unsent-work.json'), 'utf8'));
    await importUnsentWork(tablet.db, work);
    await tablet.syncFully();

    expect(await meaningOf(server)).toEqual(meaning.withUnsentWork);
    expect(work.files).not.toEqual([]);
    for (const { hash } of work.files) expect(await server.get('storedFiles', hash)).toBeDefined();
    await checkBooks(server);
    await checkFiles(server);
  });
});
