import type { Knex } from 'knex';
import { z } from 'zod';
import { Coordinator } from '#db/coordinator.ts';
import { backupStatus, type BackupStatus } from '#shared-types/backups/backup-status.ts';
import { reportState } from '../data/report-state.ts';
import { readServerValue, writeServerValue } from '../data/server-values.ts';
import type { Services } from '../services.ts';
import { BackupRefused } from './archive.ts';
import {
  listBackups,
  newBackupPath,
  newestBackupSize,
  removeBackups,
  rotateBackups,
  unfinishedBackups,
} from './backup-directory.ts';
import { holdsData } from './holds-data.ts';
import { saveArchive, writeFailure } from './save-archive.ts';
import { writeBackup } from './write-backup.ts';

const KEY = 'dailyBackup';
const HOUR_MS = 3_600_000;

const stateSchema = backupStatus.omit({ backups: true }).extend({ triedAt: z.iso.datetime().nullable() });
type State = z.infer<typeof stateSchema>;
const NEVER: State = { lastBackupAt: null, problem: null, triedAt: null };

/** Makes the day's backup, unless one of the shop's servers has made it or is at it. A failed one is tried again in an hour. */
export async function backUpIfDue(services: Services, dataDir: string, signal?: AbortSignal): Promise<void> {
  const { db, clock } = services;
  const isDue = async (): Promise<boolean> =>
    // A server that lost its database starts empty. Backing that up would rotate the real backups away.
    isTime(await readState(db), clock()) && (await holdsData(db));
  if (!(await isDue()) && (await unfinishedBackups(dataDir)).length === 0) return;
  await Coordinator.of(db).unlessRunning(db, KEY, async () => {
    await removeBackups(dataDir, await unfinishedBackups(dataDir));
    if (await isDue()) await backUp(services, dataDir, signal);
  });
}

/** For a start. Whether to back up at once: a kill cut the last try short, or its fault may just have been mended. */
export async function prepareRetry(db: Knex, dataDir: string): Promise<boolean> {
  const state = await readState(db);
  if (state.problem === null) return (await unfinishedBackups(dataDir)).length > 0;
  await writeServerValue(db, KEY, { ...state, triedAt: null });
  return true;
}

export async function reviewDailyBackup(services: Services): Promise<void> {
  const { problem } = await readState(services.db);
  const facts = services.clock().toISOString().slice(0, 10);
  const message = `${problem} It is tried again every hour.`;
  await reportState(services, 'backup-failed', problem === null ? null : { message, facts });
}

export async function readBackupStatus(db: Knex, dataDir: string): Promise<BackupStatus> {
  const { lastBackupAt, problem } = await readState(db);
  return { lastBackupAt, problem, backups: await listBackups(dataDir) };
}

async function backUp({ db, clock, log }: Services, dataDir: string, signal?: AbortSignal): Promise<void> {
  const now = clock();
  const triedAt = now.toISOString();
  try {
    // A backup, with its temporary copy, must never be what fills the embedded database's disk.
    Coordinator.of(db).ensureRoom(2 * (await newestBackupSize(dataDir)));
    const path = await newBackupPath(dataDir, 'daily', now);
    await saveArchive(path, (file) => writeBackup(db, file, now), signal);
    await writeServerValue(db, KEY, { lastBackupAt: triedAt, triedAt, problem: null });
    await rotateBackups(dataDir);
  } catch (error) {
    if (signal?.aborted) return;
    log.error({ err: error }, 'The daily backup failed');
    const failure = writeFailure(`A backup in ${dataDir}`, error);
    const problem = failure instanceof BackupRefused ? failure.message : "The server's log has the cause.";
    await writeServerValue(db, KEY, { ...(await readState(db)), triedAt, problem });
  }
}

function isTime({ lastBackupAt, triedAt, problem }: State, now: Date): boolean {
  // The absolute difference, so that a clock that was once set ahead does not delay backups.
  const isHoursFrom = (hours: number, at: string | null): boolean =>
    at === null || Math.abs(now.getTime() - Date.parse(at)) >= hours * HOUR_MS;
  return problem === null ? isHoursFrom(24, lastBackupAt) : isHoursFrom(1, triedAt);
}

async function readState(db: Knex): Promise<State> {
  return (await readServerValue(db, KEY, stateSchema)) ?? NEVER;
}
