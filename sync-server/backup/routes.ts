import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, pipeline, type Readable } from 'node:stream';
import { callbackify } from 'node:util';
import type { Context } from 'koa';
import { backupStatus, type StoredBackup } from '#shared-types/backups/backup-status.ts';
import type { Config } from '../config.ts';
import { HttpError } from '../http/errors.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { backupDirectory, backupName, listBackups } from './backup-directory.ts';
import { noteCopy, reviewCopies } from './copies.ts';
import { readBackupStatus } from './daily-backup.ts';
import { writeBackup } from './write-backup.ts';

export function backupRoutes(services: Services, { dataDir }: Config): Route[] {
  return [
    route('GET /api/backup', {
      access: 'owner',
      id: 'downloadNewBackup',
      summary: 'Make a backup now, and download it',
      reply: 'application/gzip',
      handle: (ctx) => sendNewBackup(ctx, services),
    }),

    route('GET /api/backups', {
      access: 'owner',
      id: 'listBackups',
      summary: 'List the daily backups',
      reply: backupStatus,
      handle: () => readBackupStatus(services.db, dataDir),
    }),

    route('GET /api/backups/:name', {
      access: 'owner',
      id: 'downloadBackup',
      summary: 'Download a daily backup',
      reply: 'application/gzip',
      async handle(ctx) {
        const stored = (await listBackups(dataDir)).find(({ name }) => name === ctx.params.name);
        if (!stored) throw new HttpError(404, 'not_found', 'Backup not found');
        sendArchive(ctx, services, stored, createReadStream(join(backupDirectory(dataDir), stored.name)));
        ctx.length = stored.size;
      },
    }),
  ];
}

export async function sendNewBackup(ctx: Context, services: Services): Promise<void> {
  const { db, clock, log } = services;
  const now = clock();
  const archive = new PassThrough();
  const writing = writeBackup(db, archive, now);
  // A failure before the first byte can still be answered with an error. A later one breaks the download off.
  await Promise.race([writing, once(archive, 'readable')]);
  writing.catch((error: unknown) => log.warn({ err: error }, 'A backup download did not finish'));
  sendArchive(
    ctx,
    services,
    { name: backupName('batch-tracker', now), createdAt: now.toISOString() },
    archive,
  );
}

/** Only a download that reaches its end counts as a copy. */
function sendArchive(
  ctx: Context,
  services: Services,
  { name, createdAt }: Omit<StoredBackup, 'size'>,
  archive: Readable,
): void {
  async function noteDownload(): Promise<void> {
    if (ctx.method === 'HEAD') return;
    try {
      await noteCopy(services.db, new Date(createdAt), services.clock());
      await reviewCopies(services);
    } catch (error) {
      // The backup is good even if its database is full.
      services.log.warn({ err: error }, 'A backup download could not be noted');
    }
  }
  ctx.attachment(name);
  ctx.type = 'application/gzip';
  // A failure of either stream destroys the other.
  ctx.body = pipeline(archive, new PassThrough({ flush: callbackify(noteDownload) }), () => {});
}
