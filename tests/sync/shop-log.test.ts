import { expect, onTestFinished, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { FOREIGN_LOG_LIMIT } from '#sync-server/recovery/routes.ts';
import { givenThrough, PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { newDatabase } from '#tests/support/database.ts';
import { aBatch, anOrder, aPeptide } from '#tests/support/inputs.ts';
import { keepBackup, signInAndSync } from '#tests/support/restore.ts';
import { startShop } from '#tests/support/shop.ts';
import { NO_SIGNAL, WORKING, type TestTablet } from '#tests/support/test-tablet.ts';
import { rowsOf } from './two-tablets.ts';

/** After a backup: a batch, an order from it and a second peptide, each in a commit of its own. */
async function shopWithLaterWork(tablets = 2) {
  const shop = await startShop({ tablets });
  const { server } = shop;
  const peptide = aPeptide();
  await server.run(createPeptide, peptide);
  const restore = await keepBackup(server);
  const batch = aBatch(peptide, { batchCode: 'LATE' });
  await server.run(createBatch, batch);
  await server.run(recordOrder, anOrder([batch], { customerName: 'Sample Customer' }));
  await server.run(createPeptide, aPeptide({ name: 'Semax' }));
  await shop.syncAll();
  return { ...shop, restore, before: await rowsOf(server) };
}

async function replaceEntry({ db }: TestTablet, index: number, change: (sealed: string) => string) {
  const entry = (await db.log.toArray()).at(index)!;
  await db.log.put({ ...entry, sealed: change(entry.sealed) });
}

async function foreignEntry() {
  const database = await newDatabase();
  onTestFinished(database.close);
  const { server, tablets, syncAll } = await startShop({ database, tablets: 1 });
  await server.run(createPeptide, aPeptide({ name: 'Foreign' }));
  await syncAll();
  return (await tablets[0].db.log.toArray())[0]!.sealed;
}

const BAD_ENTRIES: Record<string, () => Promise<(sealed: string) => string>> = {
  damaged: async () => (sealed) =>
    Buffer.from(Buffer.from(sealed, 'base64').map((byte, at) => (at === 40 ? ~byte : byte))).toString(
      'base64',
    ),
  cut: async () => (sealed) => sealed.slice(0, 20),
  forged: async () => () =>
    btoa(
      JSON.stringify({
        commands: [{ command: { id: newId(), name: 'peptides.create', input: aPeptide() } }],
      }),
    ),
  foreign: () => foreignEntry().then((sealed) => () => sealed),
};

test.each(Object.keys(BAD_ENTRIES))(
  'rules 22 and 27: a %s entry changes nothing, blocks no other, and leaves a gap that another tablet fills',
  async (kind) => {
    const {
      server,
      visitor,
      tablets: [a, b],
      restore,
      before,
    } = await shopWithLaterWork();
    await replaceEntry(a, 1, await BAD_ENTRIES[kind]!());
    await restore();
    await signInAndSync(a);
    expect(await rowsOf(server)).toMatchObject({
      peptides: before.peptides,
      batches: [],
      orders: [],
      attentionItems: [{ kind: 'not-restored' }],
    });
    expect((await a.db.readMeta()).recovery?.hasGap).toBe(true);

    // Its own copy of the order is bad too, so that one can only come from what the server kept.
    await replaceEntry(b, 2, () => '');
    await b.syncFully();
    expect(await rowsOf(server)).toEqual(before);
    expect((await visitor.get('/v/LATE')).status).toBe(200);
  },
);

test('rule 27: a gap outlasts a second restore, and what waits for it goes under the bell once the owner confirms', async () => {
  const {
    server,
    visitor,
    tablets: [tablet],
    restore,
  } = await shopWithLaterWork(1);
  await replaceEntry(tablet, 1, () => '');
  for (let count = 0; count < 2; count++) {
    await restore();
    await signInAndSync(tablet);
    expect((await visitor.get('/v/LATE')).status).toBe(503);
  }
  const api = await signedInClient(server.url);
  await api.post('/api/recovery/confirm');
  // A shop with no batches calls no code invalid.
  await givenThrough(api).batch();
  expect((await visitor.get('/v/LATE')).status).toBe(404);
  expect(
    (await server.rows('attentionItems')).toSorted((p, q) => p.kind.localeCompare(q.kind)),
  ).toMatchObject([
    { kind: 'not-restored' },
    { kind: 'refused', refusedCommand: expect.stringContaining('Sample Customer') },
  ]);
});

test('rule 27: a log whose last entry is lost is known to be short', async () => {
  const {
    server,
    tablets: [tablet],
    restore,
  } = await shopWithLaterWork(1);
  await replaceEntry(tablet, -1, () => '');
  await restore();
  await tablet.syncFully();
  expect(await server.rows('attentionItems')).toMatchObject([{ kind: 'not-restored' }]);
});

test('rule 22: a tablet cannot read its log, and a stranger gets no further than a limit', async () => {
  const {
    visitor,
    server,
    tablets: [tablet],
    restore,
    before,
  } = await shopWithLaterWork(1);
  const entries = (await tablet.db.log.toArray()).map(({ sealed }) => sealed);
  expect(
    entries.map((sealed) => Buffer.from(sealed, 'base64').subarray(28, 30).toString('hex')),
  ).not.toContain('1f8b');
  await restore();

  const request = {
    schema: SCHEMA_VERSION,
    checkpoint: entries[0],
    isAll: true,
    part: { from: 0, to: null, entries },
  };
  const statuses = [];
  for (let count = 0; count <= FOREIGN_LOG_LIMIT.attempts; count++)
    statuses.push((await visitor.post('/api/sync/log', request)).status);
  expect(statuses).toEqual([...Array(FOREIGN_LOG_LIMIT.attempts).fill(400), 429]);
  expect(await server.rows('batches')).toEqual([]);
  await tablet.syncFully();
  expect(await rowsOf(server)).toEqual(before);
});

test('rule 24: a long log goes back in parts, through a lost reply, a small proxy and a second restore', async () => {
  const {
    server,
    tablets: [tablet],
    restore,
    syncAll,
  } = await shopWithLaterWork(1);
  for (let count = 0; count < 40; count++) await server.run(createPeptide, aPeptide());
  await syncAll();
  const before = await rowsOf(server);
  await restore();
  let parts = 0;
  tablet.hardware.network = async (path, init, forward) => {
    if (!(init.body as string).includes('"part"')) return forward(path, init);
    if ((init.body as string).length > 4000) return new Response('', { status: 413 });
    const reply = await forward(path, init);
    if (++parts === 4) await restore();
    return parts === 2 ? NO_SIGNAL(path, init, forward) : reply;
  };
  await tablet.syncFully();
  expect(await rowsOf(server)).not.toEqual(before);
  await tablet.syncFully();
  expect(await rowsOf(server)).toEqual(before);
});

test('rules 16 and 17: a first sync is ready before its log is whole, and its commands stay until it is', async () => {
  const {
    server,
    tablets: [tablet],
    restore,
  } = await shopWithLaterWork(1);
  const peptide = aPeptide({ name: 'Mine', prefix: 'MIN' });
  await tablet.run(createPeptide, peptide);
  tablet.hardware.network = (path, ...rest) => (path.endsWith('/push') ? WORKING : NO_SIGNAL)(path, ...rest);
  await tablet.syncFully();
  await tablet.signOut();
  tablet.hardware.network = (path, init, forward) =>
    (String(init.body as string).includes('logAfter') ? NO_SIGNAL : WORKING)(path, init, forward);
  await signInAndSync(tablet);
  expect(await tablet.db.readMeta()).toMatchObject({ isReady: true, logs: [{}, { position: 0 }] });
  expect(await tablet.db.outbox.toArray()).toMatchObject([{ isResent: true }]);

  const before = await rowsOf(server);
  await restore();
  tablet.hardware.network = WORKING;
  await signInAndSync(tablet);
  expect(await rowsOf(server)).toEqual(before);
  expect([await tablet.db.outbox.count(), (await tablet.db.readMeta()).logs.length]).toEqual([0, 1]);
});

test('rule 24: work that a restore undid on purpose does not come back from a tablet that was signed out', async () => {
  const {
    server,
    tablets: [tablet],
    restore,
  } = await shopWithLaterWork(1);
  await tablet.signOut();
  await restore({ overwrite: true, replay: false });
  await restore({ overwrite: true });
  await tablet.syncFully();
  await signInAndSync(tablet);
  expect([await server.rows('batches'), await tablet.rows('batches')]).toEqual([[], []]);
});

test.each([undefined, SCHEMA_VERSION - 1, SCHEMA_VERSION + 1])(
  'rule 29: an app with schema %s is told to update, and keeps its outbox',
  async (schema) => {
    const {
      server,
      tablets: [tablet],
    } = await startShop({ tablets: 1 });
    await tablet.run(createPeptide, aPeptide());
    tablet.hardware.network = (path, init, forward) =>
      forward(path, { ...init, body: JSON.stringify({ ...JSON.parse(init.body as string), schema }) });
    expect(await tablet.syncFully()).toBe('outdated');
    expect([await server.rows('peptides'), await tablet.db.outbox.count()]).toEqual([[], 1]);
  },
);

test('rule 29: a server that is left running after a newer release has migrated its database writes nothing', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  const { db } = server.services;
  await tablet.run(createPeptide, aPeptide());
  await db('syncState').update({ schema: SCHEMA_VERSION + 1 });
  const connection = await tablet.syncFully();
  await db('syncState').update({ schema: SCHEMA_VERSION });
  expect([connection, await server.rows('peptides'), await tablet.db.outbox.count()]).toEqual([
    'failing',
    [],
    1,
  ]);
});

test('rule 31: a tablet that starts afresh works for the other shop', async () => {
  const {
    server,
    tablets: [tablet],
  } = await shopWithLaterWork(1);
  await tablet.db.updateMeta(() => ({ shopId: 'another' }));
  await tablet.signIn(PASSWORD);
  expect(await tablet.syncFully()).toBe('stopped');
  await tablet.leaveShop();
  expect(await tablet.db.log.count()).toBe(0);
  expect(await tablet.syncFully()).toBe('online');
  expect(await rowsOf(tablet)).toEqual(await rowsOf(server));
});
