import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Knex } from 'knex';
import { openDatabase } from '#db/connect.ts';
import { DirectoryInUse } from '#db/embedded/lock.ts';
import { SetupError, type Config } from '../config.ts';

interface ShopAccess<Result> {
  directly(db: Knex): Promise<Result>;
  /** For when a server holds the embedded database. */
  throughServer(): Promise<Result>;
}

/** Works on a shop that exists. It never makes one, so a run from the wrong directory cannot pass for a backup. */
export async function withShop<Result>(config: Config, ways: ShopAccess<Result>): Promise<Result> {
  if (!config.databaseUrl && !existsSync(join(config.dataDir, 'database')))
    throw new SetupError(
      `There is no shop in ${config.dataDir}. Set DATA_DIR or DATABASE_URL as the server has it.`,
    );
  // Unmigrated, so that a backup made just before an upgrade is one that the old release can restore.
  const database = await openDatabase(config, { keepSchema: true }).catch((error: unknown) => {
    if (error instanceof DirectoryInUse) return undefined;
    throw error;
  });
  if (!database) return ways.throughServer();
  try {
    if (!(await database.knex.schema.hasTable('syncState')))
      throw new SetupError(
        'There is no shop in this database. Set DATA_DIR or DATABASE_URL as the server has it.',
      );
    return await ways.directly(database.knex);
  } finally {
    await database.close();
  }
}
