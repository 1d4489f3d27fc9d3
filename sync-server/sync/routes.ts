import { isComplete, pullRequest, pushRequest } from '#shared-types/sync/protocol.ts';
import { notePull } from '../access/devices.ts';
import type { AdminRouter } from '../http/routers.ts';
import { stopAwaiting } from '../recovery/return-log.ts';
import { checkUnreadableLogs } from '../recovery/unreadable-logs.ts';
import type { Services } from '../services.ts';
import { pull, replyAsJson } from './pull.ts';
import { push } from './push.ts';
import { readSyncRequest } from './read-request.ts';

export function addSyncRoutes(router: AdminRouter, services: Services): void {
  router.post('/api/sync/push', async (ctx) => {
    const request = await readSyncRequest(ctx, pushRequest);
    await checkUnreadableLogs(services, request);
    ctx.body = await push(services, ctx.state.author, request);
  });

  router.post('/api/sync/pull', async (ctx) => {
    const request = await readSyncRequest(ctx, pullRequest);
    await checkUnreadableLogs(services, request);
    const reply = await pull(services, ctx.state.device.id, request);
    if (reply.type === 'current' || (reply.type === 'page' && isComplete(reply.cursor))) {
      await notePull(services, ctx.state.device, request);
      if (request.isAllSent) await stopAwaiting(services, ctx.state.device.id);
    }
    ctx.type = 'json';
    ctx.body = replyAsJson(reply);
  });
}
