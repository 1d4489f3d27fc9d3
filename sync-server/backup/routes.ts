import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import type { Context } from 'koa';
import type { Config } from '../config.ts';
import { HttpError } from '../http/errors.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { backupDirectory, backupName, listBackups } from './backup-directory.ts';
import { readBackupStatus } from './daily-backup.ts';
import { writeBackup } from './write-backup.ts';

export function addBackupRoutes(router: AdminRouter, services: Services, { dataDir }: Config): void {
  router.get('/api/backup', (ctx) => sendNewBackup(ctx, services));

  router.get('/api/backups', async (ctx) => {
    ctx.body = await readBackupStatus(services.db, dataDir);
  });

  router.get('/api/backups/:name', async (ctx) => {
    const stored = (await listBackups(dataDir)).find(({ name }) => name === ctx.params.name);
    if (!stored) throw new HttpError(404, 'not_found', 'Backup not found');
    sendArchive(ctx, stored.name, createReadStream(join(backupDirectory(dataDir), stored.name)));
    ctx.length = stored.size;
  });
}

export async function sendNewBackup(ctx: Context, { db, clock, log }: Services): Promise<void> {
  const now = clock();
  const archive = new PassThrough();
  const writing = writeBackup(db, archive, now);
  // A failure before the first byte can still be answered with an error. A later one breaks the download off.
  await Promise.race([writing, once(archive, 'readable')]);
  writing.catch((error: unknown) => log.warn({ err: error }, 'A backup download did not finish'));
  sendArchive(ctx, backupName('batch-tracker', now), archive);
}

function sendArchive(ctx: Context, name: string, archive: Readable): void {
  ctx.attachment(name);
  ctx.type = 'application/gzip';
  ctx.body = archive;
}
