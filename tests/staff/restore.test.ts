import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { aBatch, anOrder, aRecall } from '#tests/support/inputs.ts';
import { keepBackup } from '#tests/support/restore.ts';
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
