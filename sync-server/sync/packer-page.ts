import type { Knex } from 'knex';
import type { Row } from '#shared-types/commands/tables.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import { LOG_DAYS, type PackerScope } from '#shared-types/sync/protocol.ts';
import { daysBetween } from '#shared-types/values/calendar-date.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { hashOf } from '#shared-types/values/hash.ts';
import { PACKER_ROWS, type PackerTable } from '../access/packer-view.ts';
import { databaseSource, selectForEach, selectRows } from '../data/rows.ts';
import type { SyncState } from '../data/sync-state.ts';
import type { PageRequest, RowsPage } from './owner-page.ts';
import { firstRecentDay, ordersForPackers } from './packer-scope.ts';

/*
 * The server does not remember what a packer's tablet holds. So when any part of an order changes, the page has all of
 * that order, either to keep or to drop.
 */

/** The tables that hold the parts of an order, each with the column that names it. */
const ORDER_PARTS = { orders: 'id', allocations: 'orderId', attentionItems: 'subjectId' } as const;
const PARTS = Object.entries(ORDER_PARTS) as [keyof typeof ORDER_PARTS, string][];

interface Change {
  table: PackerTable;
  id: string;
  version: number;
}

interface Found {
  table: PackerTable;
  row: Row;
}

export async function readPackerPage(
  trx: Knex,
  { version, token }: SyncState,
  { cursor, pageRows }: PageRequest,
  now: string,
): Promise<RowsPage> {
  const { completedStatuses } = await readSettings(databaseSource(trx));
  const [since, statuses] = [firstRecentDay(now), hashOf(completedStatuses.join())];
  const earlier = cursor?.position && stillHolds(cursor.scope, since, statuses) ? cursor.scope : undefined;
  const after = (earlier && cursor?.position) ?? 0;
  const scope: PackerScope = { since, statuses, from: earlier?.from ?? version };
  let found: Promise<Set<string>> | undefined;
  const keptOrders = (): Promise<Set<string>> => (found ??= ordersForPackers(trx, since, completedStatuses));

  const changes = await nextChanges(
    trx,
    scope,
    after,
    pageRows,
    after < scope.from ? await keptOrders() : [],
  );
  const rows = await rowsOf(trx, changes);
  const changedIds = new Set(
    changes.filter((each) => each.version > scope.from).map(({ table, id }) => table + id),
  );
  const touched = rows.flatMap((each) => (changedIds.has(each.table + each.row.id) && orderIdOf(each)) || []);
  const agedMovements: string[] = [];
  if (earlier && earlier.since !== since) {
    const kept = await keptOrders();
    for (const id of await ordersForPackers(trx, earlier.since, completedStatuses))
      if (!kept.has(id)) touched.push(id);
    const aged = trx('movements')
      .where('createdAt', '>=', startOf(earlier.since))
      .where('createdAt', '<', startOf(since));
    for (const id of await aged.pluck<string[]>('id')) agedMovements.push(id);
  }

  const sent: Partial<Record<PackerTable, Row[]>> = {};
  const dropped: RowsPage['dropped'] = agedMovements.length > 0 ? { movements: agedMovements } : {};
  const all = [...rows, ...(await wholeOrders(trx, touched))];
  for (const each of new Map(all.map((one) => [one.table + one.row.id, one])).values()) {
    const { table, row } = each;
    const orderId = orderIdOf(each);
    const isKept = orderId
      ? (await keptOrders()).has(orderId)
      : table !== 'movements' || row.createdAt >= startOf(since);
    const shown = isKept && (PACKER_ROWS[table] as (stored: Row) => Row | undefined)(row);
    if (shown) (sent[table] ??= []).push(shown);
    else (dropped[table] ??= []).push(row.id);
  }
  const position = changes[pageRows - 1]?.version ?? version;
  return {
    cursor: { version, token, position, scope },
    isFirst: after === 0,
    dropped,
    rows: JSON.stringify(sent),
  };
}

/** Other statuses, or a clock that has gone back, can bring in any number of orders, and a long absence drop as many. */
function stillHolds(scope: PackerScope | undefined, since: string, statuses: number): boolean {
  return scope?.statuses === statuses && scope.since <= since && daysBetween(scope.since, since) <= LOG_DAYS;
}

function startOf(day: string): string {
  return `${day}T00:00:00.000Z`;
}

function orderIdOf({ table, row }: Found): string | undefined {
  if ('subjectTable' in row) return (row.subjectTable === 'orders' && row.subjectId) || undefined;
  if (table === 'orders') return row.id;
  return 'orderId' in row ? row.orderId : undefined;
}

/** The next rows by version. What was already old when the tablet first pulled is passed over without being read. */
async function nextChanges(
  trx: Knex,
  { since, from }: PackerScope,
  after: number,
  limit: number,
  keptOrders: Iterable<string>,
): Promise<Change[]> {
  const next = (table: string, source: string, condition: string): string =>
    `(select '${table}' as "table", id, version from ${source} where ${condition} order by version limit :limit)`;
  const isUnsent = 'version > :after and version <= :from';
  const sources = Object.keys(PACKER_ROWS).map((table) =>
    next(
      table,
      `"${table}"`,
      table in ORDER_PARTS || table === 'movements' ? 'version > :latest' : 'version > :after',
    ),
  );
  if (after < from) {
    for (const [table, column] of PARTS) {
      const ofOrder = `select id, version from "${table}" where "${column}" = kept offset 0`;
      sources.push(
        next(table, `unnest(cast(:kept as text[])) as kept, lateral (${ofOrder}) as part`, isUnsent),
      );
    }
    sources.push(
      next('attentionItems', '"attentionItems"', `${isUnsent} and "subjectTable" is distinct from 'orders'`),
      next(
        'movements',
        '(select id, version from movements where "createdAt" >= :start offset 0) as recent',
        isUnsent,
      ),
    );
  }
  const { rows } = await trx.raw<{ rows: Change[] }>(
    `${sources.join(' union all ')} order by version limit :limit`,
    {
      after,
      from,
      latest: Math.max(after, from),
      limit,
      kept: [...keptOrders],
      start: startOf(since),
    },
  );
  return rows;
}

async function rowsWith(trx: Knex, table: PackerTable, column: string, values: string[]): Promise<Found[]> {
  const rows = await selectForEach<Row>(
    trx,
    values,
    selectRows(trx, table).whereRaw('?? = wanted.value', [column]),
  );
  return rows.map((row) => ({ table, row }));
}

async function rowsOf(trx: Knex, changes: Change[]): Promise<Found[]> {
  const found: Found[][] = [];
  for (const [table, same] of groupBy(changes, (each) => each.table))
    found.push(
      await rowsWith(
        trx,
        table,
        'id',
        same.map(({ id }) => id),
      ),
    );
  return found.flat();
}

/** Every part of these orders, and of those that they were merged into. */
async function wholeOrders(trx: Knex, ids: string[]): Promise<Found[]> {
  if (ids.length === 0) return [];
  const found: Found[][] = [];
  for (const [table, column] of PARTS) found.push(await rowsWith(trx, table, column, [...new Set(ids)]));
  const parts = found.flat();
  const survivorIds = parts.flatMap(({ row }) => ('mergedInto' in row && row.mergedInto) || []);
  return parts.concat(await wholeOrders(trx, survivorIds));
}
