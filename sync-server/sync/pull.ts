import type { Knex } from 'knex';
import type { z } from 'zod';
import { TABLE_NAMES, type Row, type TableName } from '#shared-types/commands/tables.ts';
import { isInForce } from '#shared-types/recalls/recall.ts';
import {
  isComplete,
  MAX_PUSH_COMMANDS,
  type Forked,
  type Page,
  type pullRequest,
} from '#shared-types/sync/protocol.ts';
import { selectRows } from '../data/rows.ts';
import { readSyncState, type SyncState } from '../data/sync-state.ts';
import { devicesInUse } from '../recovery/devices-in-use.ts';
import { statusOf } from '../recovery/recovery.ts';
import type { Services } from '../services.ts';
import { checkpointFor } from '../shop-log/checkpoint.ts';
import { readLogPage } from '../shop-log/stored-log.ts';
import { findFork } from './fork.ts';
import { rowsAsJson } from './rows-as-json.ts';

type Request = z.output<typeof pullRequest>;
/** A page whose rows are JSON text already. */
type TextPage = Omit<Page, 'rows'> & { rows: string };

type Reply = Forked | { type: 'current'; at: string } | TextPage;

export function replyAsJson(reply: Reply): string {
  if (reply.type !== 'page') return JSON.stringify(reply);
  const { rows, ...rest } = reply;
  return `${JSON.stringify(rest).slice(0, -1)},"rows":${rows}}`;
}

export async function pull({ db, clock }: Services, deviceId: string, request: Request): Promise<Reply> {
  const at = clock().toISOString();
  if (isCurrent(request, await readSyncState(db))) return { type: 'current', at };
  // One snapshot, or a receipt could arrive without the row that a later commit has just moved ahead.
  return db.transaction(
    async (trx): Promise<Reply> => {
      const state = await readSyncState(trx);
      const fork = await findFork(trx, state, request);
      if (fork) return fork;
      const page = await readRows(trx, state, deviceId, request);
      const isLast = isComplete(page.cursor);
      return {
        type: 'page',
        shopId: state.shopId,
        ...page,
        recallsAhead: isLast ? [] : await newRecalls(trx, request),
        devicesInUse: isLast ? await devicesInUse(trx, at) : [],
        unconfirmedIds: isLast ? await unconfirmedByOthers(trx, deviceId) : [],
        log: await readLog(trx, state, request, page),
        checkpoint: checkpointFor(deviceId, state),
        recovery: statusOf(state.recovery),
        at,
      };
    },
    { isolationLevel: 'repeatable read', readOnly: true },
  );
}

function isCurrent(
  { shopId, cursor, receiptsAfter, logAfter, awaiting }: Request,
  state: SyncState,
): boolean {
  return (
    shopId === state.shopId &&
    cursor?.token === state.token &&
    [cursor.position, receiptsAfter, logAfter].every((version) => version === state.version) &&
    awaiting.length === 0
  );
}

async function newRecalls(trx: Knex, { recallsAfter }: Request): Promise<Row<'recalls'>[]> {
  if (recallsAfter === undefined) return [];
  const recalls = await selectRows(trx, 'recalls').where('version', '>', recallsAfter);
  return (recalls as Row<'recalls'>[]).filter(isInForce);
}

function unconfirmedByOthers(trx: Knex, deviceId: string): Promise<string[]> {
  return trx('devices')
    .joinRaw(
      `cross join lateral (
        select id from receipts where "deviceId" = devices.id and version > devices."pulledVersion"
        order by version desc limit ?) as unconfirmed`,
      [MAX_PUSH_COMMANDS],
    )
    .whereNot('devices.id', deviceId)
    .whereNotNull('pulledVersion')
    .pluck<string[]>('unconfirmed.id');
}

/** The rows come first. On a poor link, an entry that is too large to go with them gets a page to itself. */
async function readLog(
  trx: Knex,
  { version }: SyncState,
  { logAfter, logBytes }: Request,
  { cursor, rows }: Pick<TextPage, 'cursor' | 'rows'>,
): Promise<Page['log']> {
  const none = { entries: [], position: logAfter ?? 0 };
  if (logAfter === undefined || !isComplete(cursor)) return none;
  const { entries, next } = await readLogPage(trx, logAfter, { maxBytes: logBytes });
  const bytes = entries.reduce((sum, { sealed }) => sum + sealed.length, 0);
  return bytes > 4 * logBytes && rows !== '{}' ? none : { entries, position: next ?? version };
}

async function readRows(
  trx: Knex,
  { version, token }: SyncState,
  deviceId: string,
  request: Request,
): Promise<Pick<TextPage, 'cursor' | 'rows' | 'receipts'>> {
  const after = request.cursor?.position ?? 0;
  const spans = await nextSpans(trx, after, request.pageRows);
  const tables: string[] = [];
  for (const { table, last } of spans) tables.push(`"${table}":${await rowsAsJson(trx, table, after, last)}`);
  const rows = `{${tables.join(',')}}`;

  if (spans.reduce((sum, span) => sum + span.count, 0) === request.pageRows) {
    return {
      cursor: { version, token, position: Math.max(...spans.map((span) => span.last)) },
      rows,
      receipts: [],
    };
  }
  const receipts = await trx('receipts')
    .whereRaw('("deviceId" = ? and version > ?) or id = any(?)', [
      deviceId,
      request.receiptsAfter,
      request.awaiting,
    ])
    .pluck<string[]>('id');
  return { cursor: { version, token, position: version }, rows, receipts };
}

interface Span {
  table: TableName;
  count: number;
  last: number;
}

/** The tables' `version` columns are the compacted change log. This finds which of them the next page draws on. */
async function nextSpans(trx: Knex, after: number, limit: number): Promise<Span[]> {
  const logs = TABLE_NAMES.map(
    (table) =>
      `(select '${table}' as "table", version from "${table}" where version > :after order by version limit :limit)`,
  );
  const { rows } = await trx.raw<{ rows: Span[] }>(
    `select "table", count(*), max(version) as last
     from (${logs.join(' union all ')} order by version limit :limit) as page group by "table"`,
    { after, limit },
  );
  return rows;
}
