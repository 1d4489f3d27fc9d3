import { createHash } from 'node:crypto';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Knex } from 'knex';
import { Coordinator } from '#db/coordinator.ts';
import { appliedMigrations } from '#db/migrate.ts';
import type { Chunk } from '#shared-types/backups/archive-format.ts';
import { SECRET_KEYS } from '../data/server-values.ts';
import { openSpool } from '../spool.ts';
import { FORMAT, lastLine, linesOf, type Header } from './archive.ts';
import { discoverTables, quoted, type Column } from './introspection.ts';

/** A restore must revive no session, and runs the migrations itself. */
const LEFT_OUT = ['sessions', 'rateLimits', 'fileParts', 'knex_migrations', 'knex_migrations_lock'];
const FILES = 'fileContents';
const CHUNK_ROWS = 500;

interface FileList {
  columns: Column[];
  ids: string[];
}

/**
 * Writes the whole shop as of one moment, and ends `destination`. However slow the reader is, it holds up no other
 * work: the snapshot's rows go to a temporary file first, and files, which never change, are then read one at a time.
 */
export async function writeBackup(db: Knex, destination: Writable, now = new Date()): Promise<void> {
  const checksum = createHash('sha256');
  const spool = await openSpool();
  try {
    const files = await Coordinator.of(db).snapshot(db, async (still): Promise<FileList> => {
      const tables = await discoverTables(still);
      for await (const bytes of zipped(linesOf(snapshot(still, tables, now), checksum)))
        await spool.appendFile(bytes);
      return { columns: tables.get(FILES) ?? [], ids: await still(FILES).pluck<string[]>('id') };
    });
    async function* ending(): AsyncGenerator<string> {
      yield* linesOf(fileChunks(db, files), checksum);
      yield lastLine(checksum);
    }
    // Two gzip streams end to end are one gzip file.
    await pipeline(async function* () {
      yield* spool.createReadStream({ start: 0 });
      yield* zipped(ending());
    }, destination);
  } finally {
    await spool.close();
  }
}

function zipped(lines: AsyncIterable<string>): AsyncIterable<Buffer> {
  const gzip = createGzip({ level: 3, chunkSize: 256 * 1024 });
  // A failure destroys the stream, and so reaches its reader.
  pipeline(lines, gzip).catch(() => {});
  return gzip;
}

async function* snapshot(db: Knex, tables: Map<string, Column[]>, now: Date): AsyncGenerator<Header | Chunk> {
  yield { ...FORMAT, createdAt: now.toISOString(), migrations: await appliedMigrations(db) };
  for (const [table, columns] of tables) {
    if (table === FILES || LEFT_OUT.includes(table)) continue;
    yield* tableChunks(db, table, columns);
  }
}

async function* tableChunks(db: Knex, table: string, columns: Column[]): AsyncGenerator<Chunk> {
  // By version, rows come much as they lie on the disk. Only a table with no key needs a sort for each chunk.
  const keys = columns.filter(({ isKey }) => isKey).map(({ name }) => name);
  const key = keys.includes('version') ? 'version' : (keys[0] ?? 'ctid');
  for (let after: string | undefined; ;) {
    const query = selectAsText(db, table, columns, key).orderBy(key).limit(CHUNK_ROWS);
    if (table === 'serverValues') query.whereNotIn('key', Object.values(SECRET_KEYS));
    const rows = await (after === undefined ? query : query.where(key, '>', after));
    if (rows.length > 0) yield chunkOf(table, columns, rows);
    if (rows.length < CHUNK_ROWS) return;
    after = rows.at(-1)?.position;
  }
}

async function* fileChunks(db: Knex, { columns, ids }: FileList): AsyncGenerator<Chunk> {
  for (const id of ids) {
    const found = await selectAsText(db, FILES, columns, 'id').where({ id });
    if (found.length === 0) throw new Error('A file was removed while the backup was being made');
    yield chunkOf(FILES, columns, found);
  }
}

interface TextRow {
  texts: Chunk['rows'][number];
  /** Its key, as text. */
  position: string;
}

function selectAsText(
  db: Knex,
  table: string,
  columns: Column[],
  key: string,
): Knex.QueryBuilder<object, TextRow[]> {
  const texts = columns.map(({ name, type }) =>
    type === 'bytea' ? `encode(${quoted(name)}, 'base64')` : `${quoted(name)}::text`,
  );
  const selection = `to_json(array[${texts.join(', ')}]) as texts, ${quoted(key)}::text as position`;
  return db(table).select(db.raw(selection)) as Knex.QueryBuilder;
}

function chunkOf(table: string, columns: Column[], rows: TextRow[]): Chunk {
  return { table, columns: columns.map(({ name }) => name), rows: rows.map(({ texts }) => texts) };
}
