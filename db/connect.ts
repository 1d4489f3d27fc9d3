import knex, { type Knex } from 'knex';
import pg from 'pg';
import { openEmbedded } from './embedded/open.ts';
import { EmbeddedSocket, type WireEngine } from './embedded/socket.ts';
import { migrationSource } from './migration-source.ts';

export interface Database {
  knex: Knex;
  isEmbedded: boolean;
  close(): Promise<void>;
}

export interface DatabaseLocation {
  databaseUrl?: string;
  dataDir: string;
}

/** Opens the database and brings its schema up to date. */
export async function openDatabase({ databaseUrl, dataDir }: DatabaseLocation): Promise<Database> {
  const database = databaseUrl ? connectPostgres(databaseUrl) : connectEmbedded(await openEmbedded(dataDir));
  try {
    await migrate(database);
  } catch (error) {
    await database.close();
    throw error;
  }
  return database;
}

export function postgresConfig(connectionString: string): Knex.Config {
  return knexConfig({ connectionString }, { min: 0, max: 10 });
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

const MIGRATION_LOCK = 7_204_119;

async function migrate({ knex: client }: Database): Promise<void> {
  // knex's own lock makes a second server fail; with this one it waits, and then finds nothing to do.
  await client.transaction(async (trx) => {
    await trx.raw('select pg_advisory_xact_lock(?)', [MIGRATION_LOCK]);
    await trx.migrate.latest({ migrationSource, disableTransactions: true });
  });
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
