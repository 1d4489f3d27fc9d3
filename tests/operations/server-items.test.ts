import fs from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import { backUpIfDue } from '#sync-server/backup/daily-backup.ts';
import { holdsData } from '#sync-server/backup/holds-data.ts';
import { readConfig } from '#sync-server/config.ts';
import { startMaintenance } from '#sync-server/maintenance.ts';
import { givenThrough, signedInClient } from '#tests/support/api-client.ts';
import { scratchPath } from '#tests/support/backups.ts';
import { newInstallation } from '#tests/support/installation.ts';
import { keepBackup, signInAndSync } from '#tests/support/restore.ts';
import { startShop } from '#tests/support/shop.ts';

const MEGABYTE = 2 ** 20;

async function watchedShop() {
  const dataDir = await scratchPath('data');
  await mkdir(dataDir);
  let freeBytes = 50_000 * MEGABYTE;
  const statfs = vi
    .spyOn(fs, 'statfsSync')
    .mockImplementation(() => ({ bsize: 1, blocks: 100_000 * MEGABYTE, bavail: freeBytes }) as fs.StatsFs);
  onTestFinished(() => statfs.mockRestore());
  const shop = await startShop({ tablets: 1, env: { DATA_DIR: dataDir } });
  const { server, tablets } = shop;
  const config = readConfig({ DATA_DIR: dataDir, DATABASE_URL: server.database.databaseUrl });
  return {
    ...shop,
    dataDir,
    leaveFree: (megabytes: number) => (freeBytes = megabytes * MEGABYTE),
    passDays: (days: number) => (server.time.now = new Date(server.time.now.getTime() + days * 86_400_000)),
    /** What a tablet shows once the server has looked, as it does at a start and then each minute. */
    async bell() {
      const stop = await startMaintenance(server.database, { services: server.services, config });
      await stop();
      await signInAndSync(tablets[0]);
      return tablets[0].rows('attentionItems');
    },
  };
}

test('a failed daily backup is under the bell until one succeeds', async () => {
  const { server, dataDir, bell, passDays } = await watchedShop();
  await server.given.peptide();
  await writeFile(join(dataDir, 'backups'), 'in the way');

  await backUpIfDue(server.services, dataDir);
  expect(await bell()).toMatchObject([
    { kind: 'backup-failed', message: expect.stringContaining('a file is in the way') },
  ]);

  await rm(join(dataDir, 'backups'));
  passDays(1);
  await backUpIfDue(server.services, dataDir);
  expect(await bell()).toEqual([]);
});

test('a month with no download is under the bell, comes back if put off, and goes with a fresh download', async () => {
  const { server, api, tablets, dataDir, bell, passDays } = await watchedShop();
  passDays(100);
  expect(await bell()).toEqual([]);
  await givenThrough(await signedInClient(api.url)).peptide();
  await backUpIfDue(server.services, dataDir);
  passDays(29);
  expect(await bell()).toEqual([]);

  passDays(1);
  const [item] = await bell();
  expect(item).toMatchObject({ kind: 'backup-not-copied' });
  await tablets[0].run(settleAttentionItem, { id: item!.id });
  await tablets[0].syncFully();
  expect(await bell()).toEqual([]);
  passDays(30);
  expect(await bell()).toHaveLength(1);

  const script = await signedInClient(api.url);
  await script.send('HEAD', '/api/backup');
  const [old] = (await script.get('/api/backups')).body.backups;
  expect((await script.get(`/api/backups/${old.name}`)).status).toBe(200);
  expect(await bell()).toHaveLength(1);
  await script.get('/api/backup');
  expect(await server.rows('attentionItems')).toEqual([]);
});

test("the embedded database's disk is warned of before it is full, and neither a restore nor a replay revives that", async () => {
  const { server, tablets, bell, leaveFree } = await watchedShop();
  const warning = (bound: string) =>
    server.database.isEmbedded ? [{ kind: 'disk-low', message: expect.stringContaining(bound) }] : [];
  leaveFree(400);
  expect([await bell(), await holdsData(server.services.db)]).toEqual([[], false]);
  await server.given.peptide();
  const restoreEarlier = await keepBackup(server);

  expect(await bell()).toMatchObject(warning('less than 512 MB free'));
  const restoreWarned = await keepBackup(server);
  leaveFree(0);
  expect(await bell()).toMatchObject(warning('less than 32 MB free'));

  leaveFree(50_000);
  await restoreWarned();
  expect(await bell()).toEqual([]);
  await restoreEarlier();
  await signInAndSync(tablets[0]);
  expect(await server.rows('attentionItems')).toEqual([]);
});

test('a daily backup that a kill cut short is made at the next start, and leaves no draft', async () => {
  const shop = await newInstallation();
  const directory = join(shop.dataDir, 'backups');
  // The server's first minute passes in an instant, and it is killed as it starts to write the archive.
  const killer = await scratchPath('kill.cjs');
  await writeFile(
    killer,
    `const { setInterval } = globalThis;
     globalThis.setInterval = (work, ms) => setInterval(work, ms === 60000 ? 50 : ms);
     require('node:fs').WriteStream.prototype._write = () => process.kill(process.pid, 'SIGKILL');`,
  );
  const first = await shop.start();
  await givenThrough(await signedInClient(first.url)).peptide();
  await first.stop();
  await shop.start({ NODE_OPTIONS: `--require ${JSON.stringify(killer)}` }).then(({ exitCode }) => exitCode);
  expect(await readdir(directory)).toEqual([expect.stringMatching(/\.partial$/)]);

  await shop.start();

  // Within the minute that an ordinary first look would take.
  await expect
    .poll(() => readdir(directory), { timeout: 45_000 })
    .toEqual([expect.stringMatching(/^daily-.*\.backup$/)]);
});
