import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backupStatus } from '#shared-types/backups/backup-status.ts';
import { scratchPath } from '#tests/support/backups.ts';
import { startShop } from '#tests/support/shop.ts';
import { readArchive } from './archive.ts';
import { backUpIfDue } from './daily-backup.ts';

async function shopWithDirectory() {
  const dataDir = await scratchPath('data');
  await mkdir(dataDir);
  const shop = await startShop({ env: { DATA_DIR: dataDir } });
  const { time, services } = shop.server;
  return {
    ...shop,
    dataDir,
    directory: join(dataDir, 'backups'),
    status: async () => backupStatus.parse((await shop.api.get('/api/backups')).body),
    afterHours(hours: number, signal?: AbortSignal) {
      time.now = new Date(time.now.getTime() + hours * 3_600_000);
      return backUpIfDue(services, dataDir, signal);
    },
  };
}

test('one backup a day, by one of several servers, and none of an empty shop', async () => {
  const { server, afterHours, status } = await shopWithDirectory();
  await afterHours(0);
  expect(await status()).toEqual({ lastBackupAt: null, problem: null, backups: [] });
  await server.given.peptide();

  const directories = await Promise.all([1, 2, 3].map(() => scratchPath('data')));
  await Promise.all(directories.map((each) => backUpIfDue(server.services, each)));
  const made = await Promise.all(directories.map((each) => readdir(join(each, 'backups')).catch(() => [])));
  expect(made.flat()).toEqual(['daily-2026-06-15T120000Z.backup']);

  await afterHours(23);
  expect((await status()).backups).toEqual([]);
  await afterHours(1);
  expect(await status()).toMatchObject({
    lastBackupAt: '2026-06-16T12:00:00.000Z',
    backups: [{ createdAt: '2026-06-16T12:00:00.000Z' }],
  });
});

test('the newest 14 are kept, and no other file is touched', async () => {
  const { server, afterHours, directory } = await shopWithDirectory();
  await server.given.peptide();
  await mkdir(directory);
  const old = Array.from({ length: 15 }, (_, day) => `daily-2026-05-${10 + day}T120000Z.backup`);
  const others = ['before-restore-2020-01-01T000000Z.backup', 'daily-notes.txt'];
  for (const name of [...old, ...others, `${old[0]}.1234abcd.partial`])
    await writeFile(join(directory, name), '');

  await afterHours(0);

  expect((await readdir(directory)).sort()).toEqual(
    [...old.slice(2), ...others, 'daily-2026-06-15T120000Z.backup'].sort(),
  );
});

test('a failure shows in Settings and is tried again in an hour; a shutdown leaves it due', async () => {
  const { server, afterHours, directory, status } = await shopWithDirectory();
  await server.given.peptide();
  await afterHours(0, AbortSignal.abort());
  expect([await status(), await readdir(directory)]).toMatchObject([
    { lastBackupAt: null, problem: null },
    [],
  ]);

  await rm(directory, { recursive: true });
  await writeFile(directory, 'in the way');
  await afterHours(0);
  expect(await status()).toMatchObject({ lastBackupAt: null, problem: expect.any(String) });

  await rm(directory);
  await afterHours(1);
  expect(await status()).toMatchObject({ problem: null, backups: [{}] });
});

test('new and stored backups download whole, and only with a session', async () => {
  const { server, api, visitor, afterHours, status, dataDir } = await shopWithDirectory();
  await server.given.peptide();
  await afterHours(0);
  const copy = join(dataDir, 'copy');

  for (const path of ['/api/backup', `/api/backups/${(await status()).backups[0]!.name}`]) {
    expect((await visitor.get(path)).status).toBe(401);
    const response = await fetch(server.url + path, { headers: api.headers });
    expect(response.headers.get('Content-Disposition')).toMatch(/^attachment; filename=.*Z\.backup/);
    await writeFile(copy, Buffer.from(await response.arrayBuffer()));
    const tables: string[] = [];
    await readArchive(copy, ({ table }) => void tables.push(table));
    expect(tables).toEqual(expect.arrayContaining(['peptides', 'commits', 'receipts']));
    expect(tables).not.toContain('sessions');
  }
  expect((await api.get('/api/backups/..%2Fcopy')).status).toBe(404);
});
