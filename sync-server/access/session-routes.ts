import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { signInRequest } from '#shared-types/sync/protocol.ts';
import { readJson } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';
import { createLimit } from '../http/limits.ts';
import type { PublicRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { isPassword } from './password.ts';
import { endSession, setSessionCookie, startSession } from './sessions.ts';

/** Scripts that do not name themselves share one entry in the list of devices. */
const SCRIPTS = { id: 'api', name: 'API' };

export function addSessionRoutes(router: PublicRouter, services: Services): void {
  const wrongPasswords = createLimit(services.db, {
    name: 'sign-in',
    attempts: 10,
    minutes: 10,
    noun: 'sign-in attempts',
  });

  router.post('/api/session', async (ctx) => {
    const { password, device } = parseOrRefuse(signInRequest, await readJson(ctx));
    // Counted before the check, or a burst of guesses would all be under the limit at once.
    await wrongPasswords.count(ctx);
    if (!(await isPassword(services.db, password))) {
      throw new HttpError(401, 'wrong_password', 'Incorrect password. Please try again.', 'password');
    }
    await wrongPasswords.forgive(ctx);
    const token = await startSession(services, device ?? SCRIPTS);
    setSessionCookie(ctx, token);
    ctx.body = device ? { token } : {};
  });

  router.delete('/api/session', async (ctx) => {
    await endSession(services.db, ctx);
    ctx.status = 204;
  });
}
