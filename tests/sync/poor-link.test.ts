import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { execute, SERVER_AUTHOR } from '#sync-server/data/execute.ts';
import { dropAbandonedUploads } from '#sync-server/files/upload-route.ts';
import { aBatch, anOrder, aPeptide, aRecall } from '#tests/support/inputs.ts';
import { startPoorLink } from '#tests/support/poor-link.ts';
import { aPdf, sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';

/** Time runs this many times faster: the link is that much quicker, and the tablet's time-out that much shorter. */
const SPEED_UP = 20;

async function shopBehindPoorLink() {
  const shop = await startShop({ tablets: 1 });
  const {
    server,
    tablets: [tablet],
  } = shop;
  const peptide = aPeptide();
  const batch = aBatch(peptide, { quantity: 10_000, inventoryItemId: newId() });
  await server.run(createPeptide, peptide);
  await server.run(createBatch, batch);
  await tablet.syncFully();

  const link = await startPoorLink(server.url);
  onTestFinished(() => link.close());
  const offset = server.time.now.getTime() - Date.now();
  tablet.hardware.now = () => new Date(Date.now() + offset);
  tablet.hardware.forward = (path, init) => fetch(link.url + path, init);
  tablet.link.timeoutMs /= SPEED_UP;
  return { ...shop, tablet, peptide, batch, link };
}

function queueOrders(tablet: TestTablet, batch: { id: string }, count: number) {
  const envelope = () => ({
    id: newId(),
    name: recordOrder.name,
    at: tablet.now().toISOString(),
    input: anOrder([batch]),
    stamps: {},
  });
  return tablet.db.outbox.bulkAdd(Array.from({ length: count }, () => ({ envelope: envelope() })));
}

const unsentCount = (tablet: TestTablet) => tablet.db.outbox.filter(({ isResent }) => !isResent).count();

/** As the app's loop does. It gives up on a tablet that gets nowhere. */
async function syncUntilOnline(tablet: TestTablet, afterRound = async () => {}) {
  for (let round = 0; round < 100; round++) {
    const connection = await tablet.sync.syncCommands();
    await afterRound();
    if (connection === 'online' && (await tablet.db.outbox.count()) === 0) return;
  }
  throw new Error('The tablet did not catch up');
}

/** Looks at the tablet as each request leaves, and returns what `look` saw when the tablet first had a recall. */
function onFirstRecall<Seen>(tablet: TestTablet, look: () => Promise<Seen>) {
  const seen: Seen[] = [];
  tablet.hardware.network = async (path, init, forward) => {
    if (seen.length === 0 && (await tablet.rows('recalls')).length > 0) seen.push(await look());
    return forward(path, init);
  };
  return seen;
}

test.each(['just started', 'last used on a good link'])(
  'with 150 orders queued at 2 kB/s, on a tablet that was %s, a recall arrives before the queue drains, and each order once',
  async (history) => {
    const { server, tablet, batch, link } = await shopBehindPoorLink();
    const earlier = history === 'just started' ? 0 : 400;
    await queueOrders(tablet, batch, earlier);
    await syncUntilOnline(tablet);

    await queueOrders(tablet, batch, 150);
    await server.run(recallBatch, aRecall(batch));
    link.bytesPerSecond = 2000 * SPEED_UP;
    const ordersAtRecall = onFirstRecall(tablet, async () => (await server.rows('orders')).length - earlier);
    await syncUntilOnline(tablet);

    expect(ordersAtRecall[0]).toBeLessThan(150);
    expect(await server.rows('orders')).toHaveLength(earlier + 150);
    expect(await server.rows('batches')).toMatchObject([{ packedQuantity: earlier + 150 }]);
  },
);

test('far behind at 2 kB/s, a tablet shows a recall at once, and the rest whole and later', async () => {
  const { server, tablet, batch, link } = await shopBehindPoorLink();
  await execute(server.services, SERVER_AUTHOR, async (writer) => {
    for (let count = 0; count < 500; count++) await writer.run(recordOrder, anOrder([batch]));
  });
  await server.run(recallBatch, aRecall(batch));
  link.bytesPerSecond = 2000 * SPEED_UP;
  const atRecall = onFirstRecall(tablet, async () => ({
    orders: (await tablet.db.confirmed.rows('orders')).length,
    connection: tablet.sync.connection.value,
    stop: await tablet.run(recordOrder, anOrder([batch])).catch((error: Error) => error.message),
  }));
  await syncUntilOnline(tablet);

  expect(atRecall).toEqual([
    { orders: 0, connection: 'catching-up', stop: expect.stringContaining('has been recalled') },
  ]);
  expect(await tablet.rows('orders')).toHaveLength(500);
});

test('a reply that takes many time-outs to arrive is waited for, as long as its bytes keep coming', async () => {
  const { tablet, link } = await shopBehindPoorLink();
  const whole = await (await tablet.link.send('/icons/icon-512.png')).arrayBuffer();
  link.bytesPerSecond = whole.byteLength / ((3 * tablet.link.timeoutMs) / 1000);
  expect(await (await tablet.link.send('/icons/icon-512.png')).arrayBuffer()).toEqual(whole);
});

test('a push that never gets through keeps no recall out', async () => {
  const { server, tablet, batch, link } = await shopBehindPoorLink();
  await queueOrders(tablet, batch, 1);
  await server.run(recallBatch, aRecall(batch));
  const lastSync = () => server.services.db('devices').whereNotNull('lastSyncAt').pluck('lastSyncAt');
  const before = await lastSync();
  server.time.now = new Date(server.time.now.getTime() + 120_000);
  link.faultOf = (path) => (path.endsWith('/push') ? 'hang' : undefined);
  await expect
    .poll(async () => [await tablet.sync.syncCommands(), (await tablet.rows('recalls')).length], {
      timeout: 60_000,
    })
    .toEqual(['offline', 1]);
  expect(await unsentCount(tablet)).toBe(1);
  expect(await lastSync()).toEqual(before);
});

test('with 3,000 queued and every fourth reply cut, sync resumes, and the count falls', async () => {
  const { server, tablet, batch, link } = await shopBehindPoorLink();
  tablet.link.timeoutMs *= SPEED_UP;
  await queueOrders(tablet, batch, 3000);
  const queuedBytes = JSON.stringify(
    (await tablet.db.outbox.toArray()).map(({ envelope }) => envelope),
  ).length;
  let replies = 0;
  link.faultOf = () => (++replies % 4 === 0 ? 'cut' : undefined);
  const counts: number[] = [];
  await syncUntilOnline(tablet, async () => void counts.push(await unsentCount(tablet)));

  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(counts.filter((count) => count > 0 && count < 3000)).not.toEqual([]);
  expect(link.sent.get('/api/sync/push')).toBeLessThan(2 * queuedBytes);
  expect(await server.rows('batches')).toMatchObject([{ packedQuantity: 3000 }]);
});

test('a 10 MB COA arrives once through a slow link that keeps breaking, from two tabs, and so does the file after it', async () => {
  const { server, tablet, peptide, link, api } = await shopBehindPoorLink();
  const contents = [Buffer.concat([await aPdf(), randomBytes(10_400_000)]), await aPdf('Second')];
  for (const bytes of contents) {
    const coa = {
      name: 'coa.pdf',
      type: 'application/pdf',
      hash: sha256(bytes),
      bytes: new Uint8Array(bytes).buffer,
    };
    await tablet.run(createBatch, aBatch(peptide, { coaFile: coa.hash }), { files: [coa] });
  }
  await syncUntilOnline(tablet);
  // The whole file takes several time-outs.
  link.bytesPerSecond = 3_000_000;
  let replies = 0;
  link.faultOf = () => (++replies % 7 === 0 ? 'cut' : undefined);
  async function upload(tab: TestTablet) {
    for (let round = 0; round < 100; round++) if (await tab.sync.syncFiles().catch(() => undefined)) return;
  }
  await Promise.all([upload(tablet), upload(tablet.openTab())]);
  // No pull has told the tablet yet that its files are stored.
  await upload(tablet);

  for (const bytes of contents) {
    const stored = await fetch(`${server.url}/files/${sha256(bytes)}`, { headers: api.headers });
    expect(sha256(new Uint8Array(await stored.arrayBuffer()))).toBe(sha256(bytes));
  }
  expect(link.sent.get(`/api/files/${sha256(contents[0]!)}`)).toBeLessThan(contents[0]!.length * 1.1);
  expect(await server.services.db('fileParts')).toEqual([]);
});

test('parts that do not make the named file are refused and dropped, as are those that nobody finishes', async () => {
  const { server, api } = await startShop();
  const pdf = await aPdf();
  const part = (hash: string, from: number, to: number, size = pdf.length) =>
    api.put(`/api/files/${hash}?from=${from}&size=${size}`, new Uint8Array(pdf.subarray(from, to)));
  const [right, wrong] = [sha256(pdf), '0'.repeat(64)];

  expect((await part(wrong, 0, 100)).body.received).toBe(100);
  expect((await part(wrong, 100, pdf.length)).body.code).toBe('wrong_hash');
  expect((await part(wrong, 0, 0)).body.received).toBe(0);
  expect((await part(right, 0, 0, 11_000_000)).body.message).toBe('File size must be less than 10MB');
  expect((await part(right, 0, 100)).body.received).toBe(100);
  expect((await part(right, 200, 300)).body.received).toBe(100);
  for (const [days, received] of [
    [6, 100],
    [8, 0],
  ] as const) {
    await dropAbandonedUploads(server.services.db, new Date(server.time.now.getTime() + days * 86_400_000));
    expect((await part(right, 0, 0)).body.received).toBe(received);
  }
});
