import { openDatabase } from '#db/connect.ts';
import { DirectoryInUse } from '#db/embedded/lock.ts';
import { DEVICE_BACKUP_LACKS } from '#shared-types/backups/archive-format.ts';
import { describeRecovery } from '#shared-types/sync/describe-recovery.ts';
import { ensurePassword } from '../access/password.ts';
import { readArchive } from '../backup/archive.ts';
import { backupDirectory, newBackupPath } from '../backup/backup-directory.ts';
import { noteCopy } from '../backup/copies.ts';
import { restoreBackup } from '../backup/restore-backup.ts';
import { SetupError } from '../config.ts';
import type { CliCommand } from './command-line.ts';

export const restoreCommand: CliCommand = {
  name: 'restore',
  takesFile: true,
  summary: 'Put the backup in FILE into the database',
  details: `Stop the server first. The tablets then give back all that was done after the backup was made, and until
they have, customers read "We could not check this code". Into an empty database it makes a new
password, and prints it. FILE may also be one that a tablet saved. A restore that fails changes nothing.`,
  flags: {
    '--overwrite': 'Replace a shop that holds data, keeping a copy of it in DATA_DIR/backups',
    '--no-replay': 'To undo a mistake: drop all that was done after the backup',
    '--up-to-date':
      'For a planned move: nothing was done after the backup, so keep its password and wait for no tablet',
  },
  async run({ config, file, flags }) {
    // Before the database is opened, which would create or migrate it.
    await readArchive(file);
    const database = await openDatabase(config).catch((error: unknown) => {
      throw error instanceof DirectoryInUse
        ? new SetupError(`Stop the server that is using ${config.dataDir}, then restore.`)
        : error;
    });
    try {
      const replay = !flags.includes('--no-replay');
      const safetyCopyPath = await newBackupPath(config.dataDir, 'before-restore', new Date());
      const { createdAt, savedOn, hasOverwritten, skippedTables, recovery, areStaffHeld } =
        await restoreBackup(database.knex, file, {
          overwrite: flags.includes('--overwrite'),
          replay,
          isUpToDate: flags.includes('--up-to-date'),
          safetyCopyPath,
        });
      if (!file.startsWith(backupDirectory(config.dataDir)))
        await noteCopy(database.knex, new Date(createdAt));
      console.log(`Restored the backup of ${createdAt}.`);
      if (savedOn) console.log(`It was saved on ${savedOn}, and lacks ${DEVICE_BACKUP_LACKS}.`);
      if (hasOverwritten) console.log(`The shop that it replaced is in ${safetyCopyPath}`);
      else if (!config.store.key)
        console.log(
          "A backup does not hold the store's keys. If the shop has a store, enter them again in Settings.",
        );
      const password = await ensurePassword(database.knex, config.adminPassword);
      if (password) console.log(`New admin password (shown only this once): ${password}`);
      if (skippedTables.length > 0)
        console.log(`Left out another program's tables: ${skippedTables.join(', ')}`);
      console.log(
        `Start the server and open the app on each tablet. They will ${savedOn ? 'send their unsent work' : `${replay ? 'give back' : 'drop'} the work done after the backup`}, and must sign in again.`,
      );
      if (areStaffHeld)
        console.log(
          'Named staff can sign in once a tablet has given back its work, or an owner lets them in under Settings.',
        );
      if (recovery)
        console.log(
          `Customers read "We could not check this code" for now. ${describeRecovery(recovery)} To stop waiting, sign in and confirm the restore.`,
        );
    } finally {
      await database.close();
    }
  },
};
