import type { RawOrder } from './raw-order.ts';
import { errorReply, jsonReply, type Reply } from './replies.ts';

const HOUR_MS = 3_600_000;
export const STOCK_STATUSES =
  'any trash pending processing on-hold completed cancelled refunded failed'.split(' ');

export interface ListTraits {
  utcOffsetHours: number;
  /** Statuses whose plugin is off: lists leave their orders out, though each still answers by id. */
  unlistedStatuses: string[];
  /** Orders that are dropped from their page after the query, which leaves it short. */
  withheldIds: number[];
}

/** `GET /orders`, with the traps of the real one. Unknown parameters are ignored. */
export function listOrders(orders: RawOrder[], query: URLSearchParams, traits: ListTraits): Reply {
  const perPage = Number(query.get('per_page') ?? 10);
  const page = Number(query.get('page') ?? 1);
  const statuses = (query.getAll('status').at(-1) ?? 'any').split(',');
  const after = modifiedAfter(query, traits.utcOffsetHours);
  const known = new Set([...STOCK_STATUSES, ...orders.map((order) => order.status)]);
  if (
    !(perPage >= 1 && perPage <= 100 && page >= 1) ||
    Number.isNaN(after) ||
    !statuses.every((each) => known.has(each))
  )
    return errorReply(400, 'rest_invalid_param', 'Invalid parameter(s)');

  const matches = orders
    .filter(({ status }) => (statuses.includes('any') ? status !== 'trash' : statuses.includes(status)))
    .filter(({ status }) => !traits.unlistedStatuses.includes(status))
    .filter((order) => after === undefined || Date.parse(`${order.date_modified_gmt}Z`) > after)
    .sort(comparer(query, page));
  const start = Number(query.get('offset') ?? (page - 1) * perPage);
  const rows = matches.slice(start, start + perPage);
  // Past the end, the totals read zero.
  const total = rows.length === 0 ? 0 : matches.length;
  return jsonReply(
    rows.filter(({ id }) => !traits.withheldIds.includes(id)).map((order) => withFields(order, query)),
    { 'X-WP-Total': String(total), 'X-WP-TotalPages': String(Math.ceil(total / perPage)) },
  );
}

export function withFields(row: object, query: URLSearchParams): object {
  const fields = query.get('_fields')?.split(',');
  return Object.fromEntries(Object.entries(row).filter(([name]) => fields?.includes(name) ?? true));
}

/** WordPress turns the value into store time, and with `dates_are_gmt` then compares that with UTC. */
function modifiedAfter(query: URLSearchParams, utcOffsetHours: number): number | undefined {
  const text = query.get('modified_after');
  if (text === null) return undefined;
  if (!/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z?$/.test(text)) return Number.NaN;
  const offset = utcOffsetHours * HOUR_MS;
  const storeTime = text.endsWith('Z') ? Date.parse(text) + offset : Date.parse(`${text}Z`);
  return query.get('dates_are_gmt') === 'true' ? storeTime : storeTime - offset;
}

function comparer(query: URLSearchParams, page: number): (a: RawOrder, b: RawOrder) => number {
  const direction = query.get('order') === 'asc' ? 1 : -1;
  if (query.get('orderby') === 'id') return (a, b) => direction * (a.id - b.id);
  const field = query.get('orderby') === 'modified' ? 'date_modified_gmt' : 'date_created_gmt';
  // Before WooCommerce 10.4, orders that share a second fall differently on each page.
  return (a, b) => direction * a[field].localeCompare(b[field]) || (page % 2 ? a.id - b.id : b.id - a.id);
}
