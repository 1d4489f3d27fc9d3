import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { signInRequest } from '#shared-types/sync/protocol.ts';
import { readJson } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';
import type { PublicRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { limitedPasswordCheck } from './password-check.ts';
import { endSession, setSessionCookie, startSession } from './sessions.ts';

/** Scripts that do not name themselves share one entry in the list of devices. */
const SCRIPTS = { id: 'api', name: 'API' };

export function addSessionRoutes(router: PublicRouter, services: Services): void {
  const isRightPassword = limitedPasswordCheck(services.db);

  router.post('/api/session', async (ctx) => {
    const { password, device } = parseOrRefuse(signInRequest, await readJson(ctx));
    if (!(await isRightPassword(ctx, password))) {
      throw new HttpError(401, 'wrong_password', 'Incorrect password. Please try again.', 'password');
    }
    const token = await startSession(services, device ?? SCRIPTS);
    setSessionCookie(ctx, token);
    ctx.body = device ? { token } : {};
  });

  router.delete('/api/session', async (ctx) => {
    await endSession(services.db, ctx);
    ctx.status = 204;
  });
}
