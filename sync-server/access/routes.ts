import {
  deviceList,
  passwordChangeReply,
  passwordChangeRequest,
  passwordStatus,
  revokeReply,
  sessionStatus,
} from '#shared-types/access/access.ts';
import { ADMIN_USER } from '#shared-types/access/person.ts';
import { signInReply, signInRequest } from '#shared-types/sync/protocol.ts';
import { pick } from '#shared-types/values/objects.ts';
import type { Config } from '../config.ts';
import { readSyncState } from '../data/sync-state.ts';
import { HttpError } from '../http/errors.ts';
import { jsonBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { listDevices } from './devices.ts';
import { rememberDevice } from './known-device.ts';
import { limitedPasswordCheck } from './password-check.ts';
import { replacePassword } from './password.ts';
import { findAccount, personIdOf, withSigningKey } from './people.ts';
import { refuseIfConfigured } from './reset-password.ts';
import { reinstateDevice, revokeDevice } from './revoke-device.ts';
import {
  disabled,
  endSession,
  SCRIPTS,
  sessionOf,
  setSessionCookie,
  startSession,
  tokenOf,
} from './sessions.ts';
import { isHeld, readHold } from './staff-hold.ts';

const TOO_MANY_GUESSES =
  'Too many wrong passwords came from this address or device, or from strangers in all. `Retry-After` gives the seconds to wait';

const HELD =
  "The server was restored from a backup. Bring the shop's tablets online and try again, or ask an owner to let you in under Settings.";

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
      errors: {
        401: 'The name or password is wrong (`wrong_password`), the person is disabled (`disabled`), or staff are held after a restore (`held`)',
        429: TOO_MANY_GUESSES,
      },
      async handle(ctx, { body: { name, password, device = SCRIPTS } }) {
        const id = personIdOf(name);
        const person = (await isRightPassword(ctx, id, password)) && (await findAccount(db, id));
        if (!person) {
          const message = `Incorrect ${id === ADMIN_USER.id ? '' : 'name or '}password. Please try again.`;
          throw new HttpError(401, 'wrong_password', message, 'password');
        }
        if (person.isDisabled) throw disabled();
        if (isHeld(await readHold(db), id)) throw new HttpError(401, 'held', HELD);
        await reinstateDevice(services, { deviceId: device.id, name: device.name }, device.id);
        const token = await startSession(services, device, id);
        setSessionCookie(ctx, token);
        await rememberDevice(db, ctx, device.id, id);
        return device === SCRIPTS ? {} : { token, person: withSigningKey(await readSyncState(db), person) };
      },
    }),

    route('GET /api/session', {
      access: 'public',
      id: 'getSessionDevice',
      summary: "Ask which device the caller's cookie was given to",
      reply: sessionStatus,
      async handle(ctx) {
        const session = await sessionOf(db, ctx);
        return { device: session ? pick(session.device, 'id', 'name', 'lastSyncAt') : null };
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
        if (session) await rememberDevice(db, ctx, session.device.id, session.person.id);
      },
    }),

    route('GET /api/devices', {
      access: 'owner',
      id: 'listDevices',
      summary: 'List the devices that have signed in',
      reply: deviceList,
      handle: (ctx) => listDevices(db, ctx.state.device.id),
    }),

    route('POST /api/devices/:id/revoke', {
      access: 'owner',
      id: 'revokeDevice',
      summary: 'Revoke a device',
      reply: revokeReply,
      async handle(ctx) {
        const revoked = await revokeDevice(services, ctx.state.author, ctx.params.id ?? '');
        if (!revoked) throw new HttpError(404, 'not_found', 'Device not found');
        return revoked;
      },
    }),

    route('GET /api/password', {
      access: 'owner',
      id: 'getPasswordStatus',
      summary: 'Ask whether the password can be changed here',
      reply: passwordStatus,
      handle: () => ({ canBeChanged: config.adminPassword === undefined }),
    }),

    route('PUT /api/password', {
      access: 'owner',
      id: 'changePassword',
      summary: "Change the shop's password, and end every other session that used it",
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
        if (!(await isRightPassword(ctx, ADMIN_USER.id, currentPassword)))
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
