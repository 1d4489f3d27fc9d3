import { recoveryReply, returnLogReply, returnLogRequest } from '#shared-types/sync/protocol.ts';
import { releaseStaff } from '../access/staff-hold.ts';
import { execute } from '../data/execute.ts';
import { readSyncState } from '../data/sync-state.ts';
import { HttpError } from '../http/errors.ts';
import { createLimit } from '../http/limits.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { openCheckpoint } from '../shop-log/checkpoint.ts';
import { syncBody } from '../sync/sync-body.ts';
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

export function returnLogRoute(services: Services): Route {
  const limit = createLimit(services.db, LOG_LIMIT);
  const foreignLimit = createLimit(services.db, FOREIGN_LOG_LIMIT);
  return route('POST /api/sync/log', {
    // A restore ends every session. The log's seal shows that it is this shop's.
    access: 'public',
    id: 'returnLog',
    summary: "Hand back part of a tablet's sealed log after a restore",
    body: syncBody(returnLogRequest, MAX_LOG_PART_BYTES),
    reply: returnLogReply,
    errors: { 409: 'The app has another `schema`', 429: 'Too many requests came from this address' },
    async handle(ctx, { body }) {
      const checkpoint = openCheckpoint(await readSyncState(services.db), body.checkpoint);
      if (!checkpoint) {
        // The 429 says `foreign_log` too, or a tablet whose log no longer opens could not go on to sync.
        await foreignLimit.count(ctx).catch((error: unknown) => {
          throw error instanceof HttpError
            ? new HttpError(error.status, 'foreign_log', error.message)
            : error;
        });
        throw new HttpError(400, 'foreign_log', "This log is damaged, or is not this shop's");
      }
      await limit.count(ctx);
      return returnLog(services, checkpoint, body);
    },
  });
}

export function recoveryRoutes(services: Services): Route[] {
  return [
    route('GET /api/recovery', {
      access: 'owner',
      id: 'getRecovery',
      summary: 'See what a restored server is waiting for',
      reply: recoveryReply,
      handle: async () => ({ recovery: statusOf((await readSyncState(services.db)).recovery) }),
    }),

    route('POST /api/recovery/confirm', {
      access: 'owner',
      id: 'confirmRecovery',
      summary: 'Stop waiting: the public pages answer from the records as they are, and staff can sign in',
      reply: recoveryReply,
      handle: (ctx) =>
        execute(services, ctx.state.author, async (writer) => {
          writer.recovery = { ...NOTHING_AWAITED, waitingSince: writer.recovery.waitingSince };
          // A command whose record never came back goes under the bell, with its input.
          await applyWaiting(writer);
          await releaseStaff(writer.trx);
          return { recovery: null };
        }),
    }),
  ];
}
