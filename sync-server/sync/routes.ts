import { isComplete, pullReply, pullRequest, pushReply, pushRequest } from '#shared-types/sync/protocol.ts';
import { notePull } from '../access/devices.ts';
import { createLimit } from '../http/limits.ts';
import { route, type Route } from '../http/route.ts';
import { stopAwaiting } from '../recovery/return-log.ts';
import { checkUnreadableLogs } from '../recovery/unreadable-logs.ts';
import type { Services } from '../services.ts';
import { pull, replyAsJson } from './pull.ts';
import { push } from './push.ts';
import { syncBody } from './sync-body.ts';

const MISMATCH = {
  409: 'The app has another `schema` (`update_needed`), or is of another shop (`other_shop`)',
};

/** For each device. A full outbox takes a few pushes, or some hundreds on the poorest link. */
const HAND_IN_LIMIT = { name: 'hand-in', attempts: 500, minutes: 24 * 60, noun: 'pushes' };

export function syncRoutes(services: Services): Route[] {
  return [
    route('POST /api/sync/push', {
      access: 'staff',
      id: 'push',
      summary: 'Send queued commands',
      description:
        'Each is `{ id, name, at, input, stamps? }`, is applied at most once, and gets an outcome of its own.',
      body: syncBody(pushRequest),
      reply: pushReply,
      errors: MISMATCH,
      async handle(ctx, { body }) {
        await checkUnreadableLogs(services, body);
        return push(services, ctx.state, body);
      },
    }),

    route('POST /api/sync/hand-in', {
      access: 'disabled',
      id: 'handIn',
      summary: "Send what a disabled person had queued, to go under the owners' bell",
      body: syncBody(pushRequest),
      reply: pushReply,
      errors: {
        ...MISMATCH,
        401: "The token is not that of a disabled person's tablet",
        429: 'It has sent too much',
      },
      async handle(ctx, { body }) {
        await createLimit(services.db, { ...HAND_IN_LIMIT, owner: ctx.state.device.id }).count(ctx);
        return push(services, ctx.state, body);
      },
    }),

    route('POST /api/sync/pull', {
      access: 'staff',
      id: 'pull',
      summary: 'Fetch a page of changed rows, by table',
      description:
        "Start with a null cursor, and ask again until the cursor's `position` reaches its `version`.",
      body: syncBody(pullRequest),
      reply: pullReply,
      errors: MISMATCH,
      async handle(ctx, { body }) {
        await checkUnreadableLogs(services, body);
        const reply = await pull(services, ctx.state, body);
        if (reply.type === 'current' || (reply.type === 'page' && isComplete(reply.cursor))) {
          await notePull(services, ctx.state.device, body);
          if (body.isAllSent) await stopAwaiting(services, ctx.state.device.id);
        }
        ctx.type = 'json';
        ctx.body = replyAsJson(reply);
      },
    }),
  ];
}
