import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { Coordinator } from '#db/coordinator.ts';
import { MIGRATION_NAMES } from '#db/migration-source.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { backUp, contentsOf, scratchPath, withChecksum } from '#tests/support/backups.ts';
import { newDatabase } from '#tests/support/database.ts';
import { aPeptide } from '#tests/support/inputs.ts';
import { aPdf, aPng } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { isPassword, setPassword } from '../access/password.ts';
import { execute, SERVER_AUTHOR } from '../data/execute.ts';
import { SECRET_KEYS, writeServerValue } from '../data/server-values.ts';
import { restoreBackup } from './restore-backup.ts';
import { writeBackup } from './write-backup.ts';

async function stockedShop() {
  const shop = await startShop();
  const { given, services } = shop.server;
  const peptide = await given.peptide({ name: `"Tβ4" \\ 🧪 ? '`, dose: 0.1, image: await aPng() });
  const batch = await given.batch({ peptideId: peptide.id, coa: await aPdf() });
  await given.order({ batchCode: batch.batchCode, notes: 'Line one\nLine two\u2028' });
  return { ...shop, db: services.db };
}

test('a backup restores every row and file, into the embedded database as into PostgreSQL', async () => {
  const { db } = await stockedShop();
  await writeServerValue(db, 'nothing', null);
  await db.raw(`insert into commits select n, 'token' || n from generate_series(1000, 2200) as n`);
  const target = await newDatabase();
  onTestFinished(target.close);

  await restoreBackup(target.knex, await backUp(db), { isUpToDate: true });

  const restored = await contentsOf(target.knex);
  expect(restored).toEqual({ ...(await contentsOf(db)), sessions: [], rateLimits: [] });
  expect(restored.fileContents).toHaveLength(2);
  await expect(target.knex('peptides').delete()).rejects.toThrow(/foreign key/);
});

test('a shop is overwritten only when asked; it is then kept aside, keeps its password, and loses its sessions', async () => {
  const { db, server, api } = await stockedShop();
  const earlier = await backUp(db);
  await server.given.peptide({ name: 'Later' });
  await setPassword(db, 'changed since then');
  await expect(restoreBackup(db, earlier)).rejects.toThrow('Add --overwrite');
  expect((await api.get('/api/peptides')).body).toHaveLength(2);

  const safetyCopyPath = await scratchPath();
  await restoreBackup(db, earlier, { overwrite: true, replay: false, safetyCopyPath });
  expect(await server.rows('peptides')).toHaveLength(1);
  expect((await api.get('/api/peptides')).status).toBe(401);
  expect(await isPassword(db, 'admin', PASSWORD)).toBe(false);

  await restoreBackup(db, safetyCopyPath, { overwrite: true });
  const again = await signedInClient(server.url, 'changed since then');
  expect((await again.get('/api/peptides')).body).toHaveLength(2);
});

test('a damaged, cut, foreign or newer archive changes nothing', async () => {
  const { db } = await stockedShop();
  const sound = await readFile(await backUp(db));
  const text = gunzipSync(sound).toString();
  const lines = text.split(/(?<=\n)/);
  const edited = (from: string, to: string) => withChecksum(lines.slice(0, -1).join('').replace(from, to));
  const cases: [Buffer, string][] = [
    [Buffer.alloc(0), 'cut short'],
    [sound.subarray(0, sound.length / 2), 'cut short'],
    [sound.subarray(0, -1), 'cut short'],
    [Buffer.from(sound.map((byte, index) => (index === sound.length - 200 ? ~byte : byte))), 'damaged'],
    [gzipSync(lines.slice(0, -1).join('')), 'cut short'],
    [gzipSync(lines.toSpliced(2, 1).join('')), 'damaged'],
    [gzipSync(text.replace('Northfield', 'Southfield')), 'damaged'],
    [gzipSync(text + lines[1]), 'damaged'],
    [await aPdf(), 'not a Batch Tracker backup'],
    [gzipSync('{"some":"json"}\n'), 'not a Batch Tracker backup'],
    [edited('"formatVersion":1', '"formatVersion":3'), 'newer release'],
    [edited('"formatVersion":1', '"formatVersion":2,"schema":999'), 'newer release'],
    [edited(`"${MIGRATION_NAMES.at(-1)}"`, `"${MIGRATION_NAMES.at(-1)}","999-later"`), 'newer release'],
    // These are sound as files, and fail only once the tables have been dropped.
    [edited('"table":"peptides"', '"table":"gone"'), 'The database refused'],
    [edited('"sellerName"', '"seller"'), 'a column that this release does not know'],
  ];
  const before = await contentsOf(db);
  const path = await scratchPath();

  for (const [bytes, message] of cases) {
    await writeFile(path, bytes);
    await expect(restoreBackup(db, path, { overwrite: true })).rejects.toThrow(message);
  }
  await rm(path);
  await expect(restoreBackup(db, path, { overwrite: true })).rejects.toThrow('no such file');
  await expect(
    restoreBackup(db, await backUp(db), { overwrite: true, safetyCopyPath: join(path, 'nowhere') }),
  ).rejects.toThrow('cannot be written');

  expect(await contentsOf(db)).toEqual(before);
  expect(await readdir(join(path, '..'))).toEqual([]);
});

test("a backup holds none of the store's secrets, and a restore over a shop keeps that shop's", async () => {
  const { db } = await stockedShop();
  await writeServerValue(db, SECRET_KEYS.connection, { secret: 'cs_hidden' });
  await writeServerValue(db, SECRET_KEYS.webhook, 'hook_hidden');
  const path = await backUp(db);
  expect(gunzipSync(await readFile(path)).toString()).not.toContain('_hidden');

  await restoreBackup(db, path, { overwrite: true });
  expect(await db('serverValues').pluck('value')).toEqual(
    expect.arrayContaining([{ secret: 'cs_hidden' }, 'hook_hidden']),
  );
});

test('a table that no list names is backed up, and a restore never drops one that it cannot make', async () => {
  const { db } = await stockedShop();
  await db.raw(`create table ledger (entry text); insert into ledger values ('kept')`);
  const path = await backUp(db);
  expect(gunzipSync(await readFile(path)).toString()).toContain('"rows":[["kept"]]');

  await expect(restoreBackup(db, path, { overwrite: true })).rejects.toThrow(
    "another program's tables (ledger)",
  );

  await db.raw('drop table ledger');
  expect(await restoreBackup(db, path, { overwrite: true })).toMatchObject({ skippedTables: ['ledger'] });
});

test('a reader that stalls holds up no write, and still gets the shop as it was', async () => {
  const { db, server } = await stockedShop();
  const stalled = new PassThrough({ highWaterMark: 1 });
  const writing = writeBackup(db, stalled);
  await new Promise((resolve) => stalled.once('readable', resolve));

  await server.given.batch({ coa: await aPdf('Later') });

  const path = await scratchPath();
  await writeFile(path, (await Promise.all([buffer(stalled), writing]))[0]);
  await restoreBackup(db, path, { overwrite: true, replay: false });
  expect(await server.rows('batches')).toHaveLength(1);
  expect(await db('fileContents').pluck('id')).toHaveLength(2);
});

test("while a backup's rows are read, customers get their pages and no commit shows in those rows", async () => {
  const { db, server } = await stockedShop();
  const [{ batchCode }] = await db('batches');
  let saving: Promise<unknown> = Promise.resolve();
  await Coordinator.of(db).snapshot(db, async (still) => {
    const before = await contentsOf(still);
    saving = execute(server.services, SERVER_AUTHOR, (writer) => writer.run(createPeptide, aPeptide()));
    expect((await fetch(`${server.url}/v/${batchCode}`)).status).toBe(200);
    expect((await contentsOf(still)).peptides).toEqual(before.peptides);
  });
  await saving;
  expect(await db('peptides')).toHaveLength(2);
});
