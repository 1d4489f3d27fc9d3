import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#db/connect.ts';
import { isOutage } from '#db/outage.ts';
import { TIME_LIMITS } from '#db/time-limits.ts';
import { scratchPath } from '#tests/support/backups.ts';
import { openRelay } from '#tests/support/database-relay.ts';
import { newLocation } from '#tests/support/database.ts';
import { startShop } from '#tests/support/shop.ts';

async function shopBehindRelay(limits = {}) {
  const location = await newLocation();
  onTestFinished(location.remove);
  const relay = await openRelay(location.databaseUrl!);
  const opened = await openDatabase(
    { ...location, databaseUrl: relay.url },
    { limits: { ...TIME_LIMITS, ...limits } },
  );
  onTestFinished(opened.close);
  const shop = await startShop({ database: { ...location, ...opened } });
  const { batchCode } = await shop.server.given.batch();
  return { ...shop, relay, batchCode, db: opened.knex };
}

test.each(['failing', 'pooler-without-database', 'silent'] as const)(
  'while the database is away (%s), scripts get a 503 and customers no verdict, and then the server works on',
  async (mode) => {
    const limits = mode === 'silent' ? { silenceMs: 200, connectMs: 1500 } : {};
    const { api, visitor, relay, batchCode } = await shopBehindRelay(limits);

    await relay.become(mode);
    for (const path of ['/api/peptides', `/api/batches/code/${batchCode}`, '/healthz']) {
      expect(await api.get(path), path).toMatchObject({
        status: 503,
        body: { code: 'unavailable', message: expect.stringContaining('cannot reach its database') },
      });
    }
    expect(await visitor.get(`/v/${batchCode}`)).toMatchObject({
      status: 503,
      text: expect.stringContaining('We could not check this code'),
    });

    await relay.become('passing');
    expect((await visitor.get(`/v/${batchCode}`)).text).toContain('Product Verified');
  },
);

test("PostgreSQL's own protocol error is a fault of ours, and no outage", async () => {
  const { db } = await shopBehindRelay();
  const malformed: unknown = await db.raw('select 1\0').catch((thrown) => thrown);
  expect(malformed).toMatchObject({ code: '08P01' });
  expect(isOutage(malformed)).toBe(false);
});

test('when every open connection goes silent, their queries end and the pool recovers', async () => {
  const { visitor, server, relay, batchCode, db } = await shopBehindRelay({ silenceMs: 300 });
  const fillPool = () => Promise.all(Array.from({ length: 10 }, () => db.raw('select pg_sleep(0.1)')));
  const silenceOpenOnes = () => relay.become('silent').then(() => relay.become('passing'));
  const verify = async () => (await visitor.get(`/v/${batchCode}`)).status;

  await fillPool();
  await silenceOpenOnes();
  const statuses = await Promise.all(Array.from({ length: 25 }, verify));
  expect(new Set(statuses)).toEqual(new Set([200, 503]));
  expect(await server.given.peptide({ name: 'TB-500' })).toMatchObject({ name: 'TB-500' });

  // One request is enough to find out the unused connections too.
  await fillPool();
  await silenceOpenOnes();
  expect([await verify(), await verify(), await verify()]).toEqual([503, 200, 200]);
});

test('a query that is only slow is left to finish', async () => {
  const { db } = await shopBehindRelay({ silenceMs: 200 });
  expect((await db.raw('select 7 as answer from pg_sleep(1.5)')).rows).toEqual([{ answer: 7 }]);
});

test('a certificate from a private authority names the remedy, which works', async () => {
  const location = await newLocation();
  onTestFinished(location.remove);
  const [authority, authorityKey, cert, key] = await Promise.all([1, 2, 3, 4].map(() => scratchPath('pem')));
  const request = (words: string) =>
    promisify(execFile)('openssl', `req -x509 -newkey rsa:2048 -nodes ${words}`.split(' '));
  await request(`-keyout ${authorityKey} -out ${authority} -subj /CN=authority`);
  await request(`-keyout ${key} -out ${cert} -subj /CN=localhost -CA ${authority} -CAkey ${authorityKey}`);
  const relay = await openRelay(location.databaseUrl!, {
    cert: await readFile(cert!, 'utf8'),
    key: await readFile(key!, 'utf8'),
  });
  const open = (query: string) =>
    openDatabase({ ...location, databaseUrl: `${relay.url.replace('127.0.0.1', 'localhost')}?${query}` });

  await expect(open('sslmode=require')).rejects.toThrow('add sslrootcert=/path/to/ca.pem');
  await expect(open(`sslmode=require&sslrootcert=${authority}.missing`)).rejects.toThrow(
    'such as sslrootcert, does not exist',
  );
  const database = await open(`sslmode=require&sslrootcert=${authority}`);
  onTestFinished(database.close);
  expect(await database.knex('syncState')).toHaveLength(1);
});
