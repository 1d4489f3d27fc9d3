import { access, constants, mkdir } from 'node:fs/promises';
import knex, { type Knex } from 'knex';
import pg from 'pg';
import { openEmbedded } from './embedded/open.ts';
import { EmbeddedSocket, type WireEngine } from './embedded/socket.ts';
import { migrate } from './migrate.ts';
import { migrationSource } from './migration-source.ts';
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
    { min: 0, max: 10, afterCreate: limitIdleTransactions },
  );
}

/** A server whose machine dies in mid-write would otherwise hold the write lock against all the others for hours. */
function limitIdleTransactions(connection: pg.Client, done: (error?: Error) => void): void {
  connection.query(`set idle_in_transaction_session_timeout = '5min'`, (error) => done(error));
}

export function connectEmbedded(engine: WireEngine & { close(): Promise<void> }): Database {
  const connection = {
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    stream: () => new EmbeddedSocket(engine),
  };
  // The engine has a single session, so the pool is also its queue.
  const client = knex(knexConfig(connection, { min: 1, max: 1 }));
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

const { builtins } = pg.types;

/** Rows come back as the plain JSON that commands work on. */
function getTypeParser(type: Parameters<typeof pg.types.getTypeParser>[0]): (text: string) => unknown {
  if (type === builtins.DATE) return (text) => text;
  if (type === builtins.INT8 || type === builtins.NUMERIC) return Number;
  const stock = pg.types.getTypeParser(type) as (text: string) => unknown;
  return type === builtins.TIMESTAMPTZ ? (text) => (stock(text) as Date).toISOString() : stock;
}
