import { expect, test } from 'vitest';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import { confirmRelabelling, recodeBatch } from '#shared-types/batches/code-claims.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { createPeptide, deletePeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import { aBatch, aPeptide, aRecall } from '#tests/support/inputs.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { aPdf, aPng, sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { NO_SIGNAL, WORKING, type Network } from '#tests/support/test-tablet.ts';
import { PASSWORD } from '#tests/support/api-client.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { trimLog } from '#sync-server/shop-log/stored-log.ts';

/** Pages of two rows, and no signal after `pageCount` of them. */
function shortPages(pageCount: number, pages: { rows: object }[] = []): Network {
  return async (path, init, forward) => {
    if (!path.endsWith('/pull')) return forward(path, init);
    if (pages.length === pageCount) return NO_SIGNAL(path, init, forward);
    const reply = await forward(path, {
      ...init,
      body: JSON.stringify({ ...JSON.parse(init.body as string), pageRows: 2 }),
    });
    pages.push(await reply.clone().json());
    return reply;
  };
}

function picked(bytes: Buffer, type: string) {
  return { name: 'chosen', type, hash: sha256(bytes), bytes: new Uint8Array(bytes).buffer };
}

test('rule 15: writers that overlap take turns, and each row has a version of its own', async () => {
  const { server } = await startShop();
  await Promise.all(Array.from({ length: 20 }, () => server.given.peptide()));
  const versions = await server.services.db('peptides').orderBy('version').pluck('version');
  const commits = await server.services
    .db('commits')
    .where('version', '>', versions[0])
    .orderBy('version')
    .pluck('version');
  expect(versions).toHaveLength(20);
  // Between a commit's row and its own version comes its log entry.
  expect(commits).toEqual(versions.map((version) => version + 2));
});

test('rule 16: a pull holds the latest row or tombstone of each record, once', async () => {
  const { server, api } = await startShop();
  const [kept, deleted] = [aPeptide(), aPeptide()];
  for (const peptide of [kept, deleted]) await server.run(createPeptide, peptide);
  for (const dose of [11, 12])
    await server.run(editPeptide, { id: kept.id, changes: { dose }, base: { dose: dose - 1 } });
  await server.run(deletePeptide, { id: deleted.id });

  const { rows } = (await api.post('/api/sync/pull', { schema: SCHEMA_VERSION, cursor: null })).body;
  expect(rows.peptides).toHaveLength(2);
  expect(rows.peptides).toContainEqual(expect.objectContaining({ id: kept.id, dose: 12, deletedAt: null }));
  expect(rows.peptides).toContainEqual(
    expect.objectContaining({ id: deleted.id, deletedAt: expect.any(String) }),
  );
});

test('rule 16: a first sync resumes where it stopped, and is not ready until it ends', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await tablet.signOut();
  for (let count = 0; count < 9; count++) await server.run(createPeptide, aPeptide());
  await tablet.signIn(PASSWORD);

  tablet.hardware.network = shortPages(2);
  await tablet.syncFully();
  expect((await tablet.db.readMeta()).isReady).toBe(false);
  expect([...(await tablet.rows('settings')), ...(await tablet.rows('peptides'))]).toHaveLength(4);

  const pages: { rows: { peptides?: unknown[] } }[] = [];
  tablet.hardware.network = shortPages(Infinity, pages);
  await tablet.syncFully();
  expect(pages.flatMap(({ rows }) => rows.peptides ?? [])).toHaveLength(6);
  expect((await tablet.db.readMeta()).isReady).toBe(true);
  expect(await tablet.rows('peptides')).toHaveLength(9);
});

test('rule 17: a command leaves the outbox only when a pull brings its receipt', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await tablet.run(createPeptide, aPeptide());
  tablet.hardware.network = shortPages(0);
  await tablet.syncFully();
  expect(await server.rows('peptides')).toHaveLength(1);
  expect(await tablet.db.outbox.count()).toBe(1);

  tablet.hardware.network = WORKING;
  await tablet.syncFully();
  expect([await tablet.db.outbox.count(), await tablet.db.log.count()]).toEqual([0, 1]);
});

test('rule 18: a later pull that is cut short shows none of its pages', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  for (let count = 0; count < 5; count++) await server.run(createPeptide, aPeptide());
  tablet.hardware.network = shortPages(2);
  await tablet.syncFully();
  expect(await tablet.rows('peptides')).toEqual([]);
});

test("rule 19: a slow tab's stale reply is dropped once another tab has synced", async () => {
  const {
    server,
    tablets: [slow],
  } = await startShop({ tablets: 1 });
  const peptide = aPeptide();
  await server.run(createPeptide, peptide);
  slow.hardware.network = async (path, init, forward) => {
    const stale = await forward(path, init);
    slow.hardware.network = WORKING;
    await server.run(editPeptide, { id: peptide.id, changes: { dose: 5 }, base: { dose: 10 } });
    await slow.openTab().syncFully();
    return stale;
  };
  await slow.syncFully();
  expect(await slow.rows('peptides')).toMatchObject([{ dose: 5 }]);
});

test('rule 23: a cursor whose token the server never issued is a fork, to a push as to a pull', async () => {
  const { server, api } = await startShop();
  await server.given.peptide();
  const { cursor, shopId } = (await api.post('/api/sync/pull', { schema: SCHEMA_VERSION, cursor: null }))
    .body;
  expect((await api.post('/api/sync/pull', { schema: SCHEMA_VERSION, cursor })).body.type).toBe('page');
  for (const route of ['pull', 'push']) {
    expect(
      (
        await api.post(`/api/sync/${route}`, {
          schema: SCHEMA_VERSION,
          shopId,
          cursor: { ...cursor, token: 'OTHER' },
          commands: [],
        })
      ).body,
    ).toEqual({ type: 'forked', replay: true });
  }
});

test('rule 21: the log keeps a command and its file for 90 days by the clock of the server, and a recall for ever', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  const picture = picked(await aPng(), 'image/png');
  const peptide = aPeptide({ imageFile: picture.hash });
  const batch = aBatch(peptide);
  await tablet.run(createPeptide, peptide, { files: [picture] });
  await tablet.run(createBatch, batch);
  await tablet.run(recallBatch, aRecall(batch));
  await tablet.syncFully();
  const start = server.time.now.getTime();

  for (const [days, logged, uploads] of [
    [89, 3, 1],
    [91, 3, 0],
    [400, 2, 0],
  ] as const) {
    server.time.now = new Date(start + days * 86_400_000);
    await tablet.run(createPeptide, aPeptide(), { force: true });
    await tablet.syncFully();
    await trimLog(server.services.db, server.time.now);
    expect([await tablet.db.log.count(), await tablet.db.uploads.count()]).toEqual([logged, uploads]);
    expect(await server.services.db('log')).toHaveLength(logged);
  }
});

test('rule 28: a batch is public before its COA is uploaded, and links to it only afterwards', async () => {
  const {
    visitor,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  const [peptide, coa] = [aPeptide(), picked(await aPdf(), 'application/pdf')];
  const batch = aBatch(peptide, { coaFile: coa.hash });
  await tablet.run(createPeptide, peptide);
  await tablet.run(createBatch, batch, { files: [coa] });
  const published = async () => (await visitor.get(`/api/batches/code/${batch.batchCode}`)).body;

  await tablet.sync.syncCommands();
  expect(await published()).toMatchObject({ verdict: 'verified', coaUrl: null });
  await tablet.syncFully();
  expect(await published()).toMatchObject({ coaUrl: `/files/${coa.hash}` });
  expect(await tablet.db.uploads.toArray()).toMatchObject([{ state: 'stored' }]);
});

test('rule 28: a file that is not what its name says is refused, kept, and holds up no other', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  const [good, bad] = [
    picked(await aPng(), 'image/png'),
    { ...picked(await aPdf(), 'application/pdf'), hash: '0'.repeat(64) },
  ];
  await tablet.run(createPeptide, aPeptide({ imageFile: good.hash }), { files: [bad, good] });
  await tablet.syncFully();

  expect(await server.rows('storedFiles')).toMatchObject([{ id: good.hash }]);
  expect(await tablet.db.uploads.get(bad.hash)).toMatchObject({
    state: 'refused',
    problem: expect.stringContaining('SHA-256'),
  });
  expect(await tablet.db.files.get(bad.hash)).toBeDefined();
});

test('rules 6 and 12: one code printed for two batches keeps both, never shows green, and any tablet can mend it', async () => {
  const {
    server,
    visitor,
    tablets: [a, b],
    syncAll,
  } = await startShop({ tablets: 2 });
  const peptide = aPeptide();
  await server.run(createPeptide, peptide);
  await syncAll();
  const [first, second] = [aBatch(peptide, { batchCode: 'LOT-7' }), aBatch(peptide, { batchCode: 'lot-7' })];
  await a.run(createBatch, first);
  await b.run(createBatch, second);
  await syncAll();
  const verdict = async (code: string) => (await visitor.get(`/api/batches/code/${code}`)).body.verdict;
  expect(await server.rows('batches')).toHaveLength(2);
  expect(await verdict('LOT-7')).toBe('unreleased');

  const [clash] = await a.rows('attentionItems');
  expect(clash).toMatchObject({ kind: 'duplicate-code', subjectId: second.id });
  await a.run(recodeBatch, { id: second.id, batchCode: 'LOT-8' });
  await a.run(settleAttentionItem, { id: clash!.id });
  await syncAll();
  expect(await b.rows('attentionItems')).toMatchObject([{ kind: 'relabel' }]);
  expect([await verdict('LOT-7'), await verdict('LOT-8')]).toEqual(['unreleased', 'verified']);

  await b.run(confirmRelabelling, { id: second.id, oldCode: 'lot-7' });
  await syncAll();
  expect(await verdict('LOT-7')).toBe('verified');
});

test('rule 6: a recall brings back a batch, and its peptide, that another tablet deleted', async () => {
  const {
    server,
    visitor,
    tablets: [a, b],
    syncAll,
  } = await startShop({ tablets: 2 });
  const peptide = aPeptide();
  const batch = aBatch(peptide);
  await server.run(createPeptide, peptide);
  await server.run(createBatch, batch);
  await syncAll();
  await a.run(deleteBatch, { id: batch.id });
  await a.run(deletePeptide, { id: peptide.id });
  await b.run(recallBatch, aRecall(batch));
  await syncAll();

  expect((await visitor.get(`/api/batches/code/${batch.batchCode}`)).body.verdict).toBe('recalled');
  expect(await a.rows('peptides')).toHaveLength(1);
});

test("signing out drops the shop's data and keeps the log and unsent work, which lands after the next sign-in", async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await tablet.run(createPeptide, aPeptide({ name: 'Sent' }));
  await tablet.syncFully();
  const picture = picked(await aPng(), 'image/png');
  await tablet.run(createPeptide, aPeptide({ name: 'Unsent', prefix: 'UNS', imageFile: picture.hash }), {
    files: [picture],
  });
  await tablet.signOut();
  expect(await tablet.rows('peptides')).toMatchObject([{ name: 'Unsent' }]);
  expect(await tablet.db.log.count()).toBe(1);

  await tablet.signIn(PASSWORD);
  await tablet.syncFully();
  expect(await server.rows('peptides')).toHaveLength(2);
  expect(await server.rows('storedFiles')).toMatchObject([{ id: picture.hash }]);
});
