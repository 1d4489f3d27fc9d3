import { setTimeout as pause } from 'node:timers/promises';
import { newToken } from '#shared-types/values/random.ts';
import { fieldsOf, idOf, listOf, ORDER_FIELDS } from '../orders/read-order.ts';
import { authMethodsFor, authorize, type AuthMethod, type Connection, type Query } from './authorize.ts';
import { explainNoReply, explainReply, KEY_REFUSED, storeTimeOf } from './explain-failure.ts';
import { readNote, type OrderNote } from './order-note.ts';
import { readReply, type StoreReply } from './read-reply.ts';
import { READ_ONLY_KEY, StoreFailure } from './store-failure.ts';

export interface OrderList {
  rows: unknown[];
  /** Both are unknown when PHP has lost the headers. */
  total: number | undefined;
  totalPages: number | undefined;
  storeTime: number;
}

interface Write {
  verb: 'POST' | 'PUT';
  body: object;
}

interface RetryPolicy {
  timeoutMs: number;
  /** The wait before each further try after a passing failure, unless the store names its own. */
  pausesMs: number[];
}

const DEFAULT_RETRIES: RetryPolicy = { timeoutMs: 60_000, pausesMs: [500, 2000] };
/** For when someone is waiting at a screen. */
export const NO_RETRIES: RetryPolicy = { timeoutMs: 15_000, pausesMs: [] };
/** Saved with the status that this server sets, and hidden by its underscore. It holds the order's id, as plugins copy meta to new orders. */
const MOVED_KEY = '_batch_tracker_moved';
const LONGEST_PAUSE_MS = 10_000;
const NO_SUCH_ORDER = 'woocommerce_rest_shop_order_invalid_id';
const CLOCK_TOLERANCE_MS = 5 * 60_000;
const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const HEADERS = { Accept: 'application/json', 'Cache-Control': 'no-cache', 'User-Agent': 'BatchTracker/1' };

/** Reads a store, and writes an order's notes and status. Every failure is a `StoreFailure`, or the signal's reason. */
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
    return this.#get('/orders', query, listIn);
  }

  /** Products or variations. Null if WooCommerce has no such list. */
  catalogueList(path: string, query: Query): Promise<OrderList | null> {
    return this.#get(path, query, (reply) => (reply.status === 404 && reply.error ? null : listIn(reply)));
  }

  /** Null only when WooCommerce itself says that there is no such order. */
  order(id: number): Promise<object | null> {
    return this.#get(`/orders/${id}`, {}, (reply) => orderIn(reply, id));
  }

  /** None for an order that has gone meanwhile. */
  refunds(orderId: number): Promise<unknown[]> {
    return this.#get(
      `/orders/${orderId}/refunds`,
      { _fields: 'id,line_items', per_page: '100' },
      ({ status, json, error }) => {
        if (status === 404 && error) return [];
        return status === 200 && Array.isArray(json) ? (json as unknown[]) : undefined;
      },
    );
  }

  /** With what a write must know besides. Null as for `order`. */
  orderBeforeWrite(id: number): Promise<{ raw: object; hasPaidDate: boolean; wasMoved: boolean } | null> {
    const query = { _fields: `${ORDER_FIELDS},date_paid_gmt,meta_data`, include_meta: MOVED_KEY };
    return this.#get(`/orders/${id}`, query, (reply) => {
      const raw = orderIn(reply, id);
      if (!raw) return raw;
      const { date_paid_gmt: paidAt, meta_data: meta } = fieldsOf(raw);
      const wasMoved = listOf(meta).some(({ key, value }) => key === MOVED_KEY && value === String(id));
      return { raw, hasPaidDate: Boolean(paidAt), wasMoved };
    });
  }

  /** All of them, private ones too: the store does not page this list. None for an order that has gone. */
  notes(orderId: number): Promise<OrderNote[]> {
    const query = { type: 'any', _fields: 'id,note,customer_note' };
    return this.#get(`/orders/${orderId}/notes`, query, ({ status, json, error }) => {
      if (error?.code === NO_SUCH_ORDER) return [];
      return status === 200 && Array.isArray(json) ? json.map(readNote) : undefined;
    });
  }

  /** The store refuses to list the orders of a status that it lacks. */
  hasStatus(status: string): Promise<boolean> {
    return this.#get('/orders', { status, per_page: '1', _fields: 'id' }, (reply) =>
      reply.error?.code === 'rest_invalid_param' ? false : listIn(reply) && true,
    );
  }

  /** An empty batch changes nothing. The read comes first, as a wrong secret is refused with the same code. */
  async mayWrite(): Promise<boolean> {
    await this.list({ per_page: '1', _fields: 'id' });
    const reply = await this.#sendAuthorized('/products/batch', {}, { verb: 'POST', body: {} });
    if (reply.error?.code === KEY_REFUSED) return false;
    if (reply.status !== 200 || reply.json === undefined) throw explainReply(reply, this.#connection);
    return true;
  }

  /** After a failure the note may be there all the same. */
  async addNote(orderId: number, { text, isForCustomer }: OrderNote): Promise<void> {
    const body = { note: text, customer_note: isForCustomer };
    const reply = await this.#sendAuthorized(
      `/orders/${orderId}/notes`,
      { _fields: 'id' },
      { verb: 'POST', body },
    );
    if (![200, 201].includes(reply.status) || idOf(reply.json) === undefined) throw this.#explainWrite(reply);
  }

  /** Resolves to the order as it then is. The store takes any change, even of a cancelled order. */
  async setStatus(id: number, status: string): Promise<object> {
    const body = { status, meta_data: [{ key: MOVED_KEY, value: String(id) }] };
    const reply = await this.#sendAuthorized(
      `/orders/${id}`,
      { _fields: ORDER_FIELDS },
      { verb: 'PUT', body },
    );
    if (reply.error?.code === 'rest_invalid_param')
      throw new StoreFailure(
        `The store has no status named ${status}. Choose another under Settings → Store.`,
      );
    const order = orderIn(reply, id);
    if (!order) throw this.#explainWrite(reply);
    return order;
  }

  /** A key that has just been used to read, and is refused now, may only read. */
  #explainWrite(reply: StoreReply): StoreFailure {
    const isReadOnly = this.#workingMethod !== undefined && reply.error?.code === KEY_REFUSED;
    return isReadOnly ? new StoreFailure(READ_ONLY_KEY) : explainReply(reply, this.#connection);
  }

  /** Only reads are tried again. A write is sent again only after a 401, which shows that it was not made. */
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
  async #sendAuthorized(path: string, query: Query, write?: Write): Promise<StoreReply> {
    const [first, ...others] = this.#workingMethod
      ? [this.#workingMethod]
      : authMethodsFor(this.#connection.url);
    let method = first;
    let reply = await this.#sendInTime(method, path, query, write);
    for (const next of others) {
      const sawTheKey = reply.error?.code === KEY_REFUSED && method !== 'oauth';
      if (reply.status !== 401 || sawTheKey) break;
      method = next;
      reply = await this.#sendInTime(method, path, query, write);
    }
    if (reply.status === 200) this.#workingMethod = method;
    return reply;
  }

  /** An OAuth signature holds the time, and is refused if the store's clock is far from it. */
  async #sendInTime(method: AuthMethod, path: string, query: Query, write?: Write): Promise<StoreReply> {
    const reply = await this.#send(method, path, query, write);
    const offset = storeTimeOf(reply.headers) - Date.now();
    if (reply.status !== 401 || Math.abs(offset - this.#clockOffsetMs) < CLOCK_TOLERANCE_MS) return reply;
    this.#clockOffsetMs = offset;
    return this.#send(method, path, query, write);
  }

  async #send(method: AuthMethod, path: string, wanted: Query, write?: Write): Promise<StoreReply> {
    const address = `${this.#connection.url}/wp-json/wc/v3${path}`;
    const time = Date.now() + this.#clockOffsetMs;
    // The store ignores `_`, which defeats hosts that cache in spite of no-store.
    const request = { verb: write?.verb ?? 'GET', address, query: { ...wanted, _: newToken() }, time };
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
        method: request.verb,
        headers: { ...HEADERS, ...(write && { 'Content-Type': 'application/json' }), ...headers },
        body: write && JSON.stringify(write.body),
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

function listIn({ status, json, headers }: StoreReply): OrderList | undefined {
  if (status !== 200 || !Array.isArray(json)) return undefined;
  const [total, totalPages] = ['X-WP-Total', 'X-WP-TotalPages'].map((name) =>
    /^\d{1,9}$/.test(headers.get(name) ?? '') ? Number(headers.get(name)) : undefined,
  );
  return { rows: json, total, totalPages, storeTime: storeTimeOf(headers) };
}

function orderIn({ status, json, error }: StoreReply, id: number): object | null | undefined {
  if (error?.code === NO_SUCH_ORDER) return null;
  return status === 200 && idOf(json) === id ? (json as object) : undefined;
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
