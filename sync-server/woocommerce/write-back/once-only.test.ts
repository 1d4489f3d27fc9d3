import { expect, test } from 'vitest';
import { PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { keepBackup, signInAndSync } from '#tests/support/restore.ts';
import { connectionOf } from '#tests/support/store-shop.ts';
import { startTellingShop, TOLD_ONCE, UNTOUCHED } from '#tests/support/write-back.ts';
import { htmlReply } from '../stand-in/replies.ts';

type TellingShop = Awaited<ReturnType<typeof startTellingShop>>;

/** True the first time that it is asked about that method. */
function once(wanted: string) {
  let isSpent = false;
  return (_: URL, method: string) => method === wanted && !isSpent && (isSpent = true);
}

/** A backup holds no store key, and a restore ends every session. */
async function reconnect({ server, store }: TellingShop) {
  const api = await signedInClient(server.url, PASSWORD);
  await api.put('/api/woocommerce/connection', connectionOf(store));
  await api.post('/api/woocommerce/refresh');
  return api;
}

test.each([
  ['the note', 'POST', true],
  ['a private note', 'POST', false],
  ['the status', 'PUT', true],
])('a lost reply to %s repeats nothing, and troubles nobody', async (_, method, storeNotesToCustomer) => {
  const { a, after, bell, inStore, pack, set, store, writeBackOf } = await startTellingShop();
  await set({ storeNotesToCustomer });
  await pack(1, [a, 1]);
  store.requests.length = 0;
  store.faults.losesReply = once(method);
  await after(1);
  expect(await writeBackOf()).toMatchObject({ state: 'waiting' });
  expect(await bell()).toEqual([]);
  await after(1);
  expect(inStore()).toEqual({
    ...TOLD_ONCE,
    emails: storeNotesToCustomer ? TOLD_ONCE.emails : ['completed'],
  });
  expect(store.requests.map((request) => request.method).filter((each) => each !== 'GET')).toEqual([
    'POST',
    'PUT',
  ]);
  expect(await writeBackOf()).toMatchObject({ state: 'told' });
});

test('a status whose reply was lost is not set again once the owner has put it back', async () => {
  const { a, after, inStore, pack, store } = await startTellingShop();
  await pack(1, [a, 1]);
  store.faults.losesReply = once('PUT');
  await after(1);
  store.save({ id: 1, status: 'processing' });
  await after(1);
  expect(inStore()).toEqual({ ...TOLD_ONCE, status: 'processing' });
});

test('a change whose reply was lost is corrected when the batches change back', async () => {
  const { a, b, after, noteTexts, pack, store } = await startTellingShop();
  await pack(1, [a, 1]);
  await after(1);
  await pack(1, [a, 0], [b, 1]);
  store.faults.losesReply = once('POST');
  await after(1);
  await pack(1, [b, 0], [a, 1]);
  await after(1);
  expect(noteTexts().map((text) => /BPC-[AB]/.exec(text)?.[0])).toEqual(['BPC-A', 'BPC-B', 'BPC-A']);
});

test.each(['POST', 'PUT'])(
  'after a 429 to the %s, the store is left alone for as long as it asks',
  async (limited) => {
    const shop = await startTellingShop({ orders: [{ id: 1 }, { id: 2 }] });
    const { a, after, bell, inStore, pack, store } = shop;
    for (const id of [1, 2]) await pack(id, [a, 1]);
    const isLimited = once(limited);
    store.faults.intercept = (url, method) =>
      isLimited(url, method) ? htmlReply(429, { 'Retry-After': '300' }) : undefined;
    await after(1);
    expect(store.requests.at(-1)?.method).toBe(limited);
    store.requests.length = 0;
    await after(4);
    await shop.poll();
    expect(store.requests).toEqual([]);
    expect(await bell()).toEqual([
      expect.stringMatching(/^Order 1 and 1 other: the store is limiting requests/),
    ]);

    await after(2);
    expect([inStore(1), inStore(2)]).toEqual([TOLD_ONCE, TOLD_ONCE]);
    expect(await bell()).toEqual([]);
  },
);

test('a failure is retried, then goes under the bell with its cause, and clears itself', async () => {
  const { a, after, bell, inStore, pack, refresh, store, writeBackOf } = await startTellingShop();
  await pack(1, [a, 1]);
  store.isKeyReadOnly = true;
  await after(1);
  expect(await bell()).toEqual([]);
  await after(1);
  expect(await bell()).toEqual([expect.stringMatching(/^Order 1: the store's key is read-only/)]);
  expect(await writeBackOf()).toMatchObject({
    state: 'failed',
    reason: expect.stringContaining('read-only'),
  });

  store.isKeyReadOnly = false;
  await after(1);
  expect(inStore()).toEqual(UNTOUCHED);
  await refresh();
  expect(inStore()).toEqual(TOLD_ONCE);
  expect(await bell()).toEqual([]);
});

test('orders that the store always fails on hold up no other', async () => {
  const orders = Array.from({ length: 25 }, (_, index) => ({ id: index + 1 }));
  const { a, after, bell, pack, store } = await startTellingShop({ orders });
  for (const { id } of orders) await pack(id, [a, 1]);
  store.faults.intercept = ({ pathname }) => (/orders\/1[0-2]\//.test(pathname) ? htmlReply(500) : undefined);
  await after(1);
  await after(1);
  expect(store.writes.notes).toHaveLength(22);
  expect(await bell()).toEqual([
    expect.stringContaining('Order 10 and 2 others: the store failed with an error'),
  ]);
});

test('two servers on one database tell the store once', async () => {
  const orders = Array.from({ length: 12 }, (_, index) => ({ id: index + 1 }));
  const { a, addPoller, inStore, pack, passMinutes } = await startTellingShop({ orders });
  for (const { id } of orders) await pack(id, [a, 1]);
  passMinutes(1);
  await Promise.all([addPoller(), addPoller()].map((poller) => poller.writeBackIfDue()));
  expect(orders.map(({ id }) => inStore(id))).toEqual(orders.map(() => TOLD_ONCE));
});

test('when a server stops in the middle of a note, another gives the store time to finish it', async () => {
  const { a, addPoller, after, inStore, pack, passMinutes, store } = await startTellingShop();
  await pack(1, [a, 1]);
  passMinutes(1);
  const first = addPoller();
  store.faults.intercept = async (_, method) => {
    if (method !== 'POST') return;
    store.faults.intercept = undefined;
    await first.stop();
    await after(0.5);
  };
  await expect(first.writeBackIfDue()).rejects.toThrow('stopping');
  await expect.poll(() => inStore().notes).toBeGreaterThan(0);
  expect(inStore()).toEqual({ ...UNTOUCHED, notes: 1, emails: ['note'] });
  await after(0.5);
  expect(inStore()).toEqual(TOLD_ONCE);
});

test('a restore that lost all record of the telling repeats nothing, and a later change gets its note', async () => {
  const shop = await startTellingShop();
  const { a, b, after, inStore, noteTexts, pack, server, store, tablets } = shop;
  await pack(1, [a, 1]);
  const restore = await keepBackup(server);
  await after(1);
  store.save({ id: 1, status: 'processing' });

  await restore();
  await reconnect(shop);
  await signInAndSync(tablets[0]);
  await after(1);
  expect(inStore()).toEqual({ ...TOLD_ONCE, status: 'processing' });
  expect((await shop.writeBackOf())?.state).toBe('told');
  await pack(1, [a, 0], [b, 1]);
  await after(1);
  expect(noteTexts()).toEqual([expect.anything(), expect.stringMatching(/have changed.*BPC-B/s)]);
});

test('nothing is written while a restore awaits tablets, nor before their unsent work has had its minute', async () => {
  const shop = await startTellingShop({ orders: [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4 }], tablets: 2 });
  const { a, b, after, inStore, noteTexts, pack, packOn, server, tablets } = shop;
  for (const id of [1, 2]) await pack(id, [a, 1]);
  const restore = await keepBackup(server);
  await shop.syncAll();
  await packOn(tablets[0], 1, [a, 0]);
  await packOn(tablets[0], 2, [a, 0], [b, 1]);
  await packOn(tablets[0], 3, [a, 1]);
  await shop.syncAll();
  await after(1);
  await packOn(tablets[0], 4, [a, 1]);
  await shop.syncAll();
  await packOn(tablets[1], 4, [a, 0]);
  const told = noteTexts();
  expect(told).toHaveLength(2);

  await restore();
  await reconnect(shop);
  await after(10);
  await signInAndSync(tablets[0]);
  await after(10);
  // With no session it can hand back its log, which ends the wait, but not yet its Undo.
  await tablets[1].syncFully();
  expect((await server.services.db('syncState').first()).recovery).toBeNull();
  await after(0.5);
  await signInAndSync(tablets[1]);
  await after(10);
  expect(noteTexts()).toEqual(told);
  expect([1, 2, 3, 4].map(inStore)).toEqual([UNTOUCHED, TOLD_ONCE, TOLD_ONCE, UNTOUCHED]);
});

test('a restore that brings no queue still tells the store of what was waiting', async () => {
  const shop = await startTellingShop();
  await shop.pack(1, [shop.a, 1]);
  await shop.server.services.db('writeBackQueue').delete();
  await (
    await keepBackup(shop.server)
  )({ isUpToDate: true });
  await reconnect(shop);
  await shop.after(1);
  expect(shop.inStore()).toEqual(TOLD_ONCE);
});
