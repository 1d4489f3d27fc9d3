import { z } from 'zod';
import { readServerValue, writeServerValue } from '../data/server-values.ts';
import { readSyncState } from '../data/sync-state.ts';
import type { Services } from '../services.ts';
import { newBackupPath } from './backup-directory.ts';
import { saveArchive } from './save-archive.ts';
import { writeBackup } from './write-backup.ts';

const KEY = 'upgradeBackupAt';

/** The log of a shop from release 1.0 starts at its upgrade, so only a backup from then on can be brought up to date. */
export async function backUpAfterUpgrade({ db, clock, log }: Services, dataDir: string): Promise<void> {
  if (!(await readSyncState(db)).predatesLog || (await readServerValue(db, KEY, z.string()))) return;
  const now = clock();
  try {
    await saveArchive(await newBackupPath(dataDir, 'after-upgrade', now), (file) =>
      writeBackup(db, file, now),
    );
    await writeServerValue(db, KEY, now.toISOString());
  } catch (error) {
    log.error({ err: error }, 'The backup after the upgrade failed, and is tried again at the next start');
  }
}
