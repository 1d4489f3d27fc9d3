import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { shouldReplay } from '#sync-server/backup/replay-choice.ts';
import { apiClient, givenThrough, PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { backUp, scratchPath } from '#tests/support/backups.ts';
import { aBatch, anOrder, aPeptide } from '#tests/support/inputs.ts';
import { newInstallation } from '#tests/support/installation.ts';
import { aPickedPdf } from '#tests/support/picked-file.ts';
import { startShop } from '#tests/support/shop.ts';
import { NO_SIGNAL, TestTablet, WORKING } from '#tests/support/test-tablet.ts';

/** Backs up, does a day's work on two tablets and through REST, restores, and signs the tablets in again. */
async function restoreAfterADaysWork(...flags: string[]) {
  const shop = await newInstallation();
  let server = await shop.start();
  const api = await signedInClient(server.url);
  const old = await givenThrough(api).batch();
  const newTablet = () =>
    TestTablet.create(
      (path, init) => fetch(server.url + path, init),
      () => new Date(),
    );
  const [office, bench] = [newTablet(), newTablet()];
  // The bench goes first, though its order needs the office's batch.
  const tablets = [bench, office];
  async function syncAll() {
    for (const tablet of [...tablets, ...tablets, bench]) await tablet.syncFully();
  }
  for (const tablet of tablets) await tablet.signIn(PASSWORD);
  await syncAll();
  const lastNight = await scratchPath();
  expect((await shop.run('backup', lastNight)).code).toBe(0);

  const coa = await aPickedPdf();
  const batch = aBatch({ id: old.peptideId }, { coaFile: coa.hash, expiryDate: '2099-03-01' });
  await office.run(createBatch, batch, { files: [coa] });
  await api.post(`/api/batches/${old.id}/recall`, { reason: 'Retest failed', publicNotice: 'Do not use.' });
  await syncAll();
  await bench.run(recordOrder, anOrder([batch]));
  await syncAll();
  await bench.run(createPeptide, aPeptide({ name: 'Unsent', prefix: 'UNS' }));

  await server.stop();
  const restored = await shop.run('restore', lastNight, '--overwrite', ...flags);
  expect(restored).toEqual({ code: 0, output: expect.stringMatching(/backups.before-restore-/) });
  server = await shop.start();
  for (const tablet of tablets) {
    expect(await tablet.syncFully()).toBe('signed-out');
    await tablet.signIn(PASSWORD);
  }
  await syncAll();

  for (const tablet of tablets) expect(await tablet.db.outbox.count()).toBe(0);
  const visitor = apiClient(server.url);
  return {
    peptides: (await office.rows('peptides')).length,
    batches: (await bench.rows('batches')).length,
    allocations: (await office.rows('allocations')).length,
    coa: (await visitor.get(`/files/${coa.hash}`)).status,
    verdict: (await visitor.get(`/api/batches/code/${old.batchCode}`)).body.verdict,
  };
}

test('rules 23 to 26: after a restore, tablets give back the later work, files and recalls', async () => {
  expect(await restoreAfterADaysWork()).toEqual({
    peptides: 2,
    batches: 2,
    allocations: 1,
    coa: 200,
    verdict: 'recalled',
  });
}, 300_000);

test('rule 24: with replay off they give back only what they had not yet sent', async () => {
  expect(await restoreAfterADaysWork('--no-replay')).toMatchObject({
    peptides: 2,
    batches: 1,
    allocations: 0,
    verdict: 'verified',
  });
}, 300_000);

test('rule 28: a file attached again while a tablet recovers from a restore still reaches the server', async () => {
  const {
    server,
    visitor,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  const [peptide, coa] = [aPeptide(), await aPickedPdf()];
  const addBatch = () =>
    tablet.run(createBatch, aBatch(peptide, { coaFile: coa.hash }), { files: [coa], force: true });
  await server.run(createPeptide, peptide);
  const backup = await backUp(server.services.db);
  await tablet.syncFully();
  await addBatch();
  await tablet.syncFully();
  await restoreBackup(server.services.db, backup, { overwrite: true });
  await tablet.signIn(PASSWORD);

  // The signal goes just after the tablet has heard of the restore, so its old rows still list the file.
  tablet.hardware.network = (...request) => {
    tablet.hardware.network = NO_SIGNAL;
    return WORKING(...request);
  };
  expect(await tablet.syncFully()).toBe('offline');
  await addBatch();
  tablet.hardware.network = WORKING;
  await tablet.syncFully();

  expect((await visitor.get(`/files/${coa.hash}`)).status).toBe(200);
});

test('work that was undone on purpose stays undone through a later ordinary restore, which replays the rest', async () => {
  const { server } = await startShop();
  const { db } = server.services;
  async function cursorAfterAWrite() {
    await server.run(createPeptide, aPeptide());
    return db('syncState').first<{ token: string }>('token');
  }
  await cursorAfterAWrite();
  const backup = await backUp(db);
  const mistake = await cursorAfterAWrite();
  const withMistake = await backUp(db);
  await restoreBackup(db, backup, { overwrite: true, replay: false });
  expect(await shouldReplay(db, mistake)).toBe(false);
  const honestWork = await cursorAfterAWrite();

  await restoreBackup(db, backup, { overwrite: true });
  expect([await shouldReplay(db, mistake), await shouldReplay(db, honestWork)]).toEqual([false, true]);

  // It was no mistake after all.
  await restoreBackup(db, withMistake, { overwrite: true });
  expect(await shouldReplay(db, mistake)).toBe(true);
});
