import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { PASSWORD } from './api-client.ts';
import { backUp } from './backups.ts';
import { emptyDatabase, saveCheapPassword } from './database.ts';
import type { Shop } from './shop.ts';
import type { TestTablet } from './test-tablet.ts';

type Server = Shop['server'];

/** Leaves the database as that of a new installation, which has a secret and an id of its own. */
export async function loseDatabase({ database }: Pick<Server, 'database'>) {
  await emptyDatabase(database);
  await database.knex.raw(
    `update "syncState" set "slipSecret" = gen_random_uuid(), "shopId" = gen_random_uuid()`,
  );
}

/** Makes a backup. What it returns restores that: into a new database, unless it is told to overwrite. */
export async function keepBackup(server: Server) {
  const { db, clock } = server.services;
  const path = await backUp(db, clock());
  return async (options: Parameters<typeof restoreBackup>[2] = {}) => {
    if (!options.overwrite) await loseDatabase(server);
    const restored = await restoreBackup(db, path, { clock, ...options });
    await saveCheapPassword(server.database);
    return restored;
  };
}

export async function signInAndSync(...tablets: TestTablet[]) {
  for (const tablet of tablets) {
    await tablet.signIn(PASSWORD);
    await tablet.syncFully();
  }
}
