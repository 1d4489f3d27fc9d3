import type { Knex } from 'knex';
import { up as shop } from './migrations/001-shop.ts';
import { up as syncLog } from './migrations/002-sync-log.ts';
import { up as access } from './migrations/003-access.ts';
import { up as shopLog } from './migrations/004-shop-log.ts';
import { up as limitsAndFiles } from './migrations/005-limits-and-files.ts';
import { up as visibleKeys } from './migrations/006-visible-keys.ts';
import { up as kitsAndReturns } from './migrations/007-kits-and-returns.ts';
import { up as writeBack } from './migrations/008-write-back.ts';
import { up as labelsAndCounts } from './migrations/009-labels-and-counts.ts';
import { up as labReports } from './migrations/010-lab-reports.ts';
import { up as library } from './migrations/011-library.ts';
import { up as staff } from './migrations/012-staff.ts';

type Step = (db: Knex) => Promise<void>;

/** A released migration never changes, and keeps its name. One that raises `SCHEMA_VERSION` gives the new number. */
const MIGRATIONS: [name: string, up: Step, schema?: number][] = [
  ['001-shop', shop],
  ['002-sync-log', syncLog],
  ['003-access', access],
  ['004-shop-log', shopLog, 2],
  ['005-limits-and-files', limitsAndFiles],
  ['006-visible-keys', visibleKeys],
  ['007-kits-and-returns', kitsAndReturns],
  ['008-write-back', writeBack, 3],
  ['009-labels-and-counts', labelsAndCounts],
  ['010-lab-reports', labReports],
  ['011-library', library, 4],
  ['012-staff', staff, 5],
];

export const MIGRATION_NAMES = MIGRATIONS.map(([name]) => name);

/** How many migrations make the synced tables of that schema. Zero for one that no migration brings. */
export function migrationCountOf(schema: number): number {
  return MIGRATIONS.findIndex(([, , brought]) => brought === schema) + 1;
}

/** Listed by hand, because knex's directory loader would record `.ts` in one build's names and `.js` in another's. */
export function sourceOfFirst(count: number): Knex.MigrationSource<(typeof MIGRATIONS)[number]> {
  return {
    getMigrations: () => Promise.resolve(MIGRATIONS.slice(0, count)),
    getMigrationName: ([name]) => name,
    getMigration: ([, up]) =>
      Promise.resolve({ up, down: () => Promise.reject(new Error('To go back, restore a backup')) }),
  };
}

export const migrationSource = sourceOfFirst(MIGRATIONS.length);
