import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { readConfig } from '#sync-server/config.ts';
import { StorePoller } from '#sync-server/woocommerce/polling/poller.ts';
import {
  aRawOrder,
  type RawOrder,
  type RawOrderFields,
} from '#sync-server/woocommerce/stand-in/raw-order.ts';
import type { Reply } from '#sync-server/woocommerce/stand-in/replies.ts';
import {
  startStandInStore,
  type StandInOptions,
  type StandInStore,
} from '#sync-server/woocommerce/stand-in/stand-in-store.ts';
import { startShop } from './shop.ts';

const recording = (name: string) =>
  JSON.parse(readFileSync(new URL(`../fixtures/woocommerce/${name}.json`, import.meta.url), 'utf8'));

/* Recorded from WooCommerce 11.0.1 with invented data and throwaway keys. */
export const recordedOrders = (): RawOrder[] => recording('orders');
export const recordedReply = (name: string): Reply => recording('replies')[name];
export const recordedWebhook = (name: string): { headers: Record<string, string>; body: string } =>
  recording('webhooks')[name];
/** Lists of products and of variations, by their paths. */
export const recordedProducts = (): Record<string, object[]> => recording('products');
export const RECORDED_WEBHOOK_SECRET = 'example-webhook-secret';

/** Orders 1 to `count`, placed months ago. */
export function oldOrders(count: number, fields: Partial<RawOrderFields> = {}) {
  return Array.from({ length: count }, (_, index) =>
    aRawOrder({ id: index + 1, date_created_gmt: '2026-01-05T10:00:00', ...fields }),
  );
}

export async function openStandIn(options: StandInOptions = {}) {
  const store = await startStandInStore(options);
  onTestFinished(store.close);
  return store;
}

export function environmentOf({ url, key, secret, webhookSecret }: StandInStore) {
  return {
    WOOCOMMERCE_URL: url,
    WOOCOMMERCE_KEY: key,
    WOOCOMMERCE_SECRET: secret,
    WOOCOMMERCE_WEBHOOK_SECRET: webhookSecret,
  };
}

export const connectionOf = ({ url, key, secret }: StandInStore) => ({ url, key, secret });

/** Whether a request is for that page of whole orders, outside the trash. */
export function isPage({ searchParams }: URL, page: number) {
  return (
    searchParams.get('page') === String(page) &&
    searchParams.get('_fields') !== 'id' &&
    !searchParams.has('status')
  );
}

/** A shop and a stand-in store on one clock. Nothing is fetched before `connect`. */
export async function startShopBesideStore(options: StandInOptions & { tablets?: number } = {}) {
  const shop = await startShop({ tablets: options.tablets });
  const { server, api } = shop;
  const store = await openStandIn({ clock: server.services.clock, ...options });

  async function settled() {
    let status = (await api.get('/api/woocommerce/status')).body;
    const isFetching = async () => (status = (await api.get('/api/woocommerce/status')).body).isFetching;
    await expect.poll(isFetching, { timeout: 100_000 }).toBe(false);
    return status;
  }
  /** What a second server process on the same database would have. */
  function addPoller() {
    const poller = new StorePoller(server.services, readConfig({}));
    onTestFinished(() => poller.stop());
    return poller;
  }
  const poller = addPoller();
  const storeOrders = async () =>
    (await server.rows('orders')).filter((order) => order.store).sort((a, b) => a.store!.id - b.store!.id);

  return {
    ...shop,
    store,
    settled,
    addPoller,
    storeOrders,
    storeOrder: async (id: number) => (await storeOrders()).find((order) => order.store!.id === id)!,
    bell: async () => (await server.rows('attentionItems')).map(({ message }) => message).sort(),
    version: async () => (await server.services.db('syncState').first()).version as number,
    async refresh(body?: object) {
      const reply = await api.post('/api/woocommerce/refresh', body);
      await settled();
      return reply;
    },
    async connect(to = store) {
      expect((await api.put('/api/woocommerce/connection', connectionOf(to))).status).toBe(200);
      return settled();
    },
    passMinutes(minutes: number) {
      server.time.now = new Date(server.time.now.getTime() + minutes * 60_000);
    },
    /** A run like those on the schedule, which sweep only if a sweep is due. */
    poll: () => poller.fetch('backlog'),
  };
}

export async function startConnectedShop(options: Parameters<typeof startShopBesideStore>[0] = {}) {
  const shop = await startShopBesideStore(options);
  expect((await shop.connect()).lastError).toBeNull();
  return shop;
}
