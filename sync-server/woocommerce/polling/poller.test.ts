import { expect, test } from 'vitest';
import { oldOrders, startConnectedShop } from '#tests/support/store-shop.ts';
import { htmlReply } from '../stand-in/replies.ts';
import { isLeased } from './lease.ts';

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

test('a poll is due a minute after a success, and later after each failure', async () => {
  const { store, addPoller, passMinutes, settled } = await startConnectedShop();
  const poller = addPoller();
  store.faults.intercept = () => htmlReply(500);
  const askedAt: number[] = [];
  for (let minute = 0; minute <= 8; minute++, passMinutes(1)) {
    store.requests.length = 0;
    await poller.fetchIfDue().catch(() => {});
    await settled();
    if (store.requests.length > 0) askedAt.push(minute);
  }
  expect(askedAt).toEqual([1, 2, 4, 8]);
});

test('of two processes, one fetches at a time', async () => {
  const { store, addPoller, server } = await startConnectedShop({ orders: oldOrders(3) });
  const holders: string[] = [];
  store.faults.intercept = async () => {
    holders.push(
      (await server.services.db('serverValues').where({ key: 'storeLease' }).first()).value.holder,
    );
  };
  await Promise.all([addPoller().fetch('refresh'), addPoller().fetch('refresh')]);

  const [first, last] = [holders[0], holders.at(-1)];
  const half = Array.from({ length: holders.length / 2 });
  expect(first).not.toBe(last);
  expect(holders).toEqual([...half.map(() => first), ...half.map(() => last)]);
});

test('the lease of a killed process runs out', async () => {
  const { server, refresh } = await startConnectedShop();
  const value = JSON.stringify({ holder: 'killed', until: 1 });
  await server.services.db('serverValues').insert({ key: 'storeLease', value });
  expect((await refresh()).body).toMatchObject({ isFetching: false, lastError: null });
});

test('while the store hangs the shop works on, and a stop ends the fetch with no error left behind', async () => {
  const { store, addPoller, server, api, settled } = await startConnectedShop();
  const asked = gate();
  store.faults.intercept = () => {
    asked.open();
    return gate().opened;
  };
  const poller = addPoller();
  const fetched = poller.fetch('refresh').catch((error: Error) => error.message);
  await asked.opened;
  await server.given.peptide();
  expect((await api.get('/api/woocommerce/status')).body.isFetching).toBe(true);

  await poller.stop();
  expect(await fetched).toBe('The server is stopping');
  expect(await isLeased(server.services.db)).toBe(false);
  expect((await settled()).lastError).toBeNull();
});
