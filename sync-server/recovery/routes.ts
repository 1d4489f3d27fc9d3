import { returnLogRequest } from '#shared-types/sync/protocol.ts';
import { HttpError } from '../http/errors.ts';
import { createLimit } from '../http/limits.ts';
import type { AdminRouter, PublicRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { openCheckpoint } from '../shop-log/checkpoint.ts';
import { execute } from '../store/execute.ts';
import { readSyncState } from '../store/sync-state.ts';
import { readSyncRequest } from '../sync/read-request.ts';
import { NOTHING_AWAITED, statusOf } from './recovery.ts';
import { applyWaiting } from './replay.ts';
import { returnLog } from './return-log.ts';

/** Room for the largest command that a push can carry, sealed and in base64. */
const MAX_LOG_PART_BYTES = 4 * 1024 * 1024;

/** Two counts, so that a stranger behind the shop's own address cannot hold up its tablets. */
const LOG_LIMIT = { name: 'log', attempts: 2000, minutes: 10, noun: 'parts of logs' };
export const FOREIGN_LOG_LIMIT = {
  name: 'foreign-log',
  attempts: 20,
  minutes: 10,
  noun: 'logs of other shops',
};

/** The seal proves a log, so this needs no session: a restore ends them all. */
export function addReturnLogRoute(router: PublicRouter, services: Services): void {
  const [limit, foreignLimit] = [
    createLimit(services.db, LOG_LIMIT),
    createLimit(services.db, FOREIGN_LOG_LIMIT),
  ];
  router.post('/api/sync/log', async (ctx) => {
    const request = await readSyncRequest(ctx, returnLogRequest, MAX_LOG_PART_BYTES);
    const checkpoint = openCheckpoint(await readSyncState(services.db), request.checkpoint);
    if (!checkpoint) {
      // Past the limit too it keeps its code, or a tablet whose log no longer opens could not go on to sync.
      await foreignLimit.count(ctx).catch((error: unknown) => {
        throw error instanceof HttpError ? new HttpError(error.status, 'foreign_log', error.message) : error;
      });
      throw new HttpError(400, 'foreign_log', "This log is damaged, or is not this shop's");
    }
    await limit.count(ctx);
    ctx.body = { next: await returnLog(services, checkpoint, request) };
  });
}

export function addRecoveryRoutes(router: AdminRouter, services: Services): void {
  router.get('/api/recovery', async (ctx) => {
    ctx.body = { recovery: statusOf((await readSyncState(services.db)).recovery) };
  });

  router.post('/api/recovery/confirm', async (ctx) => {
    await execute(services, ctx.state.author, async (writer) => {
      writer.recovery = { ...NOTHING_AWAITED, waitingSince: writer.recovery.waitingSince };
      // What still lacks its record goes under the bell, with all that was entered.
      await applyWaiting(writer);
    });
    ctx.body = { recovery: null };
  });
}
