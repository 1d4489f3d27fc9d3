import { diskSpace, RESERVE_BYTES } from '#db/disk.ts';
import { sizeInWords } from '#shared-types/backups/size-in-words.ts';
import { newestBackupSize } from './backup/backup-directory.ts';
import { holdsData } from './backup/holds-data.ts';
import type { Config } from './config.ts';
import { reportState } from './data/report-state.ts';
import type { Services } from './services.ts';

const GIGABYTE = 1024 ** 3;

/** Warns under the bell while there is still time. PostgreSQL's disk cannot be seen from here. */
export async function reviewDisk(services: Services, { dataDir, databaseUrl }: Config): Promise<void> {
  const space = databaseUrl ? undefined : diskSpace(dataDir);
  const ample = Math.max(3 * RESERVE_BYTES, Math.min(GIGABYTE, (space?.total ?? 0) / 5));
  // An item would make an empty database pass for a shop, which a restore will not overwrite unasked.
  if (
    !space ||
    space.free >= ample + 3 * (await newestBackupSize(dataDir)) ||
    !(await holdsData(services.db))
  )
    return reportState(services, 'disk-low', null);

  // A round figure, so that the item changes, and comes back, only each time the space halves.
  const bound = sizeInWords(2 ** Math.ceil(Math.log2(Math.max(space.free, RESERVE_BYTES) + 1)));
  await reportState(services, 'disk-low', {
    message: `The server's disk has less than ${bound} free. Once it is full, no work can be synced. Free some space in ${dataDir}, or enlarge the disk.`,
    facts: `${services.clock().toISOString().slice(0, 10)} ${bound}`,
  });
}
