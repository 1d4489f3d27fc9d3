import { describe, expect } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { editInventoryItem } from '#shared-types/inventory/commands.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { formOf, PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { saveCheapPassword } from '#tests/support/database.ts';
import { aBatch, anOrder, aRecall } from '#tests/support/inputs.ts';
import { aPickedPdf } from '#tests/support/picked-file.ts';
import { keepBackup, loseDatabase, signInAndSync } from '#tests/support/restore.ts';
import { aPdf } from '#tests/support/samples.ts';
import { NO_SIGNAL, WORKING } from '#tests/support/test-tablet.ts';
import { changeBatch, inEitherOrder, rowsOf, type TwoTablets } from './two-tablets.ts';

const RECALL = { reason: 'Retest failed', publicNotice: 'Do not use.' };

/** Backs up, does the work, and checks that the first tablet alone brings all of it back. */
async function expectAsBefore(shop: TwoTablets, work: () => Promise<unknown>) {
  const restore = await keepBackup(shop.server);
  await work();
  await shop.sync();
  const before = await rowsOf(shop.server);
  await restore();
  expect(await rowsOf(shop.server)).not.toEqual(before);
  for (const tablet of shop.inTurn) {
    await signInAndSync(tablet);
    expect(await rowsOf(shop.server)).toEqual(before);
  }
  await shop.sync();
}

describe('rule 24: any one tablet returns the whole shop, in order', () => {
  for (const [from, to, verdict] of [
    ['rejected', 'rejected', 'rejected'],
    ['pending', 'testing', 'unreleased'],
  ] as const) {
    inEitherOrder(`a batch that was ${from}, approved and then ${to} is not verified`, async (shop) => {
      await changeBatch(shop.a, shop.x.batch, { status: from });
      await shop.sync();
      await expectAsBefore(shop, async () => {
        await changeBatch(shop.a, shop.x.batch, { status: 'approved' });
        await shop.sync();
        await changeBatch(shop.b, shop.x.batch, { status: to });
      });
      expect([await shop.verdict('X'), await shop.bell()]).toEqual([verdict, []]);
    });
  }

  inEitherOrder('a deleted order stays deleted, and the last count and location stand', async (shop) => {
    const { a, b, x, y } = shop;
    const order = anOrder([x.batch]);
    await a.run(recordOrder, order);
    await shop.sync();
    await expectAsBefore(shop, async () => {
      await a.run(recordOrder, anOrder([y.batch], { orderNumber: order.orderNumber }));
      await shop.sync();
      await b.run(deleteOrder, { id: order.id });
      for (const [tablet, counted, location] of [
        [b, 50, 'X'],
        [a, 45, 'Y'],
        [b, 40, 'Z'],
      ] as const) {
        await shop.sync();
        const item = (await tablet.rows('inventoryItems')).find(({ batchNumber }) => batchNumber === 'X')!;
        await tablet.run(editInventoryItem, { ...editOf(item, { location }), count: countOf(item, counted) });
      }
    });
    expect([await shop.levels(), await shop.packed(), await shop.bell()]).toEqual([{ X: 40, Y: 10 }, [], []]);
  });

  inEitherOrder('an imported batch returns with the order that was packed from it', async (shop) => {
    const file =
      'Batch Code,Peptide,Dose,Seller,Price,Quantity,Manufacture Date,Expiry Date,Status\nNEW-1,BPC-157,10mg,Northfield,5,20,2026-01-15,2030-01-15,approved';
    await expectAsBefore(shop, async () => {
      const reply = await shop.api.post('/api/import/batches', formOf({ file: Buffer.from(file) }));
      expect(reply.body).toMatchObject({ created: 1 });
      await shop.sync();
      const batch = (await shop.a.rows('batches')).find(({ batchCode }) => batchCode === 'NEW-1')!;
      await shop.a.run(recordOrder, anOrder([batch], { orderNumber: '77' }));
    });
    expect((await shop.visitor.get('/api/verification/order/77')).body).toMatchObject([
      { batch: { batchCode: 'NEW-1' } },
    ]);
  });

  inEitherOrder('a refusal stays a refusal, and history keeps its authors', async (shop) => {
    const history = () =>
      shop.server.services.db('receipts').orderBy('id').select('id', 'outcome', 'authorName', 'receivedAt');
    let before: unknown;
    await expectAsBefore(shop, async () => {
      await shop.a.run(recordOrder, anOrder([shop.x.batch]));
      await shop.b.run(deleteBatch, { id: shop.x.batch.id });
      for (const tablet of [shop.a, shop.b]) await tablet.syncFully();
      before = await history();
    });
    expect([await shop.kinds(), await history()]).toEqual([['refused'], before]);
  });

  inEitherOrder('a tablet that has signed out hands back its log with no session', async (shop) => {
    const [tablet] = shop.inTurn;
    const restore = await keepBackup(shop.server);
    await tablet.run(recordOrder, anOrder([shop.x.batch]));
    await tablet.syncFully();
    await tablet.signOut();
    await restore();
    await tablet.syncFully();
    expect(await shop.packed()).toEqual(['1 on null']);

    await restore();
    await signInAndSync(tablet);
    expect(await tablet.rows('allocations')).toHaveLength(1);
  });
});

inEitherOrder('rule 26: the public pages claim nothing until every awaited tablet is back', async (shop) => {
  const { api, visitor, server, x, inTurn } = shop;
  const order = anOrder([shop.y.batch], { orderNumber: '77' });
  await server.run(recordOrder, order);
  const restore = await keepBackup(server);
  await api.post(`/api/batches/${x.batch.id}/recall`, RECALL);
  await shop.sync();
  const names = await Promise.all(inTurn.map(async ({ db }) => (await db.readMeta()).device!.name));
  expect((await restore()).recovery?.awaitedDevices.toSorted()).toEqual(names.toSorted());

  for (const path of [
    '/v/X',
    '/verify/NONE',
    '/verification?code=Y',
    '/coa-lookup?q=77',
    '/coa-lookup?q=78',
    `/o/${order.slipToken}`,
    `/o/${'A'.repeat(20)}`,
  ]) {
    const { status, text } = await visitor.get(path);
    expect([status, text], path).toEqual([503, expect.stringContaining('We could not check this code')]);
  }
  for (const path of ['batch/Y', 'order/77', 'order/78'])
    expect((await visitor.get(`/api/verification/${path}`)).status).toBe(503);

  await signInAndSync(inTurn[0]);
  expect([await shop.verdict('X'), await shop.verdict('Y')]).toEqual(['recalled', 503]);
  expect((await inTurn[0].db.readMeta()).recovery?.awaitedDevices).toEqual([names[1]]);

  expect(await inTurn[1].syncFully()).toBe('signed-out');
  expect([await shop.verdict('X'), await shop.verdict('Y'), await shop.verdict('NONE')]).toEqual([
    'recalled',
    'verified',
    404,
  ]);
  await inTurn[0].syncFully();
  expect((await inTurn[0].db.readMeta()).recovery).toBeNull();
  expect(server.logLines).toEqual([]);
});

inEitherOrder(
  'rule 26: with no tablet in use at the backup, any earlier log will do, but not a new device',
  async (shop) => {
    const { server } = shop;
    server.time.now = new Date(server.time.now.getTime() + 8 * 86_400_000);
    const restore = await keepBackup(server);
    await server.given.peptide();
    await shop.sync();
    await restore();
    const newcomer = await shop.addTablet();
    await newcomer.signOut();
    await newcomer.syncFully();
    expect(await shop.verdict('X')).toBe(503);
    await shop.inTurn[0].syncFully();
    expect(await shop.verdict('X')).toBe('verified');
  },
);

inEitherOrder('rule 26: the owner can stop the wait, and a planned move has none', async (shop) => {
  const restore = await keepBackup(shop.server);
  await restore({ isUpToDate: true });
  expect(await shop.verdict('X')).toBe('verified');

  await shop.inTurn[0].signIn(PASSWORD);
  await changeBatch(shop.inTurn[0], shop.x.batch, { status: 'rejected' });
  await shop.inTurn[0].syncFully();
  await restore();
  expect((await shop.visitor.post('/api/recovery/confirm')).status).toBe(401);
  await (await signedInClient(shop.server.url)).post('/api/recovery/confirm');
  expect(await shop.verdict('Y')).toBe('verified');
  await shop.inTurn[0].syncFully();
  expect(await shop.verdict('X')).toBe('rejected');
});

inEitherOrder('rule 24: overwriting replays the log and keeps the files that no tablet has', async (shop) => {
  const restore = await keepBackup(shop.server);
  const batch = await shop.server.given.batch({ coa: await aPdf() });
  await shop.api.post(`/api/batches/${shop.x.batch.id}/recall`, RECALL);
  const before = await rowsOf(shop.server);
  await restore({ overwrite: true });
  expect([await rowsOf(shop.server), await shop.verdict('X')]).toEqual([before, 'recalled']);
  await signInAndSync(...shop.inTurn);
  const { coaUrl } = (await shop.visitor.get(`/api/batches/code/${batch.batchCode}`)).body;
  expect((await shop.visitor.get(coaUrl)).status).toBe(200);
});

inEitherOrder(
  'rule 28: a file comes back from the tablet that added it, and one that cannot is named under the bell',
  async (shop) => {
    const restore = await keepBackup(shop.server);
    const coa = await aPickedPdf();
    await shop.a.run(createBatch, aBatch(shop.x.peptide, { coaFile: coa.hash }), { files: [coa] });
    const { id, batchCode } = await shop.server.given.batch({ coa: await aPdf('Only the server had this') });
    await shop.sync();
    await shop.a.signOut();
    await restore();
    await signInAndSync(...shop.inTurn);

    expect((await shop.visitor.get(`/files/${coa.hash}`)).status).toBe(200);
    expect(await shop.bell()).toEqual([
      expect.stringContaining(`The COA of batch ${batchCode} did not come back`),
    ]);
    await (
      await signedInClient(shop.server.url)
    ).put(`/api/batches/${id}`, formOf({ coa: await aPdf('Again') }));
    expect(await shop.bell()).toEqual([]);
  },
);

inEitherOrder(
  'rule 31: a tablet that meets an empty server keeps all, stops, and gives it back after the restore',
  async (shop) => {
    const [tablet] = shop.inTurn;
    const restore = await keepBackup(shop.server);
    await shop.a.run(recordOrder, anOrder([shop.x.batch]));
    await shop.sync();
    await tablet.run(recordOrder, anOrder([shop.y.batch]));
    const held = await rowsOf(tablet);
    await loseDatabase(shop.server);
    await saveCheapPassword(shop.server.database);

    await tablet.signIn(PASSWORD);
    expect(await tablet.syncFully()).toBe('stopped');
    await (
      await signedInClient(shop.server.url)
    ).post(`/api/devices/${(await tablet.db.readMeta()).device?.id}/revoke`);
    await tablet.syncFully();
    expect([await rowsOf(tablet), await shop.server.rows('orders')]).toEqual([held, []]);

    await restore();
    await signInAndSync(tablet);
    expect(await rowsOf(shop.server)).toEqual(held);
    expect((await tablet.db.readMeta()).stoppedBy).toBeNull();
  },
);

inEitherOrder(
  'rule 26: a recall that the lost server took, and no log has, keeps the pages waiting for its sign-in',
  async (shop) => {
    const [tablet, other] = shop.inTurn;
    const restore = await keepBackup(shop.server);
    await tablet.run(recallBatch, aRecall(shop.x.batch));
    tablet.hardware.network = (path, ...rest) =>
      (path.endsWith('/pull') ? NO_SIGNAL : WORKING)(path, ...rest);
    await tablet.syncFully();
    expect(await shop.verdict('X')).toBe('recalled');
    await restore();
    tablet.hardware.network = WORKING;
    for (const each of [tablet, other]) await each.syncFully();
    expect(await shop.verdict('X')).toBe(503);
    await signInAndSync(tablet);
    expect([await shop.verdict('X'), await shop.verdict('Y')]).toEqual(['recalled', 'verified']);
  },
);
