import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { randomText } from '#shared-types/values/random.ts';
import { StandInCatalogue } from './catalogue.ts';
import { checkKey } from './check-key.ts';
import { listOrders, withFields, type ListTraits } from './list-orders.ts';
import { OrderWrites } from './order-writes.ts';
import type { RawOrder } from './raw-order.ts';
import { errorReply, htmlReply, jsonReply, noRoute, type Reply } from './replies.ts';

export interface StandInOptions {
  orders?: RawOrder[];
  utcOffsetHours?: number;
  clock?: () => Date;
  /** A PEM certificate and its key, to serve HTTPS. */
  tls?: { cert: string; key: string };
}

/** What a test can switch on at any moment. */
interface Faults extends Partial<Omit<ListTraits, 'utcOffsetHours'>> {
  /** A BOM, a PHP warning or a plugin's output. */
  textBeforeJson?: string;
  /** PHP sent output before its headers, so every reply is a 200 of type text/html, without totals. */
  losesHeaders?: boolean;
  dropsAuthorization?: boolean;
  /** A badly set proxy ends TLS, and PHP believes that the request is plain HTTP. */
  hidesTls?: boolean;
  /** Runs before each request is answered. It may change the store, hold the reply up, or give its own. */
  intercept?: (url: URL, method: string) => Reply | void | Promise<Reply | void>;
  /** The store does what such a request asks, and the connection is cut before it answers. */
  losesReply?: (url: URL, method: string) => boolean;
}

interface Received {
  method: string;
  url: URL;
  authorization: string | undefined;
  body: string;
}

export interface StandInStore {
  url: string;
  key: string;
  secret: string;
  isKeyReadOnly: boolean;
  webhookSecret: string;
  /** The notes that it was sent, and the emails that went out. */
  writes: OrderWrites;
  /** By id. A change made here leaves the order's date alone, like a line edit on legacy storage. */
  orders: Map<number, RawOrder>;
  /** Each order's refunds in full, by the order's id. */
  refunds: Map<number, object[]>;
  catalogue: StandInCatalogue;
  faults: Faults;
  /** The latest requests, oldest first. */
  requests: Received[];
  /** Adds an order or changes one, and moves its date of modification. */
  save(order: Partial<RawOrder> & { id: number }): void;
  /** Delivers a signed webhook, and resolves to the status of the answer. */
  sendWebhook(address: string, body: unknown, secret?: string): Promise<number>;
  close(): Promise<void>;
}

const REQUESTS_KEPT = 1000;
const hex = (length: number): string => randomText('0123456789abcdef', length);

/** A WooCommerce store on loopback, for tests and the demo. It behaves as recordings of a real one do. */
export async function startStandInStore(options: StandInOptions = {}): Promise<StandInStore> {
  const { orders = [], utcOffsetHours = -6, clock = () => new Date(), tls } = options;
  const server = tls ? https.createServer(tls) : http.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const spentNonces = new Set<string>();

  const address = `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const store: StandInStore = {
    url: address,
    catalogue: new StandInCatalogue(address),
    key: `ck_${hex(40)}`,
    secret: `cs_${hex(40)}`,
    webhookSecret: hex(32),
    isKeyReadOnly: false,
    writes: new OrderWrites(clock),
    orders: new Map(orders.map((order) => [order.id, order])),
    refunds: new Map(),
    faults: {},
    requests: [],
    save(order) {
      const modified = { date_modified_gmt: clock().toISOString().slice(0, 19) };
      store.orders.set(order.id, { ...store.orders.get(order.id), ...order, ...modified } as RawOrder);
    },
    async sendWebhook(address, body, secret = store.webhookSecret) {
      const text = JSON.stringify(body);
      const signature = createHmac('sha256', secret).update(text).digest('base64');
      const headers = { 'Content-Type': 'application/json', 'X-WC-Webhook-Signature': signature };
      const response = await fetch(address, { method: 'POST', headers, body: text });
      await response.arrayBuffer();
      return response.status;
    },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };

  function answer({ method, url, authorization: sentAuthorization, body }: Received): Reply {
    const { dropsAuthorization, unlistedStatuses = [], withheldIds = [] } = store.faults;
    if (!url.pathname.startsWith('/wp-json/')) return store.catalogue.file(url);
    const route = /^\/wp-json\/wc\/v3\/orders(?:\/(\d+)(\/refunds)?)?$/.exec(url.pathname);
    const isWrite = OrderWrites.serves(method, url);
    if (!isWrite && (method !== 'GET' || !(route || store.catalogue.serves(url)))) return noRoute();
    const authorization = dropsAuthorization ? undefined : sentAuthorization;
    const refusal = checkKey({ ...store, method, url, authorization, now: clock(), spentNonces });
    if (refusal) return refusal;
    if (isWrite)
      return store.writes.answer(store, method, url, JSON.parse(body || '{}') as Record<string, unknown>);
    if (!route) return store.catalogue.list(url);
    if (!route[1]) {
      const traits = { utcOffsetHours, unlistedStatuses, withheldIds };
      return listOrders([...store.orders.values()], url.searchParams, traits);
    }
    const order = store.orders.get(Number(route[1]));
    if (order && route[2]) return jsonReply(store.refunds.get(order.id) ?? []);
    return order
      ? jsonReply(withFields(order, url.searchParams))
      : errorReply(404, 'woocommerce_rest_shop_order_invalid_id', 'Invalid ID.');
  }

  async function serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { intercept, losesReply, hidesTls, losesHeaders, textBeforeJson = '' } = store.faults;
    const url = new URL(request.url ?? '/', hidesTls ? store.url.replace('https', 'http') : store.url);
    const { authorization } = request.headers;
    const { method = 'GET' } = request;
    const received = { method, url, authorization, body: await readText(request) };
    if (store.requests.push(received) > REQUESTS_KEPT) store.requests.shift();
    const reply = (await intercept?.(url, method)) ?? answer(received);
    if (losesReply?.(url, method)) return void response.destroy();
    const { status, headers } = losesHeaders ? htmlReply(200) : reply;
    response
      .writeHead(status, { Date: clock().toUTCString(), ...headers })
      .end(reply.bytes ?? textBeforeJson + reply.body);
  }

  server.on('request', (request: http.IncomingMessage, response: http.ServerResponse) => {
    serve(request, response).catch(() => response.destroy());
  });
  return store;
}
