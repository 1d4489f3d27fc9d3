import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { apiClient, givenThrough, PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { newInstallation } from '#tests/support/installation.ts';
import { aPdf, sha256 } from '#tests/support/samples.ts';
import { TestTablet } from '#tests/support/test-tablet.ts';

async function connectTo(databaseUrl: string | undefined) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

test('servers started together migrate once, make one password, and share sessions, files and limits', async () => {
  const shop = await newInstallation();
  const servers = await Promise.all([1, 2, 3].map(() => shop.start({ ADMIN_PASSWORD: undefined })));
  const passwords = servers.flatMap((server) => /this once\): (\S+)/.exec(server.output())?.[1] ?? []);
  expect(passwords).toHaveLength(1);
  const [one, two, three] = servers.map(({ url }) => url) as [string, string, string];

  const { headers } = await signedInClient(one, passwords[0]);
  const coa = await aPdf();
  await givenThrough(apiClient(two, headers)).batch({ coa });
  expect((await apiClient(three).get(`/files/${sha256(coa)}`)).status).toBe(200);

  const guesses = await Promise.all(
    [...servers, ...servers, ...servers, ...servers].map(({ url }) =>
      apiClient(url).post('/api/session', { password: 'wrong' }),
    ),
  );
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
  expect(guesses.filter(({ status }) => status === 429)).toHaveLength(2);
  expect(await Promise.all(servers.map((server) => server.stop()))).toEqual([0, 0, 0]);
});

test('with two servers and 20 writers at once, a tablet that pulls from both misses nothing', async () => {
  const shop = await newInstallation();
  const urls = (await Promise.all([shop.start(), shop.start()])).map(({ url }) => url);
  const { headers } = await signedInClient(urls[0]!);
  const batch = await givenThrough(apiClient(urls[0]!, headers)).batch({
    quantity: 1000,
    addToInventory: true,
  });
  let calls = 0;
  const tablet = TestTablet.create(
    (path, init) => fetch(urls[calls++ % 2] + path, init),
    () => new Date(),
  );
  await tablet.signIn(PASSWORD);
  await tablet.syncFully();

  let writersLeft = 20;
  const writers = Array.from({ length: writersLeft }, async (_, writer) => {
    const given = givenThrough(apiClient(urls[writer % 2]!, headers));
    try {
      for (let write = 0; write < 10; write++)
        await given.order({ orderNumber: `${writer}-${write}`, batchCode: batch.batchCode });
    } finally {
      writersLeft--;
    }
  });
  const countsSeen = new Set<number>();
  async function pull() {
    expect(await tablet.sync.syncCommands()).toBe('online');
    const orders = (await tablet.db.confirmed.rows('orders')).length;
    expect(await tablet.db.confirmed.rows('inventoryItems')).toMatchObject([{ stockLevel: 1000 - orders }]);
    countsSeen.add(orders);
  }
  async function keepPulling() {
    while (writersLeft > 0) await pull();
  }
  await Promise.all([...writers, keepPulling()]);
  await pull();

  expect(countsSeen.size).toBeGreaterThan(2);
  expect(await tablet.rows('orders')).toHaveLength(200);
  expect(await tablet.rows('allocations')).toHaveLength(200);
  expect(await tablet.rows('movements')).toHaveLength(201);
}, 300_000);

test('a server outlives the loss of every connection, idle or in mid-write', async () => {
  const shop = await newInstallation();
  const server = await shop.start();
  const api = await signedInClient(server.url);
  const given = givenThrough(api);
  await Promise.all(['A', 'B', 'C', 'D'].map((name) => given.peptide({ name })));
  const admin = await connectTo(shop.databaseUrl);

  await admin.query('begin; select from "syncState" for update');
  const interrupted = api.post('/api/peptides', {
    name: 'Cut off',
    dose: 1,
    doseUnit: 'mg',
    prefix: 'CUT001',
  });
  const blocked = 'select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))';
  await expect.poll(async () => (await admin.query(blocked)).rowCount, { timeout: 60_000 }).toBe(1);
  const ended = await admin.query(`
    select pg_terminate_backend(pid, 60000) from pg_stat_activity
    where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()`);
  await admin.query('rollback');

  expect(ended.rowCount).toBeGreaterThan(1);
  expect(await interrupted).toMatchObject({ status: 503, body: { code: 'unavailable' } });
  await given.peptide({ name: 'E' });
  expect((await api.get('/api/peptides')).body).toHaveLength(5);
  expect(await server.stop()).toBe(0);
});

test("a missing database, or a newer release's, stops the start with the reason", async () => {
  const shop = await newInstallation();
  await expect(shop.start({ DATABASE_URL: `${shop.databaseUrl}_missing` })).rejects.toThrow(
    'Create it first',
  );

  await (await shop.start()).stop();
  const admin = await connectTo(shop.databaseUrl);
  await admin.query(`insert into knex_migrations (name, batch) values ('999-later', 2)`);
  await expect(shop.start()).rejects.toThrow('belongs to a newer release');
});
