import { passwordChangeRequest } from '#shared-types/access/access.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import type { Config } from '../config.ts';
import { readJson } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { listDevices, revokeDevice } from './devices.ts';
import { replacePassword } from './password.ts';
import { limitedPasswordCheck } from './password-check.ts';
import { refuseIfConfigured } from './reset-password.ts';
import { tokenOf } from './sessions.ts';

export function addAccessRoutes(router: AdminRouter, services: Services, config: Config): void {
  const isRightPassword = limitedPasswordCheck(services.db);

  router.get('/api/devices', async (ctx) => {
    ctx.body = await listDevices(services.db, ctx.state.device.id);
  });

  router.post('/api/devices/:id/revoke', async (ctx) => {
    const revoked = await revokeDevice(services, ctx.params.id ?? '');
    if (!revoked) throw new HttpError(404, 'not_found', 'Device not found');
    ctx.body = revoked;
  });

  router.get('/api/password', (ctx) => {
    ctx.body = { canBeChanged: config.adminPassword === undefined };
  });

  router.put('/api/password', async (ctx) => {
    const { currentPassword, newPassword } = parseOrRefuse(passwordChangeRequest, await readJson(ctx));
    refuseIfConfigured(config);
    // Not a 401, which would say that the session has ended.
    if (!(await isRightPassword(ctx, currentPassword)))
      throw new HttpError(400, 'wrong_password', 'The current password is not correct', 'currentPassword');
    ctx.body = { endedSessions: await replacePassword(services.db, newPassword, tokenOf(ctx)) };
  });
}
