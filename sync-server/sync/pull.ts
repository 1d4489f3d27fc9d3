import type { Knex } from 'knex';
import type { z } from 'zod';
import { TABLE_NAMES, type TableName } from '#shared-types/commands/tables.ts';
import type { Cursor, Forked, Page, pullRequest } from '#shared-types/sync/protocol.ts';
import type { Services } from '../services.ts';
import { findFork } from './fork.ts';
import { rowsAsJson } from './rows-as-json.ts';

type Request = z.output<typeof pullRequest>;
type Head = Pick<Cursor, 'version' | 'token'>;
/** A page whose rows are JSON text already. */
type TextPage = Omit<Page, 'rows'> & { rows: string };

export function replyAsJson(reply: Forked | TextPage): string {
  if (reply.type === 'forked') return JSON.stringify(reply);
  const { rows, ...rest } = reply;
  return `${JSON.stringify(rest).slice(0, -1)},"rows":${rows}}`;
}

export async function pull(
  { db, clock }: Services,
  deviceId: string,
  request: Request,
): Promise<Forked | TextPage> {
  const { cursor } = request;
  const at = clock().toISOString();
  const head = await readHead(db);
  const isCurrent = cursor?.position === head.version && cursor.token === head.token;
  if (isCurrent && request.receiptsAfter === head.version && request.awaiting.length === 0) {
    return { type: 'page', cursor, rows: '{}', receipts: [], at };
  }
  // One snapshot, or a receipt could arrive without the row that a later commit has just moved ahead.
  return db.transaction(
    async (trx) => (await findFork(trx, cursor)) ?? { ...(await readPage(trx, deviceId, request)), at },
    {
      isolationLevel: 'repeatable read',
      readOnly: true,
    },
  );
}

function readHead(db: Knex): Promise<Head> {
  return db('syncState').first<Head>('version', 'token');
}

async function readPage(trx: Knex, deviceId: string, request: Request): Promise<Omit<TextPage, 'at'>> {
  const head = await readHead(trx);
  const after = request.cursor?.position ?? 0;
  const spans = await nextSpans(trx, after, request.pageRows);
  const tables: string[] = [];
  for (const { table, last } of spans) tables.push(`"${table}":${await rowsAsJson(trx, table, after, last)}`);
  const rows = `{${tables.join(',')}}`;

  if (spans.reduce((sum, span) => sum + span.count, 0) === request.pageRows) {
    return {
      type: 'page',
      cursor: { ...head, position: Math.max(...spans.map((span) => span.last)) },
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
  return { type: 'page', cursor: { ...head, position: head.version }, rows, receipts };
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
