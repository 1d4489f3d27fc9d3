import { writeFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { saveDeviceBackup } from '#pwa/sync/device-backup.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { SYNCED_TABLES } from '#shared-types/commands/tables.ts';
import { removeStock } from '#shared-types/inventory/commands.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { readSyncState } from '#sync-server/data/sync-state.ts';
import { signedInClient } from '#tests/support/api-client.ts';
import { scratchPath } from '#tests/support/backups.ts';
import { saveCheapPassword } from '#tests/support/database.ts';
import { aBatch, anOrder, aRecall, TODAY } from '#tests/support/inputs.ts';
import { aPickedPdf } from '#tests/support/picked-file.ts';
import { loseDatabase, signInAndSync } from '#tests/support/restore.ts';
import { aPdf, aPng } from '#tests/support/samples.ts';
import { startShop, type Shop } from '#tests/support/shop.ts';
import { NO_SIGNAL, WORKING, type TestTablet } from '#tests/support/test-tablet.ts';

async function busyShop() {
  const shop = await startShop({ tablets: 2 });
  const {
    server,
    tablets: [office],
    syncAll,
  } = shop;
  const peptide = await server.given.peptide({ image: await aPng() });
  const coa = await aPickedPdf();
  const batch = aBatch(peptide, { coaFile: coa.hash, inventoryItemId: newId() });
  const byScript = await server.given.batch({ peptideId: peptide.id, coa: await aPdf('Through the API') });
  await syncAll();
  await office.run(createBatch, batch, { files: [coa] });
  const order = anOrder([batch], { customerName: 'Zoë "Q" Müller\n' });
  await office.run(recordOrder, order);
  await syncAll();
  return { ...shop, batch, byScript, order };
}

async function rebuildFrom(tablet: TestTablet, server: Shop['server'], { overwrite = false } = {}) {
  const path = await scratchPath();
  const archive = Buffer.from(await (await saveDeviceBackup(tablet.db, tablet.now())).arrayBuffer());
  await writeFile(path, archive);
  if (!overwrite) await loseDatabase(server);
  await restoreBackup(server.services.db, path, { clock: server.services.clock, overwrite });
  await saveCheapPassword(server.database);
  return gunzipSync(archive).toString();
}

test("a shop is rebuilt from one tablet with its records, files, labels and slips, and takes both tablets' unsent work", async () => {
  const {
    server,
    visitor,
    tablets: [office, bench],
    batch,
    byScript,
    order,
  } = await busyShop();
  const records = () =>
    Promise.all(
      SYNCED_TABLES.filter((table) => !['attentionItems', 'storedFiles'].includes(table)).map(server.rows),
    );
  const [before, lost] = [await records(), await readSyncState(server.services.db)];
  for (const tablet of [office, bench]) await tablet.run(recordOrder, anOrder([batch]));

  expect(await rebuildFrom(office, server)).not.toContain(lost.slipSecret);
  expect(await records()).toEqual(before);
  expect((await readSyncState(server.services.db)).slipSecret).not.toBe(lost.slipSecret);
  // Signed out, each keeps offering a log that no longer opens, far past the limit on those.
  for (let attempt = 0; attempt < 25; attempt++) await bench.syncFully();
  await signInAndSync(office);
  expect((await visitor.get(`/v/${batch.batchCode}`)).status).toBe(503);
  await signInAndSync(bench);

  const published = (await visitor.get(`/api/batches/code/${batch.batchCode}`)).body;
  expect(published.verdict).toBe('verified');
  for (const path of [published.coaUrl, published.peptide.imageUrl])
    expect((await visitor.get(path)).status).toBe(200);
  expect((await visitor.get(`/o/${order.slipToken}`)).text).toContain(batch.batchCode);
  expect((await visitor.get(`/api/batches/code/${byScript.batchCode}`)).body.coaUrl).toBeNull();
  expect(await server.rows('inventoryItems')).toMatchObject([{ stockLevel: 97 }]);
  expect((await bench.rows('attentionItems')).map(({ message }) => message).sort()).toEqual([
    expect.stringContaining(`The COA of batch ${byScript.batchCode} did not come back`),
    expect.stringMatching(/^The shop was rebuilt from what Tablet \w+ held/),
  ]);
});

/** The bench has synced a rejection, a recall and an order that the office has not, and the shop is rebuilt from the office. */
async function rebuiltFromTheWrongTablet() {
  const shop = await busyShop();
  const {
    server,
    tablets: [office, bench],
    batch,
    byScript,
  } = shop;
  await bench.run(recordOrder, anOrder([batch]));
  await shop.api.put(`/api/batches/${byScript.id}`, { status: 'rejected' });
  await server.run(recallBatch, aRecall(batch));
  await bench.syncFully();
  for (const tablet of [office, bench]) await tablet.run(recordOrder, anOrder([batch]), { force: true });
  await rebuildFrom(office, server);
  await signInAndSync(office, bench);
  async function verdictOf({ batchCode }: { batchCode: string }) {
    const { body, status } = await shop.visitor.get(`/api/batches/code/${batchCode}`);
    return body.verdict ?? status;
  }
  return { ...shop, office, bench, verdictOf };
}

test('a tablet that was ahead of that one stops and keeps all, and a second rebuild from it loses nothing', async () => {
  const { server, office, bench, batch, byScript, verdictOf } = await rebuiltFromTheWrongTablet();
  expect(await bench.syncFully()).toBe('stopped');
  expect(await bench.rows('orders')).toHaveLength(3);
  expect(await verdictOf(byScript)).toBe(503);
  expect(await server.rows('attentionItems')).toContainEqual(expect.objectContaining({ facts: 'gap' }));

  await rebuildFrom(bench, server, { overwrite: true });
  await signInAndSync(office, bench, office);
  expect([await verdictOf(batch), await verdictOf(byScript)]).toEqual(['recalled', 'rejected']);
  expect((await readSyncState(server.services.db)).recovery).toBeNull();
  for (const copy of [server, office, bench]) {
    expect(await copy.rows('orders')).toHaveLength(4);
    expect(await copy.rows('inventoryItems')).toMatchObject([{ stockLevel: 96 }]);
  }
});

test('if it starts afresh, it gives back its recall and its unsent work, and the rest is a gap until the owner confirms', async () => {
  const { server, bench, batch, byScript, verdictOf } = await rebuiltFromTheWrongTablet();
  await bench.followRebuiltServer();
  expect(await bench.syncFully()).toBe('online');
  expect([await verdictOf(batch), await verdictOf(byScript)]).toEqual(['recalled', 503]);
  expect(await server.rows('orders')).toHaveLength(3);
  await (await signedInClient(server.url)).post('/api/recovery/confirm');
  await bench.syncFully();
  expect((await readSyncState(server.services.db)).recovery).toBeNull();
});

test('work that is in the saved rows, and that its tablet never heard was applied, counts once', async () => {
  const {
    server,
    tablets: [office, bench],
    batch,
    byScript,
    syncAll,
  } = await busyShop();
  const loose = anOrder([byScript]);
  await bench.run(recordOrder, loose);
  await syncAll();
  const [item] = await bench.rows('inventoryItems');
  await bench.run(removeStock, { id: item!.id, quantity: 5, reason: 'damage' });
  await bench.run(recordOrder, anOrder([batch]));
  // With no inventory item, this one makes no row.
  await bench.run(packOrder, {
    id: loose.id,
    packedOn: TODAY,
    packings: [{ batchId: byScript.id, lineId: null, quantity: 3, base: 1 }],
  });
  bench.hardware.network = async (path, init, forward) => (
    await forward(path, init),
    NO_SIGNAL(path, init, forward)
  );
  await bench.syncFully();
  bench.hardware.network = WORKING;
  await office.syncFully();
  await rebuildFrom(office, server);
  await signInAndSync(office, bench);

  expect(await bench.rows('inventoryItems')).toMatchObject([{ stockLevel: 93 }]);
  expect(await bench.db.outbox.count()).toBe(0);
  expect((await server.rows('attentionItems')).filter(({ kind }) => kind !== 'not-restored')).toEqual([]);
});
