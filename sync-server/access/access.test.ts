import { expect, test } from 'vitest';
import { deviceList } from '#shared-types/access/access.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { aPeptide } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { ensurePassword } from './password.ts';

const CHANGE = { currentPassword: PASSWORD, newPassword: 'a longer, newer one' };
const OWN_PASSWORD = { env: { ADMIN_PASSWORD: '' } };

const idOf = async (tablet: TestTablet) => (await tablet.db.readMeta()).device!.id;

test('devices are listed with their state and last sync', async () => {
  const { api, tablets, server } = await startShop({ tablets: 2 });
  await tablets[0].rename('Bench');
  await tablets[0].syncFully();
  await tablets[1].signOut();
  await tablets[1].syncFully();

  expect(deviceList.parse((await api.get('/api/devices')).body)).toMatchObject([
    { name: 'API', isThisDevice: true, lastSyncAt: null },
    { name: 'Bench', status: 'signed-in', isThisDevice: false, lastSyncAt: server.time.now.toISOString() },
    { id: await idOf(tablets[1]), status: 'signed-out' },
  ]);
});

test("a revoked tablet drops the shop's data, keeps its unsent work, and sends it once signed in again", async () => {
  const { api, server, tablets, syncAll } = await startShop({ tablets: 2 });
  const [revoked, other] = tablets;
  await server.given.peptide();
  await syncAll();
  await revoked.run(createPeptide, aPeptide({ name: 'Unsent', prefix: 'UNS' }));

  expect((await api.post(`/api/devices/${await idOf(revoked)}/revoke`)).status).toBe(200);

  expect(await revoked.syncFully()).toBe('signed-out');
  expect([await revoked.db.blocks.count(), await revoked.db.blockKeys.count()]).toEqual([0, 0]);
  expect(await other.syncFully()).toBe('online');
  expect((await api.get('/api/devices')).body.at(-1)).toMatchObject({ status: 'revoked' });
  await revoked.signIn(PASSWORD);
  await revoked.syncFully();
  expect(await server.rows('peptides')).toHaveLength(2);
  for (const id of ['nobody', '%00']) expect((await api.post(`/api/devices/${id}/revoke`)).status).toBe(404);
});

test('a new password signs every other device out, and one that is revoked afterwards is still wiped', async () => {
  const { api, visitor, server, tablets, syncAll } = await startShop({ tablets: 1, ...OWN_PASSWORD });
  const [tablet] = tablets;
  await server.given.peptide();
  await syncAll();

  expect((await api.put('/api/password', CHANGE)).body).toEqual({ endedSessions: 1 });

  expect((await visitor.post('/api/session', { password: PASSWORD })).status).toBe(401);
  await signedInClient(server.url, CHANGE.newPassword);
  expect(await tablet.syncFully()).toBe('signed-out');
  expect(await tablet.rows('peptides')).toHaveLength(1);
  await api.post(`/api/devices/${await idOf(tablet)}/revoke`);
  await tablet.syncFully();
  expect(await tablet.rows('peptides')).toEqual([]);
});

test('a change needs the current password and a long enough new one, and guesses run out', async () => {
  const { api, visitor } = await startShop(OWN_PASSWORD);
  expect((await visitor.put('/api/password', CHANGE)).status).toBe(401);
  expect((await api.put('/api/password', { ...CHANGE, newPassword: 'short' })).body).toMatchObject({
    field: 'newPassword',
    message: 'New password must be at least 10 characters',
  });
  for (let guess = 0; guess < 10; guess++) {
    const reply = await api.put('/api/password', { ...CHANGE, currentPassword: `guess ${guess}` });
    expect([reply.status, reply.body.field]).toEqual([400, 'currentPassword']);
  }
  expect((await api.put('/api/password', CHANGE)).status).toBe(429);
});

test('ADMIN_PASSWORD cannot be changed in Settings, and changing it at the start ends every session', async () => {
  const { api, server } = await startShop();
  expect((await api.get('/api/password')).body).toEqual({ canBeChanged: false });
  const refusal = await api.put('/api/password', CHANGE);
  expect([refusal.status, refusal.body.message]).toEqual([409, expect.stringContaining('ADMIN_PASSWORD')]);

  await ensurePassword(server.services.db, PASSWORD);
  expect((await api.get('/api/devices')).status).toBe(200);
  await ensurePassword(server.services.db, CHANGE.newPassword);
  expect((await api.get('/api/devices')).status).toBe(401);
});

test('sessions that nobody uses are pruned, and a tablet stays signed in however long it is away', async () => {
  const { api: busyScript, visitor, server, tablets } = await startShop({ tablets: 1 });
  const idleScript = await signedInClient(server.url);
  const namedScript = { password: PASSWORD, device: { id: newId(), name: 'Nightly export' } };

  for (let month = 0; month < 24; month++) {
    server.time.now = new Date(server.time.now.getTime() + 29 * 86_400_000);
    await visitor.post('/api/session', namedScript);
    await signedInClient(server.url);
    expect((await busyScript.get('/api/devices')).status).toBe(200);
  }

  // The tablet's, the busy script's, and the last two of each script that signs in anew.
  expect(await server.services.db('sessions')).toHaveLength(6);
  expect((await idleScript.get('/api/devices')).body.code).toBe('signed_out');
  expect(await tablets[0].syncFully()).toBe('online');
});
