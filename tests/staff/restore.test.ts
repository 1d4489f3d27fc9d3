import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveDeviceBackup } from '#pwa/sync/device-backup.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { saveCheapPassword } from '#tests/support/database.ts';
import { aBatch, anOrder, aRecall } from '#tests/support/inputs.ts';
import { keepBackup, loseDatabase } from '#tests/support/restore.ts';
import { WORKING } from '#tests/support/test-tablet.ts';
import { rowsOf } from '#tests/sync/two-tablets.ts';
import { ADA, BEN, CY, startStaffedShop } from './staffed-shop.ts';

/** After the backup, Cy is disabled, and Ben's tablet is revoked. Only Ada's tablet has heard. */
async function shutOutAfterBackup() {
  const shop = await startStaffedShop();
  const { server, api, visitor, adas, bens } = shop;
  const cys = await shop.addTablet(CY);
  await shop.syncAll();
  const restore = await keepBackup(server);
  const cy = (await server.rows('staff')).find(({ name }) => name === CY)!;
  const { device } = await bens.db.readMeta();
  await api.put(`/api/staff/${cy.id}`, { disabled: true });
  await api.post(`/api/devices/${device!.id}/revoke`);
  await adas.syncFully();
  const admin = () => signedInClient(server.url);
  return {
    ...shop,
    cy,
    cys,
    restore,
    admin,
    signIns: async () => {
      const replies = await Promise.all(
        [ADA, BEN, CY].map((name) => visitor.post('/api/session', { name, password: PASSWORD })),
      );
      return replies.map(({ body }) => body.code ?? 'in');
    },
    bensStatus: async () =>
      (await (await admin()).get('/api/devices')).body.find(({ id }: { id: string }) => id === device!.id)
        .status,
  };
}

test('named people wait for a log, which brings back who was disabled and what was revoked', async () => {
  const { restore, signIns, adas, bens, cys, bensStatus, admin } = await shutOutAfterBackup();
  await restore();
  expect(await signIns()).toEqual(['held', 'held', 'held']);
  await adas.syncFully();
  expect(await signIns()).toEqual(['in', 'in', 'disabled']);
  expect(await bensStatus()).toBe('revoked');
  expect((await (await admin()).get('/api/recovery')).body.recovery.awaitedDevices).toHaveLength(1);

  // Neither has a session to be told by.
  for (const tablet of [bens, cys]) {
    await tablet.syncFully();
    expect([await tablet.rows('batches'), (await tablet.db.readMeta()).token]).toEqual([[], null]);
  }
});

test('the log of a tablet that was shut out lets nobody in, since it stops short of that', async () => {
  const { restore, signIns, cys, bens } = await shutOutAfterBackup();
  for (const tablet of [cys, bens]) await tablet.syncFully();
  await restore();
  for (const tablet of [cys, bens]) await tablet.syncFully();
  expect(await signIns()).toEqual(['held', 'held', 'held']);
});

test('an owner lets in one person, or all, and a log that comes later still shuts out whoever it must', async () => {
  const { restore, signIns, adas, ada, cy, admin, server } = await shutOutAfterBackup();
  await restore();
  const api = await admin();
  await api.put(`/api/staff/${ada.id}`, {});
  expect((await api.get('/api/staff')).body.map(({ isHeld }: { isHeld: boolean }) => isHeld)).toEqual([
    false,
    true,
    true,
  ]);
  expect(await signIns()).toEqual(['in', 'held', 'held']);
  await api.post('/api/recovery/confirm');
  await api.put(`/api/staff/${cy.id}`, { disabled: false });
  const cysScript = await signedInClient(server.url, PASSWORD, CY);
  await adas.syncFully();
  expect((await cysScript.get('/api/peptides')).body.code).toBe('disabled');
});

test('a log that comes late does not undo what an owner has done since the restore', async () => {
  const { server, api, ada, ben, bens } = await startStaffedShop();
  await api.put(`/api/staff/${ben.id}`, { disabled: true });
  const restore = await keepBackup(server);
  await api.put(`/api/staff/${ben.id}`, { disabled: false });
  await api.put(`/api/staff/${ada.id}`, { role: 'owner', password: 'a password that got out' });
  await bens.signIn(PASSWORD, BEN);
  await bens.syncFully();
  await restore();
  const admin = await signedInClient(server.url);
  await admin.put(`/api/staff/${ada.id}`, { role: 'packer', password: 'the newest password' });
  await admin.put(`/api/staff/${ben.id}`, { disabled: true });
  await bens.syncFully();
  expect((await admin.get('/api/staff')).body).toMatchObject([{ role: 'packer' }, { disabled: true }, {}]);
  await signedInClient(server.url, 'the newest password', ADA);
});

test.each([true, false])(
  'a restore over the shop keeps who is shut out, and holds nobody (replay: %s)',
  async (replay) => {
    const { restore, signIns, bensStatus } = await shutOutAfterBackup();
    await restore({ overwrite: true, replay });
    expect([await signIns(), await bensStatus()]).toEqual([['in', 'in', 'disabled'], 'revoked']);
  },
);

test('a restore that replays nothing into a new database leaves it to an owner', async () => {
  const { restore, signIns, adas } = await shutOutAfterBackup();
  await restore({ replay: false });
  await adas.syncFully();
  expect(await signIns()).toEqual(['held', 'held', 'held']);
});

test("a packer's tablet alone gives back the whole shop's work, prices, emails and old orders too", async () => {
  const { server, adas, x } = await startStaffedShop();
  const restore = await keepBackup(server);
  await server.run(createBatch, aBatch(x.peptide));
  await server.run(
    recordOrder,
    anOrder([x.batch], { orderDate: '2026-01-20', packedOn: '2026-01-20', customerEmail: 'old@example.com' }),
  );
  await adas.syncFully();
  const before = await rowsOf(server);
  await restore();
  await adas.syncFully();
  expect(await rowsOf(server)).toEqual(before);
});

test("an owner's unsent recall applies after a restore, though a packer signs in to send it", async () => {
  const { server, bens, adas, x, bell } = await startStaffedShop();
  const restore = await keepBackup(server);
  await bens.run(recallBatch, aRecall(x.batch));
  await restore();
  for (const tablet of [bens, adas]) await tablet.syncFully();
  await bens.signIn(PASSWORD, ADA);
  expect(await bens.syncFully()).toBe('online');
  expect([(await server.rows('recalls')).length, await bell()]).toEqual([1, []]);
});

test("a recall that only a packer's tablet heard of, ahead of a pull that was cut, applies after a restore", async () => {
  const { server, adas, bens, x, bell } = await startStaffedShop();
  const restore = await keepBackup(server);
  await server.run(recordOrder, anOrder([x.batch]));
  await server.run(recallBatch, aRecall(x.batch));
  let pulls = 0;
  adas.hardware.network = (path, init, forward) =>
    ++pulls > 1
      ? Promise.reject(new TypeError('Failed to fetch'))
      : forward(path, { ...init, body: JSON.stringify({ ...JSON.parse(init.body as string), pageRows: 1 }) });
  await adas.syncFully();
  await restore();
  adas.hardware.network = WORKING;
  for (const tablet of [bens, adas]) await tablet.syncFully();
  await adas.signIn(PASSWORD, ADA);
  await adas.syncFully();
  expect([(await server.rows('recalls')).length, await bell()]).toEqual([1, []]);
});

test('a log from before the backup lets nobody in', async () => {
  const { server, api, visitor, ada, adas, bens, passDays, addVials } = await startStaffedShop();
  passDays(10);
  await addVials(adas, 1);
  await adas.syncFully();
  const restore = await keepBackup(server);
  await api.put(`/api/staff/${ada.id}`, { disabled: true });
  await adas.syncFully();
  await restore();
  for (const tablet of [adas, bens]) await tablet.syncFully();
  expect((await visitor.post('/api/session', { name: ADA, password: PASSWORD })).body.code).toBe('held');
});

test("a packer's synced work comes back, once, to a shop that was rebuilt from an owner's earlier copy", async () => {
  const { server, adas, bens, addVials, levels } = await startStaffedShop();
  await addVials(adas, 2);
  for (const tablet of [adas, bens]) await tablet.syncFully();
  const path = join(server.database.dataDir, 'from-a-device.backup');
  await writeFile(path, (await saveDeviceBackup(bens.db, bens.now())).stream());
  await addVials(adas, 7);
  await adas.syncFully();
  await addVials(adas, 20);

  await loseDatabase(server);
  await restoreBackup(server.services.db, path, { clock: server.services.clock });
  await saveCheapPassword(server.database);
  await adas.signIn(PASSWORD);
  expect([await adas.syncFully(), await levels()]).toEqual(['stopped', { X: 12 }]);
  await adas.followRebuiltServer();
  for (let round = 0; round < 2; round++) await adas.syncFully();
  expect([await levels(), await adas.db.outbox.count()]).toEqual([{ X: 39 }, 0]);
});
