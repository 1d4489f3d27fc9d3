import { STOCK_STATUSES, withFields } from './list-orders.ts';
import type { RawOrder } from './raw-order.ts';
import { errorReply, jsonReply, noRoute, type Reply } from './replies.ts';

interface RawNote {
  id: number;
  author: string;
  date_created_gmt: string;
  note: string;
  customer_note: boolean;
}

interface Orders {
  orders: Map<number, RawOrder>;
  save(order: Partial<RawOrder> & { id: number }): void;
}

const ROUTE = /^\/wp-json\/wc\/v3\/(?:orders\/(\d+)(\/notes)?|products\/batch)$/;

/** What writing to a store does, as recorded: it takes every note, however often, and any change of status. */
export class OrderWrites {
  /** The notes that were posted, oldest first. */
  notes: (RawNote & { orderId: number })[] = [];
  /** What the store has sent to customers. */
  readonly emails: { orderId: number; kind: 'note' | 'completed' }[] = [];
  /** Hears of each note and each change of status. */
  onWrite: ((orderId: number, text: string) => void) | undefined;
  readonly #statusNotes: OrderWrites['notes'] = [];
  readonly #clock: () => Date;
  #lastId = 0;

  constructor(clock: () => Date) {
    this.#clock = clock;
  }

  /** Its own routes, the list of an order's notes among them. */
  static serves(method: string, { pathname }: URL): boolean {
    return ROUTE.test(pathname) && (method !== 'GET' || pathname.endsWith('/notes'));
  }

  answer(store: Orders, method: string, url: URL, body: Record<string, unknown>): Reply {
    const [, id, notes] = ROUTE.exec(url.pathname) ?? [];
    // An empty batch of products, which tests a key.
    if (id === undefined) return jsonReply([]);
    const order = store.orders.get(Number(id));
    if (!order) return errorReply(notes ? 404 : 400, 'woocommerce_rest_shop_order_invalid_id', 'Invalid ID.');
    if (!notes) return method === 'DELETE' ? noRoute() : this.#update(store, order, url, body);
    if (method === 'GET') return jsonReply(this.#listNotes(order.id, url.searchParams.get('type')));
    return method === 'POST' ? this.#addNote(order.id, body) : noRoute();
  }

  /** Newest first, and never paged. */
  #listNotes(orderId: number, type: string | null): RawNote[] {
    return [...this.notes, ...this.#statusNotes]
      .filter((note) => note.orderId === orderId && type !== (note.customer_note ? 'internal' : 'customer'))
      .sort((a, b) => b.id - a.id)
      .map(({ orderId: _, ...note }) => note);
  }

  #addNote(orderId: number, { note, customer_note: isForCustomer }: Record<string, unknown>): Reply {
    if (typeof note !== 'string')
      return errorReply(400, 'rest_missing_callback_param', 'Missing parameter(s): note');
    const added = this.#newNote(note.replace(/&(?!#?\w+;)/g, '&amp;'), isForCustomer === true);
    this.notes.push({ ...added, orderId });
    this.onWrite?.(orderId, added.note);
    if (added.customer_note) this.emails.push({ orderId, kind: 'note' });
    return jsonReply(added, {}, 201);
  }

  #update(store: Orders, order: RawOrder, url: URL, body: Record<string, unknown>): Reply {
    const { id } = order;
    const { status = order.status, meta_data: meta = [] } = body as Partial<RawOrder>;
    if (![...STOCK_STATUSES, ...[...store.orders.values()].map((each) => each.status)].includes(status))
      return errorReply(400, 'rest_invalid_param', 'Invalid parameter(s): status');
    const kept = (order.meta_data ?? []).filter(({ key }) => !meta.some((sent) => sent.key === key));
    store.save({ id, status, meta_data: [...kept, ...meta] });
    if (status !== order.status) {
      const note = this.#newNote(`Order status changed from ${order.status} to ${status}.`, false);
      this.#statusNotes.push({ ...note, orderId: id });
      this.onWrite?.(id, note.note);
    }
    if (status !== order.status && status === 'completed') {
      store.save({ id, date_paid_gmt: order.date_paid_gmt ?? this.#now() });
      this.emails.push({ orderId: id, kind: 'completed' });
    }
    return jsonReply(withFields(store.orders.get(id) ?? order, url.searchParams));
  }

  #newNote(note: string, isForCustomer: boolean): RawNote {
    const id = ++this.#lastId;
    return { id, author: 'WooCommerce', date_created_gmt: this.#now(), note, customer_note: isForCustomer };
  }

  #now(): string {
    return this.#clock().toISOString().slice(0, 19);
  }
}
