import { Readable } from 'node:stream';
import type { Knex } from 'knex';
import type { Context } from 'koa';
import { z } from 'zod';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { isLive, type RowSource } from '#shared-types/commands/row-source.ts';
import type { Row } from '#shared-types/commands/tables.ts';
import { notFound, type RecordTable } from '#shared-types/commands/transaction.ts';
import { wholeNumber } from '#shared-types/values/fields.ts';
import { inChunks } from '../chunks.ts';
import { numberField } from './request-fields.ts';

const DEFAULT_PER_PAGE = 100;
const SENT_AT_ONCE = 100;

export const pagingQuery = z.object({
  page: numberField.pipe(wholeNumber('page', 1).optional()),
  per_page: numberField.pipe(wholeNumber('per_page', 1, 10_000).optional()),
});

export type Paging = z.output<typeof pagingQuery>;

/** Applies `page` and `per_page` to a sorted query. With neither, the list is whole. */
export function paged<Query extends Knex.QueryBuilder>(paging: Paging, query: Query): Query {
  const page = pageAskedFor(paging);
  return page ? (query.limit(page.size).offset(page.start) as Query) : query;
}

/** The same, for a list in an order that the database cannot give. */
export function pageOf<Item>(paging: Paging, items: Item[]): Item[] {
  const page = pageAskedFor(paging);
  return page ? items.slice(page.start, page.start + page.size) : items;
}

function pageAskedFor({ page, per_page: perPage }: Paging): { start: number; size: number } | undefined {
  if (page === undefined && perPage === undefined) return undefined;
  const size = perPage ?? DEFAULT_PER_PAGE;
  return { start: ((page ?? 1) - 1) * size, size };
}

/** For a list that grows with the orders. As one text, a large shop's would take hundreds of megabytes. */
export function sendLongList<Item>(
  ctx: Pick<Context, 'type' | 'body'>,
  items: Item[],
  present: (some: Item[]) => object[] | Promise<object[]>,
): void {
  async function* pieces(): AsyncGenerator<string> {
    let separator = '';
    yield '[';
    for await (const some of inChunks(items, SENT_AT_ONCE)) {
      const json = JSON.stringify(await present(some)).slice(1, -1);
      if (json === '') continue;
      yield separator + json;
      separator = ',';
    }
    yield ']';
  }
  ctx.type = 'json';
  ctx.body = Readable.from(pieces(), { objectMode: false });
}

/** The live record that an address names, or a 404. */
export async function recordAt<Table extends RecordTable>(
  source: RowSource,
  table: Table,
  id: string | undefined,
): Promise<Row<Table>> {
  const row = await source.get(table, id ?? '');
  if (!row || !isLive(row)) throw new Refusal('not_found', notFound(table));
  return row;
}
