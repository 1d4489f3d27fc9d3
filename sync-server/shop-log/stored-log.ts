import type { Knex } from 'knex';
import { MAX_PUSH_BYTES, type LogEntry } from '#shared-types/sync/protocol.ts';

const MAX_PAGE_ENTRIES = 1000;

interface LogPage {
  entries: LogEntry[];
  /** The version to go on after. Undefined on the last page. */
  next: number | undefined;
}

export async function readLogPage(
  db: Knex,
  after: number,
  { table = 'log', maxBytes = MAX_PUSH_BYTES } = {},
): Promise<LogPage> {
  const { rows } = await db.raw<{ rows: { version: number; expiresAt: string | null; sealed: Buffer }[] }>(
    `select version, "expiresAt", sealed from (
       select *, sum(length(sealed)) over (order by version) - length(sealed) as "bytesBefore"
       from (select * from ?? where version > ? order by version limit ?) as first
     ) as sized where "bytesBefore" < ? order by version`,
    [table, after, MAX_PAGE_ENTRIES, maxBytes],
  );
  const bytes = rows.reduce((sum, { sealed }) => sum + sealed.length, 0);
  return {
    entries: rows.map(({ version, expiresAt, sealed }) => ({
      version,
      expiresAt: expiresAt ?? undefined,
      sealed: sealed.toString('base64'),
    })),
    next: rows.length === MAX_PAGE_ENTRIES || bytes >= maxBytes ? rows.at(-1)?.version : undefined,
  };
}

/** The sealed entries after a version, a page at a time. */
export async function* logPages(db: Knex, after: number, table?: string): AsyncGenerator<string[]> {
  for (let next: number | undefined = after; next !== undefined;) {
    const page = await readLogPage(db, next, { table });
    yield page.entries.map(({ sealed }) => sealed);
    next = page.next;
  }
}

export async function trimLog(db: Knex, now: Date): Promise<void> {
  await db('log').where('expiresAt', '<', now).delete();
}
