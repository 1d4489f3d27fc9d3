import type { Knex } from 'knex';
import { SYNCED_TABLES, type TableName } from '#shared-types/commands/tables.ts';
import type { Cursor, Page } from '#shared-types/sync/protocol.ts';
import type { SyncState } from '../data/sync-state.ts';
import { rowsAsJson } from './rows-as-json.ts';

export interface PageRequest {
  cursor: Cursor | null;
  pageRows: number;
}

/** Its rows are JSON text already. */
export type RowsPage = Pick<Page, 'cursor' | 'isFirst' | 'dropped'> & { rows: string };

/** Every row that has changed since the cursor, as it is stored. */
export async function readOwnerPage(
  trx: Knex,
  { version, token }: SyncState,
  { cursor, pageRows }: PageRequest,
): Promise<RowsPage> {
  const after = !cursor || cursor.scope ? 0 : cursor.position;
  const spans = await nextSpans(trx, after, pageRows);
  const tables: string[] = [];
  for (const { table, last } of spans) tables.push(`"${table}":${await rowsAsJson(trx, table, after, last)}`);
  const isFull = spans.reduce((sum, span) => sum + span.count, 0) === pageRows;
  const position = isFull ? Math.max(...spans.map((span) => span.last)) : version;
  return {
    cursor: { version, token, position },
    isFirst: after === 0,
    dropped: {},
    rows: `{${tables.join(',')}}`,
  };
}

interface Span {
  table: TableName;
  count: number;
  last: number;
}

/** The tables' `version` columns are the compacted change log. This finds which of them the next page draws on. */
async function nextSpans(trx: Knex, after: number, limit: number): Promise<Span[]> {
  const logs = SYNCED_TABLES.map(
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
