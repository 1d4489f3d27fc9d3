import {
  deviceList,
  passwordChangeReply,
  passwordChangeRequest,
  passwordStatus,
  revokeReply,
  sessionStatus,
} from '#shared-types/access/access.ts';
import { signInReply, signInRequest } from '#shared-types/sync/protocol.ts';
import type { Config } from '../config.ts';
import { HttpError } from '../http/errors.ts';
import { jsonBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { listDevices, revokeDevice } from './devices.ts';
import { rememberDevice } from './known-device.ts';
import { limitedPasswordCheck } from './password-check.ts';
import { replacePassword } from './password.ts';
import { refuseIfConfigured } from './reset-password.ts';
import { endSession, SCRIPTS, sessionOf, setSessionCookie, startSession, tokenOf } from './sessions.ts';

const TOO_MANY_GUESSES =
  'Too many wrong passwords came from this address or device, or from strangers in all. `Retry-After` gives the seconds to wait';

export function accessRoutes(services: Services, config: Config): Route[] {
  const { db } = services;
  const isRightPassword = limitedPasswordCheck(db);
  return [
    route('POST /api/session', {
      access: 'public',
      id: 'signIn',
      summary: 'Sign in',
      description:
        'Sets the session cookie. A caller that gives `device` is listed under that name, and also gets a token.',
      body: jsonBody(signInRequest),
      reply: signInReply.partial(),
      errors: { 401: 'The password is wrong (`wrong_password`)', 429: TOO_MANY_GUESSES },
      async handle(ctx, { body: { password, device } }) {
        if (!(await isRightPassword(ctx, password)))
          throw new HttpError(401, 'wrong_password', 'Incorrect password. Please try again.', 'password');
        const token = await startSession(services, device ?? SCRIPTS);
        setSessionCookie(ctx, token);
        await rememberDevice(db, ctx, (device ?? SCRIPTS).id);
        return device ? { token } : {};
      },
    }),

    route('GET /api/session', {
      access: 'public',
      id: 'getSessionDevice',
      summary: "Ask which device the caller's cookie was given to",
      reply: sessionStatus,
      async handle(ctx) {
        const session = await sessionOf(db, ctx);
        return {
          device: session ? { id: session.id, name: session.name, lastSyncAt: session.lastSyncAt } : null,
        };
      },
    }),

    route('DELETE /api/session', {
      access: 'public',
      id: 'signOut',
      summary: 'Sign out',
      status: 204,
      async handle(ctx) {
        const session = await sessionOf(db, ctx);
        await endSession(db, ctx);
        // Until now its token showed that this device had signed in before. A cookie must take that over.
        if (session) await rememberDevice(db, ctx, session.id);
      },
    }),

    route('GET /api/devices', {
      access: 'staff',
      id: 'listDevices',
      summary: 'List the devices that have signed in',
      reply: deviceList,
      handle: (ctx) => listDevices(db, ctx.state.device.id),
    }),

    route('POST /api/devices/:id/revoke', {
      access: 'staff',
      id: 'revokeDevice',
      summary: 'Revoke a device',
      reply: revokeReply,
      async handle(ctx) {
        const revoked = await revokeDevice(services, ctx.params.id ?? '');
        if (!revoked) throw new HttpError(404, 'not_found', 'Device not found');
        return revoked;
      },
    }),

    route('GET /api/password', {
      access: 'staff',
      id: 'getPasswordStatus',
      summary: 'Ask whether the password can be changed here',
      reply: passwordStatus,
      handle: () => ({ canBeChanged: config.adminPassword === undefined }),
    }),

    route('PUT /api/password', {
      access: 'staff',
      id: 'changePassword',
      summary: 'Change the password, and end every other session',
      body: jsonBody(passwordChangeRequest),
      reply: passwordChangeReply,
      errors: {
        400: 'The current password is wrong (`wrong_password`), or the new one is not valid',
        409: '`ADMIN_PASSWORD` sets the password (`password_is_configured`)',
        429: TOO_MANY_GUESSES,
      },
      async handle(ctx, { body: { currentPassword, newPassword } }) {
        refuseIfConfigured(config);
        // Not a 401, which would say that the session has ended.
        if (!(await isRightPassword(ctx, currentPassword)))
          throw new HttpError(
            400,
            'wrong_password',
            'The current password is not correct',
            'currentPassword',
          );
        return { endedSessions: await replacePassword(db, newPassword, tokenOf(ctx)) };
      },
    }),
  ];
}
