import { access, constants, mkdir } from 'node:fs/promises';
import { callbackify } from 'node:util';
import knex, { type Knex } from 'knex';
import type pg from 'pg';
import { Coordinator } from './coordinator.ts';
import { ensureRoom } from './disk.ts';
import { openEmbedded } from './embedded/open.ts';
import { EmbeddedSocket, type WireEngine } from './embedded/socket.ts';
import { migrate } from './migrate.ts';
import { migrationSource } from './migration-source.ts';
import { TIME_LIMITS, type TimeLimits } from './time-limits.ts';
import { getTypeParser } from './type-parsers.ts';
import { directoryFailure, engineFailure, postgresFailure, UnusableDatabase } from './unusable-database.ts';
import { Watchdog } from './watchdog.ts';

export interface Database {
  knex: Knex;
  isEmbedded: boolean;
  /** Settles only if the database stops for good, so that the process must be started again. */
  failed: Promise<UnusableDatabase>;
  close(): Promise<void>;
}

export interface DatabaseLocation {
  databaseUrl?: string;
  dataDir: string;
}

const OLDEST_POSTGRES = 15;

/** Rows and backups hold values as the database spells them, which must not depend on how it was set up. */
const SPELLING = [`datestyle = 'ISO'`, `timezone = 'UTC'`, 'extra_float_digits = 1'];

/** Opens the database and, unless told not to, brings its schema up to date. Throws `UnusableDatabase`. */
export async function openDatabase(
  { databaseUrl, dataDir }: DatabaseLocation,
  { keepSchema = false, limits = TIME_LIMITS }: { keepSchema?: boolean; limits?: TimeLimits } = {},
): Promise<Database> {
  let database: Database | undefined;
  try {
    // Needed on PostgreSQL too, for the automatic backups.
    await mkdir(dataDir, { recursive: true, mode: 0o700 })
      .then(() => access(dataDir, constants.W_OK))
      .catch((error: unknown) => Promise.reject(directoryFailure(dataDir, error)));
    // Skipped for `backup`, which may be writing to another disk.
    if (!databaseUrl && !keepSchema) ensureRoom(dataDir);
    database = databaseUrl
      ? connectPostgres(databaseUrl, limits)
      : connectEmbedded(await openEmbedded(dataDir), dataDir);
    if (databaseUrl) await checkPostgres(database.knex);
    if (!keepSchema) await database.knex.transaction((trx) => migrate(trx));
    return database;
  } catch (error) {
    await database?.close();
    throw databaseUrl ? postgresFailure(error) : directoryFailure(dataDir, error);
  }
}

export function postgresConfig(connectionString: string, limits = TIME_LIMITS): Knex.Config {
  const watchdog = new Watchdog(connectionString, limits);
  async function prepare(connection: pg.Client): Promise<void> {
    await watchdog.watch(connection);
    await set(connection, [
      ...SPELLING,
      `idle_in_transaction_session_timeout = ${limits.stalledMs}`,
      `lock_timeout = ${limits.lockMs}`,
    ]);
  }
  return knexConfig(
    { connectionString, connectionTimeoutMillis: limits.connectMs, keepAlive: true },
    { min: 0, max: 10, acquireTimeoutMillis: 30_000, afterCreate: callbackify(prepare) },
    new Coordinator(),
  );
}

async function set(connection: pg.Client, settings: string[]): Promise<void> {
  await connection.query(settings.map((each) => `set ${each}`).join(';'));
}

function connectEmbedded(engine: WireEngine, dataDir: string): Database {
  const connection = {
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    stream: () => new EmbeddedSocket(engine),
  };
  // The engine has a single session, so the pool is also its queue.
  const client = knex(
    knexConfig(
      connection,
      { min: 1, max: 1, afterCreate: callbackify((each: pg.Client) => set(each, SPELLING)) },
      new Coordinator(dataDir),
    ),
  );
  return {
    knex: client,
    isEmbedded: true,
    failed: engine.stopped.then((cause) => engineFailure(dataDir, cause)),
    async close() {
      await client.destroy();
      await engine.close();
    },
  };
}

function connectPostgres(url: string, limits: TimeLimits): Database {
  const client = knex(postgresConfig(url, limits));
  return { knex: client, isEmbedded: false, failed: new Promise(() => {}), close: () => client.destroy() };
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

function knexConfig(
  connection: object,
  pool: Knex.PoolConfig,
  coordinator: Coordinator,
): Knex.Config & Pick<Knex, 'userParams'> {
  return {
    client: 'pg',
    connection: { ...connection, types: { getTypeParser } } as Knex.PgConnectionConfig,
    pool,
    userParams: { coordinator },
    // Without this, knex queries the version before the watchdog is watching the connection.
    version: String(OLDEST_POSTGRES),
    migrations: { migrationSource },
    // Errors must not quote their parameters, which hold customers' data.
    compileSqlOnError: false,
    log: { warn: () => {}, error: () => {} },
  };
}
