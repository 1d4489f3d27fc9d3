import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#db/connect.ts';
import { lockSchema, migrate } from '#db/migrate.ts';
import { allowPauses, TIME_LIMITS } from '#db/time-limits.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { execute, SERVER_AUTHOR } from '#sync-server/data/execute.ts';
import { readSyncState } from '#sync-server/data/sync-state.ts';
import { openRelay } from '#tests/support/database-relay.ts';
import { newLocation } from '#tests/support/database.ts';
import { aPeptide } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';

/** A shop, and the database as a second server has it, through a relay. */
async function twoServers(limits: object, otherLimits: object, tablets = 0) {
  const location = await newLocation();
  onTestFinished(location.remove);
  const database = await openDatabase(location, { limits: { ...TIME_LIMITS, ...limits } });
  onTestFinished(database.close);
  const shop = await startShop({ database: { ...location, ...database }, tablets });
  const relay = await openRelay(location.databaseUrl!);
  const other = await openDatabase(
    { ...location, databaseUrl: relay.url },
    { limits: { ...TIME_LIMITS, ...otherLimits } },
  );
  onTestFinished(other.close);
  const waiting = async () =>
    (
      await database
        .knex('pg_stat_activity')
        .whereRaw(`datname = current_database() and wait_event_type = 'Lock'`)
    ).length;
  return { ...shop, relay, db: database.knex, other: other.knex, waiting };
}

test.each([
  ['between two queries', 'nothing'],
  ['part-way through a query', 'half'],
] as const)('a server that freezes %s loses the lock, and ten waiting pushes arrive', async (_, keep) => {
  const limits = { stalledMs: 2000, lockMs: 60_000, silenceMs: 300 };
  const { server, tablets, relay, other } = await twoServers(
    limits,
    { stalledMs: 2000, silenceMs: 60_000 },
    10,
  );
  for (const [index, tablet] of tablets.entries())
    await tablet.run(createPeptide, aPeptide({ dose: index + 1, prefix: `BPC${index}` }));

  const frozen = relay.freezeAt('Frozen', keep);
  const write = execute({ ...server.services, db: other }, SERVER_AUTHOR, async (writer) => {
    await writer.run(createPeptide, aPeptide({ name: 'Frozen' }));
    await writer.trx.raw('select ?::text', ['Frozen']);
  }).catch(() => 'failed');
  await frozen;

  expect(await Promise.all(tablets.map((tablet) => tablet.syncFully()))).toEqual(Array(10).fill('online'));
  expect((await server.rows('peptides')).map(({ name }) => name)).toEqual(Array(10).fill('BPC-157'));
  relay.cut();
  expect(await write).toBe('failed');
});

test('while the lock is held, reads go on, and the writes that wait are all told to try again', async () => {
  const { server, api, visitor, other, waiting } = await twoServers({ lockMs: 3000 }, { stalledMs: 60_000 });
  const { batchCode } = await server.given.batch();
  const holder = await other.transaction();
  await readSyncState(holder, { lock: true });

  let answered = 0;
  const writes = Array.from({ length: 20 }, (_, dose) =>
    api.post('/api/peptides', { ...aPeptide(), dose: dose + 11 }).finally(() => answered++),
  );
  await expect.poll(waiting, { timeout: 60_000 }).toBe(1);
  expect((await visitor.get(`/v/${batchCode}`)).text).toContain('Product Verified');
  expect(answered).toBe(0);
  for (const reply of await Promise.all(writes))
    expect(reply).toMatchObject({ status: 503, body: { code: 'unavailable' } });

  await holder.rollback();
  expect(await server.given.peptide({ name: 'TB-500' })).toMatchObject({ name: 'TB-500' });
});

test("long work outlives every limit: a restore's pause, and a wait for another server's migration", async () => {
  const limits = { stalledMs: 1000, lockMs: 500, silenceMs: 200 };
  const { db, other, waiting } = await twoServers(limits, limits);
  const restore = await other.transaction();
  await allowPauses(restore);
  await lockSchema(restore);

  const start = db.transaction((trx) => migrate(trx)).then(() => 'started');
  await expect.poll(waiting, { timeout: 60_000 }).toBe(1);
  await db.raw('select pg_sleep(2)');
  await restore.commit();

  await restore.executionPromise;
  expect(await start).toBe('started');
});
