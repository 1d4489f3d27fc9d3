import { isComplete, pullRequest, pushRequest } from '#shared-types/sync/protocol.ts';
import { notePull } from '../access/devices.ts';
import type { AdminRouter } from '../http/routers.ts';
import { stopAwaiting } from '../recovery/return-log.ts';
import type { Services } from '../services.ts';
import { pull, replyAsJson } from './pull.ts';
import { push } from './push.ts';
import { readSyncRequest } from './read-request.ts';

export function addSyncRoutes(router: AdminRouter, services: Services): void {
  router.post('/api/sync/push', async (ctx) => {
    ctx.body = await push(services, ctx.state.author, await readSyncRequest(ctx, pushRequest));
  });

  router.post('/api/sync/pull', async (ctx) => {
    const request = await readSyncRequest(ctx, pullRequest);
    const reply = await pull(services, ctx.state.device.id, request);
    const isLastPage = reply.type === 'page' && isComplete(reply.cursor);
    if (isLastPage || reply.type === 'current') await notePull(services, ctx.state.device, request);
    // Past its first sync, a device gets this far only once it has sent all that it holds, which may be no log at all.
    if (isLastPage && reply.recovery && request.logAfter !== undefined)
      await stopAwaiting(services, ctx.state.device.id);
    ctx.type = 'json';
    ctx.body = replyAsJson(reply);
  });
}
