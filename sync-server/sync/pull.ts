import type { Knex } from 'knex';
import type { z } from 'zod';
import { TABLE_NAMES, type TableName } from '#shared-types/commands/tables.ts';
import type { Forked, Page, pullRequest } from '#shared-types/sync/protocol.ts';
import { statusOf } from '../recovery/recovery.ts';
import type { Services } from '../services.ts';
import { checkpointFor } from '../shop-log/checkpoint.ts';
import { readLogPage } from '../shop-log/stored-log.ts';
import { readSyncState, type SyncState } from '../store/sync-state.ts';
import { findFork } from './fork.ts';
import { rowsAsJson } from './rows-as-json.ts';

type Request = z.output<typeof pullRequest>;
/** A page whose rows are JSON text already. */
type TextPage = Omit<Page, 'rows'> & { rows: string };

type Reply = Forked | { type: 'current' } | TextPage;

export function replyAsJson(reply: Reply): string {
  if (reply.type !== 'page') return JSON.stringify(reply);
  const { rows, ...rest } = reply;
  return `${JSON.stringify(rest).slice(0, -1)},"rows":${rows}}`;
}

export async function pull({ db, clock }: Services, deviceId: string, request: Request): Promise<Reply> {
  if (isCurrent(request, await readSyncState(db))) return { type: 'current' };
  // One snapshot, or a receipt could arrive without the row that a later commit has just moved ahead.
  return db.transaction(
    async (trx): Promise<Reply> => {
      const state = await readSyncState(trx);
      return (
        (await findFork(trx, state, request)) ?? {
          type: 'page',
          shopId: state.shopId,
          ...(await readRows(trx, state, deviceId, request)),
          log: await readLog(trx, state, request.logAfter),
          checkpoint: checkpointFor(deviceId, state),
          recovery: statusOf(state.recovery),
          at: clock().toISOString(),
        }
      );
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

async function readLog(trx: Knex, { version }: SyncState, after: number | undefined): Promise<Page['log']> {
  if (after === undefined) return { entries: [], position: 0 };
  const { entries, next } = await readLogPage(trx, after);
  return { entries, position: next ?? version };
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
