import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { isComplete, pullRequest, pushRequest } from '#shared-types/sync/protocol.ts';
import { notePull } from '../access/devices.ts';
import { readJson } from '../http/body.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { pull, replyAsJson } from './pull.ts';
import { push } from './push.ts';

export function addSyncRoutes(router: AdminRouter, services: Services): void {
  router.post('/api/sync/push', async (ctx) => {
    ctx.body = await push(services, ctx.state.author, parseOrRefuse(pushRequest, await readJson(ctx)));
  });

  router.post('/api/sync/pull', async (ctx) => {
    const request = parseOrRefuse(pullRequest, await readJson(ctx));
    const reply = await pull(services, ctx.state.device.id, request);
    if (reply.type === 'page' && isComplete(reply.cursor))
      await notePull(services, ctx.state.device, request);
    ctx.type = 'json';
    ctx.body = replyAsJson(reply);
  });
}
