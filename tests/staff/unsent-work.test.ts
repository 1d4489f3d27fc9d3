import { expect, test } from 'vitest';
import { saveDeviceBackup } from '#pwa/sync/device-backup.ts';
import { isHandingOver } from '#pwa/sync/role.ts';
import { exportUnsentWork, importUnsentWork, readUnsentWork } from '#pwa/sync/unsent-work.ts';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import { groupItems } from '#shared-types/attention/group-items.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { PASSWORD } from '#tests/support/api-client.ts';
import { answer } from '#tests/support/bell.ts';
import { aBatch, anOrder, aRecall, TODAY } from '#tests/support/inputs.ts';
import { aPickedPdf } from '#tests/support/picked-file.ts';
import { NO_SIGNAL, WORKING } from '#tests/support/test-tablet.ts';
import { ADA, BEN, CY, startStaffedShop, storageOf } from './staffed-shop.ts';

test('unsent work keeps its author through a change of person, a sign-out and a file', async () => {
  const { adas, bens, addVials, moves } = await startStaffedShop();
  await addVials(adas, 1);
  await adas.signIn(PASSWORD, CY);
  await addVials(adas, 2);
  await adas.signOut();
  await adas.signIn(PASSWORD, BEN);
  await adas.syncFully();
  await addVials(adas, 3);
  await bens.signIn(PASSWORD, CY);
  await importUnsentWork(bens.db, readUnsentWork(await exportUnsentWork(adas.db)));
  await bens.syncFully();
  expect(await moves()).toEqual(['1 by Ada Sample', '2 by Cy Sample', '3 by Ben Sample']);
});

test.each(['still signed in', 'signed out', 'signed out by the server'])(
  "a packer on an owner's tablet sends the owner's work, and is shown nothing until it and the rows are gone (%s)",
  async (how) => {
    const { server, bens, x, bell } = await startStaffedShop();
    const coa = await aPickedPdf();
    const batch = aBatch(x.peptide, { sellerName: 'Northfield Unsent', coaFile: coa.hash });
    await bens.run(createBatch, batch, { files: [coa] });
    await bens.run(recallBatch, aRecall(x.batch));
    if (how === 'signed out') await bens.signOut();
    if (how === 'signed out by the server') await server.services.db('sessions').delete();

    await bens.signIn(PASSWORD, ADA);
    bens.hardware.network = NO_SIGNAL;
    expect(await bens.syncFully()).toBe('offline');
    expect(isHandingOver(await bens.db.readMeta())).toBe(true);
    const sentByFirstPull: number[] = [];
    bens.hardware.network = async (path, init, forward) => {
      if (path.endsWith('/pull')) sentByFirstPull.push((await server.rows('recalls')).length);
      return forward(path, init);
    };
    expect(await bens.syncFully()).toBe('online');

    expect(sentByFirstPull[0]).toBe(1);
    expect(isHandingOver(await bens.db.readMeta())).toBe(false);
    expect(await server.get('batches', batch.id)).toMatchObject({ sellerName: 'Northfield Unsent' });
    expect(await server.get('storedFiles', coa.hash)).toBeDefined();
    expect(await bell()).toEqual([]);
    expect(await storageOf(bens)).not.toContain('Northfield');
    await expect(saveDeviceBackup(bens.db, bens.now())).rejects.toThrow('does not hold the whole shop');
  },
);

test("an owner on a packer's tablet works as a packer, offline too, until the whole shop has arrived", async () => {
  const { adas, addVials, moves, x } = await startStaffedShop();
  await adas.signIn(PASSWORD, BEN);
  adas.hardware.network = NO_SIGNAL;
  await addVials(adas, 1);
  await expect(adas.run(recallBatch, aRecall(x.batch))).rejects.toThrow('Only an owner');
  adas.hardware.network = WORKING;
  await adas.syncFully();
  expect((await adas.rows('batches'))[0]).toMatchObject({ priceCents: 1875 });
  expect([adas.role, await moves()]).toEqual(['owner', ['1 by Ben Sample']]);
});

test('what an owner queued before being made a packer goes under the bell, and their packing applies', async () => {
  const { api, ben, bens, x, addVials, addTablet, moves, bell, server } = await startStaffedShop();
  await bens.rename('Office');
  await bens.syncFully();
  await bens.run(recallBatch, aRecall(x.batch));
  await addVials(bens, 4);
  await api.put(`/api/staff/${ben.id}`, { role: 'packer' });
  expect(await bens.syncFully()).toBe('online');

  expect(await moves()).toEqual(['4 by Ben Sample, Office']);
  expect(await bell()).toEqual([
    'held: “Recall a batch” (batch X) from Ben Sample, Office was not recorded. Only an owner can do that.',
  ]);
  expect([await bens.rows('attentionItems'), await bens.rows('recalls')]).toEqual([[], []]);
  expect(await storageOf(bens)).not.toContain('Northfield');
  const owners = await addTablet();
  await answer(owners, 'Record it');
  await owners.syncFully();
  expect([(await server.rows('recalls')).length, await bell()]).toEqual([1, []]);
});

test("a disabled person's tablet drops the shop and hands in their work, which applies once when two owners accept it", async () => {
  const { api, ada, adas, bens, x, orderId, addVials, addTablet, syncAll, levels, packed, bell, moves } =
    await startStaffedShop();
  for (const quantity of [1, 2])
    await adas.run(packOrder, {
      id: orderId,
      packedOn: TODAY,
      packings: [{ batchId: x.batch.id, lineId: 1, quantity, base: quantity - 1 }],
    });
  await addVials(adas, 5);
  await api.put(`/api/staff/${ada.id}`, { disabled: true });
  expect(await adas.syncFully()).toBe('signed-out');
  expect([await adas.rows('orders'), (await adas.db.readMeta()).token]).toEqual([[], null]);
  await adas.syncFully();
  expect([await levels(), (await bell()).length]).toEqual([{ X: 10 }, 3]);

  const other = await addTablet();
  await bens.syncFully();
  for (const tablet of [bens, other]) {
    const entries = groupItems(await tablet.rows('attentionItems'));
    expect(entries.map(({ length }) => length).sort((a, b) => a - b)).toEqual([1, 2]);
    // A double tap, too.
    for (const entry of [...entries, ...entries]) await tablet.acceptHeld(entry);
    expect(await tablet.rows('inventoryItems')).toMatchObject([{ stockLevel: 13 }]);
  }
  await adas.signIn(PASSWORD, CY);
  await syncAll();
  expect([await levels(), await packed(), await bell()]).toEqual([{ X: 13 }, ['2 on 1'], []]);
  expect(await adas.db.outbox.count()).toBe(0);
  expect((await moves()).sort()).toEqual(['-1 by Ada Sample', '-1 by Ada Sample', '5 by Ada Sample']);
});

test('a disabled person who had signed out gets their work to the bell through the next person', async () => {
  const { api, ada, adas, addVials, bell, levels } = await startStaffedShop();
  await addVials(adas, 5);
  await adas.signOut();
  await api.put(`/api/staff/${ada.id}`, { disabled: true });
  await adas.signIn(PASSWORD, CY);
  await adas.syncFully();
  expect(await bell()).toEqual([
    expect.stringMatching(/^held: “Add stock” \(batch X\) from Ada Sample, .* That person is disabled\.$/),
  ]);
  expect(await levels()).toEqual({ X: 10 });
});

test('held work stays held if the owner who accepted it is made a packer first, and applies though another discarded it', async () => {
  const { api, ada, ben, adas, bens, addVials, addTablet, syncAll, bell, moves } = await startStaffedShop();
  await addVials(adas, 5);
  await api.put(`/api/staff/${ada.id}`, { disabled: true });
  await syncAll();
  await answer(bens, 'Record it');
  await api.put(`/api/staff/${ben.id}`, { role: 'packer' });
  await bens.syncFully();
  expect([await moves(), await bell(), await bens.db.outbox.count()]).toEqual([
    [],
    [expect.stringContaining('from Ada Sample')],
    0,
  ]);

  const [discarding, accepting] = [await addTablet(), await addTablet()];
  await discarding.run(settleAttentionItem, (await discarding.rows('attentionItems'))[0]!);
  await answer(accepting, 'Record it');
  await syncAll();
  expect([await moves(), await bell()]).toEqual([['5 by Ada Sample'], []]);
});

test('a packer is told that their work was refused, and only an owner gets what was entered', async () => {
  const { adas, bens, x, server, addTablet } = await startStaffedShop();
  await adas.run(recordOrder, anOrder([x.batch], { customerEmail: 'typed@example.com' }));
  await server.services.db.raw(`alter table orders add constraint broken check ("customerEmail" = '')`);
  await adas.syncFully().finally(() => server.services.db.raw('alter table orders drop constraint broken'));
  await bens.syncFully();
  for (const tablet of [adas, await addTablet(CY)])
    expect(await tablet.rows('attentionItems')).toMatchObject([
      { kind: 'refused', message: expect.stringContaining('from Ada Sample'), refusedCommand: null },
    ]);
  expect((await bens.rows('attentionItems'))[0]!.refusedCommand).toContain('typed@example.com');
});
