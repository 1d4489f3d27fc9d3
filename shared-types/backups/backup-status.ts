import { z } from 'zod';

export const DAILY_BACKUPS_KEPT = 14;

const storedBackup = z.object({ name: z.string(), createdAt: z.iso.datetime(), size: z.int() });
export type StoredBackup = z.infer<typeof storedBackup>;

export const backupStatus = z.object({
  /** By any of the shop's servers. */
  lastBackupAt: z.iso.datetime().nullable(),
  /** Why the latest daily backup failed, if it did. */
  problem: z.string().nullable(),
  /** Those in this server's data directory, newest first. */
  backups: z.array(storedBackup),
});
export type BackupStatus = z.infer<typeof backupStatus>;
