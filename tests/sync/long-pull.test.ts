import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { recallBatch, withdrawRecall } from '#shared-types/recalls/commands.ts';
import { execute, SERVER_AUTHOR } from '#sync-server/data/execute.ts';
import { aBatch, anOrder, aPeptide, aRecall } from '#tests/support/inputs.ts';
import { keepBackup, signInAndSync } from '#tests/support/restore.ts';
import { startShop } from '#tests/support/shop.ts';
import { NO_SIGNAL, WORKING } from '#tests/support/test-tablet.ts';

async function shopWithTablet() {
  const shop = await startShop({ tablets: 1 });
  const {
    server,
    tablets: [tablet],
  } = shop;
  const peptide = aPeptide();
  const [batch, other] = [aBatch(peptide), aBatch(peptide, { quantity: 5000 })];
  await server.run(createPeptide, peptide);
  for (const each of [batch, other]) await server.run(createBatch, each);
  await tablet.syncFully();
  return {
    ...shop,
    tablet,
    batch,
    fallBehind: (orders = 100) =>
      execute(server.services, SERVER_AUTHOR, async (writer) => {
        for (let count = 0; count < orders; count++) await writer.run(recordOrder, anOrder([other]));
      }),
    async pullOnePage() {
      let requests = 0;
      tablet.hardware.network = (...call) => (requests++ === 0 ? WORKING : NO_SIGNAL)(...call);
      expect(await tablet.sync.syncCommands()).toBe('catching-up');
      tablet.hardware.network = WORKING;
    },
    pack: () => tablet.run(recordOrder, anOrder([batch])),
  };
}

test('rule 18: a recall stops packing from the first page of a pull from zero too, and is in its history once', async () => {
  const { server, api, tablet, batch, fallBehind, pullOnePage, pack } = await shopWithTablet();
  await fallBehind();
  await tablet.db.updateMeta(() => ({ schema: null }));
  await server.run(recallBatch, aRecall(batch));
  await pullOnePage();
  await expect(pack()).rejects.toThrow('has been recalled');

  await signInAndSync(tablet.openTab(), tablet);
  expect(await tablet.db.outbox.count()).toBe(0);
  expect(await tablet.rows('recalls')).toEqual(await server.rows('recalls'));
  const { body } = await api.get(`/api/batches/${batch.id}/history`);
  expect(body.filter(({ event }: { event: string }) => event === 'Recalled')).toHaveLength(1);
});

test('rule 18: a withdrawal waits for the rest, which may hold a rejection', async () => {
  const { server, api, tablet, batch, fallBehind, pullOnePage, pack } = await shopWithTablet();
  const recall = aRecall(batch);
  await server.run(recallBatch, recall);
  await tablet.syncFully();
  await api.put(`/api/batches/${batch.id}`, { status: 'rejected' });
  await server.run(withdrawRecall, { id: recall.id });
  await fallBehind();
  await pullOnePage();
  await expect(pack()).rejects.toThrow('has been recalled');
  await tablet.syncFully();
  await expect(pack()).rejects.toThrow('was rejected');
});

test('rule 18: a recall that came ahead of its log outlives a restore, and customers wait for it', async () => {
  const { server, visitor, tablet, batch, fallBehind, pullOnePage } = await shopWithTablet();
  const restore = await keepBackup(server);
  await fallBehind();
  await server.run(recallBatch, aRecall(batch));
  await pullOnePage();
  await restore();
  const restarted = tablet.openTab();
  const answer = () => visitor.get(`/api/batches/code/${batch.batchCode}`);
  await restarted.syncFully();
  expect((await answer()).status).toBe(503);
  await signInAndSync(restarted);
  expect((await answer()).body.verdict).toBe('recalled');
});

test('rule 20: a recall that is made during a long pull goes out before that pull ends', async () => {
  const { server, tablet, batch, fallBehind } = await shopWithTablet();
  await fallBehind(300);
  let elapsedMs = 0;
  const ordersAtPush: number[] = [];
  tablet.hardware.now = () => new Date(server.time.now.getTime() + elapsedMs);
  tablet.hardware.network = async (path, init, forward) => {
    if (elapsedMs === 0) await tablet.run(recallBatch, aRecall(batch));
    if (path.endsWith('/push')) ordersAtPush.push((await tablet.rows('orders')).length);
    elapsedMs += 8000;
    return forward(path, init);
  };
  expect(await tablet.sync.syncCommands()).toBe('online');
  expect(ordersAtPush).toEqual([0]);
  expect(await server.rows('recalls')).toHaveLength(1);
  expect(await tablet.rows('orders')).toHaveLength(300);
});

test('a round that queues a recall ahead also sends it, and ends with an empty outbox', async () => {
  const { server, tablet, batch, fallBehind } = await shopWithTablet();
  await fallBehind();
  await server.run(recallBatch, aRecall(batch));
  expect(await tablet.sync.syncCommands()).toBe('online');
  expect(await tablet.db.outbox.count()).toBe(0);
});
