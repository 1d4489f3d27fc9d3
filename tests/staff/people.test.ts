import { expect, test } from 'vitest';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { apiClient, PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { readApiDocument } from '#tests/support/api-document.ts';
import { aRecall, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import { ADA, BEN, startStaffedShop } from './staffed-shop.ts';

test('an owner adds a person, who signs in by name however it is typed, with their own password only', async () => {
  const { api, visitor, server } = await startShop();
  const { call } = await readApiDocument(api);
  const body = { name: ' Zoë Sample ', role: 'packer', password: 'a password of her own' };
  const added = await call('POST /api/staff', { body });
  expect(added).toMatchObject({ name: 'Zoë Sample', role: 'packer', disabled: false, isHeld: false });
  expect(await call('GET /api/staff')).toEqual([added]);

  const zoe = await signedInClient(server.url, body.password, 'zoe\u0308  SAMPLE');
  expect((await zoe.get('/api/staff')).status).toBe(403);
  for (const attempt of [
    { name: 'Zoë Sample', password: PASSWORD },
    { name: 'Nobody', password: PASSWORD },
    { password: body.password },
  ])
    expect((await visitor.post('/api/session', attempt)).body.code).toBe('wrong_password');
  await call('PUT /api/staff/{id}', { at: added.id, body: { role: 'owner' } });
  expect((await zoe.get('/api/staff')).status).toBe(200);
});

test('a bad or taken name, role or password is refused by name', async () => {
  const { api, ada } = await startStaffedShop();
  for (const [fields, status, message] of [
    [{ name: 'ada sample' }, 409, 'The name ada sample is taken'],
    [{ name: 'Admin User' }, 409, 'The name Admin User is taken'],
    [{ name: '\u200b' }, 400, 'Name is required'],
    [{ role: 'manager' }, 400, 'Role must be one of: owner, packer'],
    [{ password: 'short' }, 400, 'Password must be at least 10 characters'],
  ] as const) {
    const reply = await api.post('/api/staff', {
      name: 'Di Sample',
      role: 'packer',
      password: PASSWORD,
      ...fields,
    });
    expect([reply.status, reply.body.message]).toEqual([status, message]);
  }
  expect((await api.put(`/api/staff/${ada.id}`, { disabled: 'yes' })).body.field).toBe('disabled');
  expect((await api.put('/api/staff/admin', { disabled: true })).status).toBe(404);
  expect((await api.get('/api/staff')).body).toHaveLength(3);
});

test("disabling, or a new password, ends that person's sessions for good, and nobody else's", async () => {
  const { api, server, visitor, ada, ben, bens } = await startStaffedShop();
  const [adas, bensScript] = [
    await signedInClient(server.url, PASSWORD, ADA),
    await signedInClient(server.url, PASSWORD, BEN),
  ];
  await api.put(`/api/staff/${ada.id}`, { disabled: true });
  expect((await adas.get('/api/peptides')).body.code).toBe('disabled');
  expect((await visitor.post('/api/session', { name: ADA, password: PASSWORD })).body.code).toBe('disabled');
  expect(await bens.syncFully()).toBe('online');
  await api.put(`/api/staff/${ada.id}`, { disabled: false });
  expect((await adas.get('/api/peptides')).body.code).toBe('signed_out');
  await signedInClient(server.url, PASSWORD, ADA);

  await api.put(`/api/staff/${ben.id}`, { password: 'another long password' });
  expect([(await bensScript.get('/api/peptides')).status, await bens.syncFully()]).toEqual([
    401,
    'signed-out',
  ]);
  await bens.signIn('another long password', BEN);
  expect(await bens.syncFully()).toBe('online');
});

test("a packer's sign-in earns no guesses at an owner's password, however many devices they name", async () => {
  const { server } = await startStaffedShop();
  const statuses: number[] = [];
  const tokens: string[] = [];
  for (let count = 0; count < 3; count++) {
    const device = { id: crypto.randomUUID(), name: 'Tablet' };
    tokens.push(
      (await apiClient(server.url).post('/api/session', { name: ADA, password: PASSWORD, device })).body
        .token,
    );
  }
  for (let guess = 0; guess < 12; guess++) {
    const client = apiClient(server.url, { Authorization: `Bearer ${tokens[guess % 3]}` });
    statuses.push((await client.post('/api/session', { password: 'a guess' })).status);
  }
  expect(statuses).toEqual([...Array(10).fill(401), 429, 429]);
  const own = apiClient(server.url, { Authorization: `Bearer ${tokens[0]}` });
  expect((await own.post('/api/session', { name: ADA, password: PASSWORD })).status).toBe(200);
});

test("history names the person and the device, and for the shop's password only the device", async () => {
  const { api, server, adas, bens, x, orderId, item, syncAll } = await startStaffedShop();
  await adas.rename('Bench 1');
  await bens.rename('Office');
  await syncAll();
  await adas.run(packOrder, {
    id: orderId,
    packedOn: TODAY,
    packings: [{ batchId: x.batch.id, lineId: 1, quantity: 2 }],
  });
  await adas.syncFully();
  await bens.run(recallBatch, aRecall(x.batch));
  await bens.syncFully();
  await api.put(`/api/batches/${x.batch.id}`, { labName: 'Example Lab' });

  expect((await api.get(`/api/batches/${x.batch.id}/history`)).body.slice(0, 2)).toMatchObject([
    { event: 'Edited', personName: null, deviceName: 'API' },
    { event: 'Recalled', personName: BEN, deviceName: 'Office' },
  ]);
  expect((await api.get(`/api/inventory/${item.id}/movements`)).body[0].madeBy).toBe('Ada Sample, Bench 1');
  expect(await server.rows('allocations')).toMatchObject([{ packedBy: 'Ada Sample, Bench 1' }]);
});
