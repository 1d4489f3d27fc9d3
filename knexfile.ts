import type { Knex } from 'knex';
import { postgresConfig } from './db/connect.ts';

/** For the knex command line, on PostgreSQL: `npx tsx node_modules/knex/bin/cli.js migrate:list`. */
export default function config(): Knex.Config {
  const url = process.env.DATABASE_URL;
  if (!url)
    throw new Error('Set DATABASE_URL. The embedded database is migrated by the server as it starts.');
  return postgresConfig(url);
}
