import type { Knex } from 'knex';
import { up as shop } from './migrations/001-shop.ts';
import { up as syncLog } from './migrations/002-sync-log.ts';
import { up as access } from './migrations/003-access.ts';

type Step = (db: Knex) => Promise<void>;

/** A released migration never changes, and keeps its name. */
const MIGRATIONS: [name: string, up: Step][] = [
  ['001-shop', shop],
  ['002-sync-log', syncLog],
  ['003-access', access],
];

/** Listed by hand, because knex's directory loader would record `.ts` in one build's names and `.js` in another's. */
export const migrationSource: Knex.MigrationSource<(typeof MIGRATIONS)[number]> = {
  getMigrations: () => Promise.resolve(MIGRATIONS),
  getMigrationName: ([name]) => name,
  getMigration: ([, up]) =>
    Promise.resolve({ up, down: () => Promise.reject(new Error('To go back, restore a backup')) }),
};
