import type { Knex } from 'knex';
import { z } from 'zod';
import { backupStatus, type BackupStatus } from '#shared-types/backups/backup-status.ts';
import type { Services } from '../services.ts';
import { readServerValue, writeServerValue } from '../store/server-values.ts';
import { BackupRefused } from './archive.ts';
import { listBackups, newBackupPath, rotateBackups } from './backup-directory.ts';
import { holdsData } from './holds-data.ts';
import { saveArchive } from './save-archive.ts';
import { writeBackup } from './write-backup.ts';

const KEY = 'dailyBackup';
const HOUR_MS = 3_600_000;

const stateSchema = backupStatus.omit({ backups: true }).extend({ triedAt: z.iso.datetime().nullable() });
type State = z.infer<typeof stateSchema>;
const NEVER: State = { lastBackupAt: null, problem: null, triedAt: null };

/** Makes the day's backup, unless one of the shop's servers has made it or is at it. A failed one is tried again in an hour. */
export async function backUpIfDue(
  { db, clock, log }: Services,
  dataDir: string,
  signal?: AbortSignal,
): Promise<void> {
  const now = clock();
  // An empty database may stand in for a lost one, and must not push that one's backups out.
  if (!isDue(await readState(db), now) || !(await holdsData(db))) return;
  const claimed = await claim(db, now);
  if (!claimed) return;
  try {
    const path = await newBackupPath(dataDir, 'daily', now);
    await saveArchive(path, (file) => writeBackup(db, file, now), signal);
    await writeServerValue(db, KEY, { ...claimed, lastBackupAt: now.toISOString(), problem: null });
    await rotateBackups(dataDir);
  } catch (error) {
    if (signal?.aborted) return writeServerValue(db, KEY, { ...claimed, triedAt: null });
    log.error({ err: error }, 'The daily backup failed');
    const problem = error instanceof BackupRefused ? error.message : "The server's log has the cause.";
    await writeServerValue(db, KEY, { ...claimed, problem });
  }
}

export async function readBackupStatus(db: Knex, dataDir: string): Promise<BackupStatus> {
  const { lastBackupAt, problem } = await readState(db);
  return { lastBackupAt, problem, backups: await listBackups(dataDir) };
}

function claim(db: Knex, now: Date): Promise<State | undefined> {
  return db.transaction(async (trx) => {
    await trx.raw('select pg_advisory_xact_lock(hashtext(?))', [KEY]);
    const state = await readState(trx);
    if (!isDue(state, now)) return undefined;
    const claimed = { ...state, triedAt: now.toISOString() };
    await writeServerValue(trx, KEY, claimed);
    return claimed;
  });
}

function isDue({ lastBackupAt, triedAt }: State, now: Date): boolean {
  // Either way round, so that a clock that was once set ahead does not put backups off.
  const isHoursFrom = (hours: number, at: string | null): boolean =>
    at === null || Math.abs(now.getTime() - Date.parse(at)) >= hours * HOUR_MS;
  return isHoursFrom(24, lastBackupAt) && isHoursFrom(1, triedAt);
}

async function readState(db: Knex): Promise<State> {
  return (await readServerValue(db, KEY, stateSchema)) ?? NEVER;
}
