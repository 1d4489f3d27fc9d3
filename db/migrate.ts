import type { Knex } from 'knex';
import { MIGRATION_NAMES, sourceOfFirst } from './migration-source.ts';
import { UnusableDatabase } from './unusable-database.ts';

const MIGRATION_LOCK = 7_204_119;

/** knex's own lock makes a second server fail; with this one it waits, and then finds nothing to do. */
export async function lockSchema(trx: Knex.Transaction): Promise<void> {
  // Another server's migration takes as long as it takes.
  await trx.raw('set local lock_timeout = 0');
  await trx.raw('select pg_advisory_xact_lock(?)', [MIGRATION_LOCK]);
}

export async function appliedMigrations(db: Knex): Promise<string[]> {
  if (!(await db.schema.hasTable('knex_migrations'))) return [];
  return db('knex_migrations').orderBy('id').pluck<string[]>('name');
}

/** False for a schema that a later release made. */
export function areKnownMigrations(names: string[]): boolean {
  return names.every((name, index) => name === MIGRATION_NAMES[index]);
}

/** Brings the schema up to its first `count` migrations, within the caller's transaction. */
export async function migrate(trx: Knex.Transaction, count = MIGRATION_NAMES.length): Promise<void> {
  await lockSchema(trx);
  if (!areKnownMigrations(await appliedMigrations(trx))) {
    throw new UnusableDatabase(
      'This database belongs to a newer release of Batch Tracker, or to another program. Upgrade, or restore a backup into an empty database.',
    );
  }
  // A table cannot be altered while the checks of a backfill are pending.
  await trx.raw('set constraints all immediate');
  await trx.migrate.latest({ migrationSource: sourceOfFirst(count), disableTransactions: true });
  await trx.raw('set constraints all deferred');
}
