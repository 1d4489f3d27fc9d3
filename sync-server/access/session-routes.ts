import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { signInRequest } from '#shared-types/sync/protocol.ts';
import { readJson } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';
import type { PublicRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { rememberDevice } from './known-device.ts';
import { limitedPasswordCheck } from './password-check.ts';
import { endSession, SCRIPTS, sessionOf, setSessionCookie, startSession } from './sessions.ts';

export function addSessionRoutes(router: PublicRouter, services: Services): void {
  const isRightPassword = limitedPasswordCheck(services.db);

  router.post('/api/session', async (ctx) => {
    const { password, device } = parseOrRefuse(signInRequest, await readJson(ctx));
    if (!(await isRightPassword(ctx, password))) {
      throw new HttpError(401, 'wrong_password', 'Incorrect password. Please try again.', 'password');
    }
    const token = await startSession(services, device ?? SCRIPTS);
    setSessionCookie(ctx, token);
    await rememberDevice(services.db, ctx, (device ?? SCRIPTS).id);
    ctx.body = device ? { token } : {};
  });

  router.get('/api/session', async (ctx) => {
    const session = await sessionOf(services.db, ctx);
    ctx.body = {
      device: session ? { id: session.id, name: session.name, lastSyncAt: session.lastSyncAt } : null,
    };
  });

  router.delete('/api/session', async (ctx) => {
    const session = await sessionOf(services.db, ctx);
    await endSession(services.db, ctx);
    // Its token was proof until now, and it may have no other.
    if (session) await rememberDevice(services.db, ctx, session.id);
    ctx.status = 204;
  });
}
