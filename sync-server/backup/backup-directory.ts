import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DAILY_BACKUPS_KEPT, type StoredBackup } from '#shared-types/backups/backup-status.ts';
import { UNFINISHED } from './save-archive.ts';

type Kind = 'daily' | 'before-restore' | 'after-upgrade';

const STORED_NAME = /^(?:daily|before-restore|after-upgrade)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z\.backup$/;

export function backupName(prefix: string, at: Date): string {
  return `${prefix}-${at.toISOString().slice(0, 19).replaceAll(':', '')}Z.backup`;
}

export function backupDirectory(dataDir: string): string {
  return join(dataDir, 'backups');
}

export async function newBackupPath(dataDir: string, kind: Kind, at: Date): Promise<string> {
  await mkdir(backupDirectory(dataDir), { recursive: true, mode: 0o700 });
  return join(backupDirectory(dataDir), backupName(kind, at));
}

/** Newest first. */
export async function listBackups(dataDir: string): Promise<StoredBackup[]> {
  const backups: StoredBackup[] = [];
  for (const name of await namesIn(dataDir)) {
    const time = STORED_NAME.exec(name)?.slice(1).join(':');
    const file = time && (await stat(join(backupDirectory(dataDir), name)).catch(() => undefined));
    if (file) backups.push({ name, createdAt: `${time}.000Z`, size: file.size });
  }
  return backups.sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}

export async function newestBackupSize(dataDir: string): Promise<number> {
  return (await listBackups(dataDir))[0]?.size ?? 0;
}

/** The names of those that a server is writing, or was when it was killed. */
export async function unfinishedBackups(dataDir: string): Promise<string[]> {
  return (await namesIn(dataDir)).filter(
    (name) => /^(daily|after-upgrade)-/.test(name) && name.endsWith(UNFINISHED),
  );
}

/** Removes the oldest daily backups. Every other file stays. */
export async function rotateBackups(dataDir: string): Promise<void> {
  const daily = (await namesIn(dataDir)).filter(
    (name) => name.startsWith('daily-') && STORED_NAME.test(name),
  );
  await removeBackups(dataDir, daily.sort().slice(0, -DAILY_BACKUPS_KEPT));
}

export async function removeBackups(dataDir: string, names: string[]): Promise<void> {
  for (const name of names) await rm(join(backupDirectory(dataDir), name), { force: true });
}

function namesIn(dataDir: string): Promise<string[]> {
  return readdir(backupDirectory(dataDir)).catch(() => []);
}
