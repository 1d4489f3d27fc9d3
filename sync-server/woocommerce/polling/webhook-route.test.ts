import { expect, test } from 'vitest';
import { startShop } from '#tests/support/shop.ts';
import { RECORDED_WEBHOOK_SECRET, recordedWebhook, startConnectedShop } from '#tests/support/store-shop.ts';
import { aRawOrder } from '../stand-in/raw-order.ts';

const PATH = '/api/woocommerce/webhook';

async function shopWithWebhook(webhookSecret = RECORDED_WEBHOOK_SECRET) {
  const shop = await startConnectedShop();
  await shop.api.put('/api/woocommerce/webhook-secret', { webhookSecret });
  shop.store.requests.length = 0;
  async function settle(status: number) {
    await shop.settled();
    return status;
  }
  return {
    ...shop,
    send: async (body: unknown, secret = webhookSecret) =>
      settle(await shop.store.sendWebhook(shop.server.url + PATH, body, secret)),
    async replay(name: string) {
      const { headers, body } = recordedWebhook(name);
      return settle((await shop.visitor.post(PATH, body, headers)).status);
    },
  };
}

test('recorded deliveries make the server fetch that order, and believe only the store', async () => {
  const { store, replay, storeOrder, settled } = await shopWithWebhook();
  store.save(aRawOrder({ id: 266, status: 'on-hold' }));
  expect(await replay('order_created')).toBe(200);
  expect((await storeOrder(266)).store?.status).toBe('on-hold');
  expect(store.requests.at(-1)?.url.pathname).toBe('/wp-json/wc/v3/orders/266');

  store.save({ id: 266, status: 'trash' });
  expect(await replay('order_deleted')).toBe(200);
  expect((await storeOrder(266)).store?.status).toBe('trash');
  expect((await settled()).lastWebhookAt).not.toBeNull();
});

test('deliveries that are doubled or out of order leave one order, as the store now has it', async () => {
  const { store, send, storeOrders, version } = await shopWithWebhook();
  const created = aRawOrder({ id: 7, status: 'pending' });
  const updated = { ...created, status: 'completed' };
  store.save(updated);
  await Promise.all([send(updated), send(updated)]);
  const before = await version();
  await send(created);
  await send({ id: 7 });
  expect(await storeOrders()).toMatchObject([{ store: { status: 'completed' } }]);
  expect(await version()).toBe(before);
});

test('a forged delivery is refused, and nothing is fetched', async () => {
  const { store, send, visitor, settled } = await shopWithWebhook();
  const { headers, body } = recordedWebhook('order_created');
  expect(await send({ id: 7 }, 'another secret')).toBe(401);
  expect((await visitor.post(PATH, { id: 7 })).status).toBe(401);
  expect((await visitor.post(PATH, body.replace('266', '267'), headers)).status).toBe(401);
  expect([(await settled()).lastWebhookAt, store.requests]).toEqual([null, []]);
});

test('with no secret set, only the unsigned ping is accepted', async () => {
  const { visitor } = await startShop();
  const [ping, signed] = [recordedWebhook('ping'), recordedWebhook('order_deleted')];
  expect((await visitor.post(PATH, ping.body, ping.headers)).status).toBe(200);
  expect((await visitor.post(PATH, signed.body, signed.headers)).status).toBe(401);
});

test.each(['ping', 'order_created_body_is_404_error', 'order_updated_body_is_403_error'])(
  '%s gets a 200, and fetches nothing',
  async (name) => {
    const { store, replay } = await shopWithWebhook();
    expect(await replay(name)).toBe(200);
    expect(store.requests).toEqual([]);
  },
);

test('an order whose webhook is never sent arrives with the next poll', async () => {
  const { store, passMinutes, addPoller, settled, storeOrders } = await shopWithWebhook();
  store.save(aRawOrder({ id: 7 }));
  passMinutes(1);
  await addPoller().fetchIfDue();
  await settled();
  expect(await storeOrders()).toHaveLength(1);
});

test('a secret that holds an entity verifies as the store signs it', async () => {
  const { send } = await shopWithWebhook('salt&amp;pepper');
  expect(await send({ id: 7 }, 'salt&pepper')).toBe(200);
});
