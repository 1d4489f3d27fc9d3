import { createHash } from 'node:crypto';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Knex } from 'knex';
import { appliedMigrations } from '#db/migrate.ts';
import { allowPauses } from '#db/time-limits.ts';
import type { Chunk } from '#shared-types/backups/archive-format.ts';
import { SECRET_KEYS } from '../data/server-values.ts';
import { openSpool } from '../spool.ts';
import { FORMAT, lastLine, linesOf, type Header } from './archive.ts';
import { discoverTables, quoted, type Column } from './introspection.ts';

/** A restore must revive no session, and runs the migrations itself. */
const LEFT_OUT = ['sessions', 'rateLimits', 'fileParts', 'knex_migrations', 'knex_migrations_lock'];
const FILES = 'fileContents';
const WITHOUT_SECRETS = `where key not in ('${Object.values(SECRET_KEYS).join("', '")}')`;
const CHUNK_ROWS = 500;

interface FileList {
  columns: Column[];
  ids: string[];
}

/**
 * Writes the whole shop as of one moment, and ends `destination`. However slow that is, it holds up no other work:
 * the snapshot's rows go to a temporary file first, and files, which never change, are then read one at a time.
 */
export async function writeBackup(db: Knex, destination: Writable, now = new Date()): Promise<void> {
  const checksum = createHash('sha256');
  const spool = await openSpool();
  try {
    const files = await db.transaction(
      async (trx): Promise<FileList> => {
        await allowPauses(trx);
        const tables = await discoverTables(trx);
        for await (const bytes of zipped(linesOf(snapshot(trx, tables, now), checksum)))
          await spool.appendFile(bytes);
        return { columns: tables.get(FILES) ?? [], ids: await trx(FILES).pluck<string[]>('id') };
      },
      { isolationLevel: 'repeatable read', readOnly: true },
    );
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

async function* snapshot(
  trx: Knex,
  tables: Map<string, Column[]>,
  now: Date,
): AsyncGenerator<Header | Chunk> {
  yield { ...FORMAT, createdAt: now.toISOString(), migrations: await appliedMigrations(trx) };
  for (const [table, columns] of tables) {
    if (table === FILES || LEFT_OUT.includes(table)) continue;
    const filter = table === 'serverValues' ? WITHOUT_SECRETS : '';
    await trx.raw(`declare backup no scroll cursor for ${selectAsText(table, columns)} ${filter}`);
    for (;;) {
      const chunk = chunkOf(table, columns, await trx.raw<TextRows>(`fetch ${CHUNK_ROWS} from backup`));
      if (chunk.rows.length > 0) yield chunk;
      if (chunk.rows.length < CHUNK_ROWS) break;
    }
    await trx.raw('close backup');
  }
}

async function* fileChunks(db: Knex, { columns, ids }: FileList): AsyncGenerator<Chunk> {
  for (const id of ids) {
    const found = await db.raw<TextRows>(`${selectAsText(FILES, columns)} where id = ?`, [id]);
    if (found.rows.length === 0) throw new Error('A file was removed while the backup was being made');
    yield chunkOf(FILES, columns, found);
  }
}

interface TextRows {
  rows: { texts: Chunk['rows'][number] }[];
}

function selectAsText(table: string, columns: Column[]): string {
  const texts = columns.map(({ name, type }) =>
    type === 'bytea' ? `encode(${quoted(name)}, 'base64')` : `${quoted(name)}::text`,
  );
  return `select to_json(array[${texts.join(', ')}]) as texts from ${quoted(table)}`;
}

function chunkOf(table: string, columns: Column[], { rows }: TextRows): Chunk {
  return { table, columns: columns.map(({ name }) => name), rows: rows.map(({ texts }) => texts) };
}
