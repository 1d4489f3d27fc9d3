import { setTimeout as pause } from 'node:timers/promises';
import { newToken } from '#shared-types/values/random.ts';
import { idOf, ORDER_FIELDS } from '../orders/read-order.ts';
import { authMethodsFor, authorize, type AuthMethod, type Connection, type Query } from './authorize.ts';
import { explainNoReply, explainReply, KEY_REFUSED, storeTimeOf } from './explain-failure.ts';
import { readReply, type StoreReply } from './read-reply.ts';
import { StoreFailure } from './store-failure.ts';

export interface OrderList {
  rows: unknown[];
  /** Both are unknown when PHP has lost the headers. */
  total: number | undefined;
  totalPages: number | undefined;
  storeTime: number;
}

export interface RetryPolicy {
  timeoutMs: number;
  /** The wait before each further try after a passing failure, unless the store names its own. */
  pausesMs: number[];
}

const DEFAULT_RETRIES: RetryPolicy = { timeoutMs: 60_000, pausesMs: [500, 2000] };
const LONGEST_PAUSE_MS = 10_000;
const CLOCK_TOLERANCE_MS = 5 * 60_000;
const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const HEADERS = { Accept: 'application/json', 'Cache-Control': 'no-cache', 'User-Agent': 'BatchTracker/1' };

/** Reads a store's orders, and writes nothing to it. Every failure is a `StoreFailure`, or the signal's reason. */
export class StoreClient {
  readonly #connection: Connection;
  readonly #signal: AbortSignal;
  readonly #retries: RetryPolicy;
  #workingMethod: AuthMethod | undefined;
  #clockOffsetMs = 0;

  constructor(connection: Connection, signal: AbortSignal, retries = DEFAULT_RETRIES) {
    this.#connection = connection;
    this.#signal = signal;
    this.#retries = retries;
  }

  list(query: Query): Promise<OrderList> {
    return this.#get('', query, ({ status, json, headers }) => {
      if (status !== 200 || !Array.isArray(json)) return undefined;
      const [total, totalPages] = ['X-WP-Total', 'X-WP-TotalPages'].map((name) =>
        /^\d{1,9}$/.test(headers.get(name) ?? '') ? Number(headers.get(name)) : undefined,
      );
      return { rows: json, total, totalPages, storeTime: storeTimeOf(headers) };
    });
  }

  /** Null only when WooCommerce itself says that there is no such order. */
  order(id: number): Promise<object | null> {
    return this.#get(`/${id}`, {}, ({ status, json, error }) => {
      if (error?.code === 'woocommerce_rest_shop_order_invalid_id') return null;
      return status === 200 && idOf(json) === id ? (json as object) : undefined;
    });
  }

  /** None for an order that has gone meanwhile. */
  refunds(orderId: number): Promise<unknown[]> {
    return this.#get(
      `/${orderId}/refunds`,
      { _fields: 'id,line_items', per_page: '100' },
      ({ status, json, error }) => {
        if (status === 404 && error) return [];
        return status === 200 && Array.isArray(json) ? (json as unknown[]) : undefined;
      },
    );
  }

  async #get<Result>(
    path: string,
    query: Query,
    read: (reply: StoreReply) => Result | undefined,
  ): Promise<Result> {
    for (let tries = 0; ; tries++) {
      try {
        const reply = await this.#sendAuthorized(path, { _fields: ORDER_FIELDS, ...query });
        const result = read(reply);
        if (result === undefined) throw explainReply(reply, this.#connection);
        return result;
      } catch (error) {
        const usualPause = this.#retries.pausesMs[tries];
        if (!(error instanceof StoreFailure) || !error.traits.isPassing || usualPause === undefined)
          throw error;
        const wait = error.traits.retryAfterMs ?? usualPause;
        if (wait > LONGEST_PAUSE_MS) throw error;
        await pause(wait, undefined, { signal: this.#signal }).catch(() => this.#signal.throwIfAborted());
      }
    }
  }

  /** Some hosts drop the Authorization header, and some proxies hide TLS. Both look like having sent no key. */
  async #sendAuthorized(path: string, query: Query): Promise<StoreReply> {
    const [first, ...others] = this.#workingMethod
      ? [this.#workingMethod]
      : authMethodsFor(this.#connection.url);
    let method = first;
    let reply = await this.#sendInTime(method, path, query);
    for (const next of others) {
      const sawTheKey = reply.error?.code === KEY_REFUSED && method !== 'oauth';
      if (reply.status !== 401 || sawTheKey) break;
      method = next;
      reply = await this.#sendInTime(method, path, query);
    }
    if (reply.status === 200) this.#workingMethod = method;
    return reply;
  }

  /** An OAuth signature holds the time, and is refused if the store's clock is far from it. */
  async #sendInTime(method: AuthMethod, path: string, query: Query): Promise<StoreReply> {
    const reply = await this.#send(method, path, query);
    const offset = storeTimeOf(reply.headers) - Date.now();
    if (reply.status !== 401 || Math.abs(offset - this.#clockOffsetMs) < CLOCK_TOLERANCE_MS) return reply;
    this.#clockOffsetMs = offset;
    return this.#send(method, path, query);
  }

  async #send(method: AuthMethod, path: string, wanted: Query): Promise<StoreReply> {
    const address = `${this.#connection.url}/wp-json/wc/v3/orders${path}`;
    const time = Date.now() + this.#clockOffsetMs;
    // The store ignores `_`, which defeats hosts that cache in spite of no-store.
    const request = { address, query: { ...wanted, _: newToken() }, time };
    const { query, headers } = authorize(method, this.#connection, request);
    const pairs = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    // A timer of our own, as Node 20 can collect an `AbortSignal.timeout` that only `any` refers to.
    const deadline = new AbortController();
    const timer = setTimeout(
      () => deadline.abort(new DOMException('', 'TimeoutError')),
      this.#retries.timeoutMs,
    );
    try {
      const response = await fetch(`${address}?${pairs.join('&')}`, {
        headers: { ...HEADERS, ...headers },
        redirect: 'manual',
        signal: AbortSignal.any([this.#signal, deadline.signal]),
      });
      return readReply(response, await boundedText(response));
    } catch (error) {
      this.#signal.throwIfAborted();
      throw error instanceof StoreFailure ? error : explainNoReply(error);
    } finally {
      clearTimeout(timer);
    }
  }
}

async function boundedText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new StoreFailure("The store's reply was too large to read.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
