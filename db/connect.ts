import { access, constants, mkdir } from 'node:fs/promises';
import knex, { type Knex } from 'knex';
import type pg from 'pg';
import { openEmbedded } from './embedded/open.ts';
import { EmbeddedSocket, type WireEngine } from './embedded/socket.ts';
import { migrate } from './migrate.ts';
import { migrationSource } from './migration-source.ts';
import { getTypeParser } from './type-parsers.ts';
import { directoryFailure, postgresFailure, UnusableDatabase } from './unusable-database.ts';

export interface Database {
  knex: Knex;
  isEmbedded: boolean;
  close(): Promise<void>;
}

export interface DatabaseLocation {
  databaseUrl?: string;
  dataDir: string;
}

const OLDEST_POSTGRES = 15;

/** Rows and backups hold values as the database spells them, which must not depend on how it was set up. */
const SPELLING = [`datestyle = 'ISO'`, `timezone = 'UTC'`, 'extra_float_digits = 1'];
/** A server whose machine dies in mid-write would otherwise hold the write lock against all the others for hours. */
const IDLE_LIMIT = `idle_in_transaction_session_timeout = '5min'`;

/** Opens the database and, unless told not to, brings its schema up to date. Throws `UnusableDatabase`. */
export async function openDatabase(
  { databaseUrl, dataDir }: DatabaseLocation,
  { keepSchema = false }: { keepSchema?: boolean } = {},
): Promise<Database> {
  let database: Database | undefined;
  try {
    // On PostgreSQL too, where it holds the automatic backups.
    await mkdir(dataDir, { recursive: true, mode: 0o700 })
      .then(() => access(dataDir, constants.W_OK))
      .catch((error: unknown) => Promise.reject(directoryFailure(dataDir, error)));
    database = databaseUrl ? connectPostgres(databaseUrl) : connectEmbedded(await openEmbedded(dataDir));
    if (databaseUrl) await checkPostgres(database.knex);
    if (!keepSchema) await database.knex.transaction((trx) => migrate(trx));
    return database;
  } catch (error) {
    await database?.close();
    throw databaseUrl ? postgresFailure(error) : directoryFailure(dataDir, error);
  }
}

export function postgresConfig(connectionString: string): Knex.Config {
  return knexConfig(
    { connectionString, connectionTimeoutMillis: 10_000, keepAlive: true },
    { min: 0, max: 10, afterCreate: setting([...SPELLING, IDLE_LIMIT]) },
  );
}

function setting(settings: string[]): (connection: pg.Client, done: (error?: Error) => void) => void {
  return (connection, done) =>
    connection.query(settings.map((each) => `set ${each}`).join(';'), (error) => done(error));
}

function connectEmbedded(engine: WireEngine): Database {
  const connection = {
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    stream: () => new EmbeddedSocket(engine),
  };
  // The engine has a single session, so the pool is also its queue.
  const client = knex(knexConfig(connection, { min: 1, max: 1, afterCreate: setting(SPELLING) }));
  return {
    knex: client,
    isEmbedded: true,
    async close() {
      await client.destroy();
      await engine.close();
    },
  };
}

function connectPostgres(url: string): Database {
  const client = knex(postgresConfig(url));
  return { knex: client, isEmbedded: false, close: () => client.destroy() };
}

async function checkPostgres(db: Knex): Promise<void> {
  const { version, encoding } = await db.first<{ version: number; encoding: string }>(
    db.raw(`current_setting('server_version_num')::int / 10000 as version`),
    db.raw(`current_setting('server_encoding') as encoding`),
  );
  if (version < OLDEST_POSTGRES)
    throw new UnusableDatabase(
      `DATABASE_URL: PostgreSQL must be ${OLDEST_POSTGRES} or later, not ${version}.`,
    );
  if (encoding !== 'UTF8')
    throw new UnusableDatabase(`DATABASE_URL: the database's encoding must be UTF8, not ${encoding}.`);
}

function knexConfig(connection: object, pool: Knex.PoolConfig): Knex.Config {
  return {
    client: 'pg',
    connection: { ...connection, types: { getTypeParser } } as Knex.PgConnectionConfig,
    pool,
    migrations: { migrationSource },
    // Errors must not quote their parameters, which hold customers' data.
    compileSqlOnError: false,
    log: { warn: () => {}, error: () => {} },
  };
}
