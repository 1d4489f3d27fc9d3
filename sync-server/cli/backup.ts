import { pipeline } from 'node:stream/promises';
import { BackupRefused } from '../backup/archive.ts';
import { noteCopy } from '../backup/copies.ts';
import { saveArchive } from '../backup/save-archive.ts';
import { writeBackup } from '../backup/write-backup.ts';
import type { CliCommand } from './command-line.ts';
import { askRunningServer } from './control-port.ts';
import { withShop } from './with-shop.ts';

export const backupCommand: CliCommand = {
  name: 'backup',
  takesFile: true,
  summary: 'Write the whole shop, with its files, to FILE',
  details:
    'The server may keep running. An existing FILE is replaced only once the new one has been checked.',
  async run({ config, file }) {
    await withShop(config, {
      async directly(db) {
        await saveArchive(file, (destination) => writeBackup(db, destination));
        // The backup is good even if its database is full or read-only.
        await noteCopy(db, new Date()).catch(() => {});
      },
      throughServer: () =>
        saveArchive(file, async (destination) =>
          pipeline(await askRunningServer(config.dataDir, '/backup'), destination),
        ).catch((error: NodeJS.ErrnoException) => {
          throw error.code === 'ECONNRESET'
            ? new BackupRefused('The server stopped before the backup was whole.')
            : error;
        }),
    });
    console.log(`Backed up to ${file}`);
  },
};
