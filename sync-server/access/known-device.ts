import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Knex } from 'knex';
import type { Context } from 'koa';
import { readSyncState } from '../data/sync-state.ts';
import { isRevoked } from './revocations.ts';
import { COOKIE_LIFE_MS, sessionOf } from './sessions.ts';

/* A device that once gave a person's password keeps proof of that, through sign-outs and restores. The proof opens
   nothing: it only gives the device an allowance of guesses at that one password, which no stranger can use up. */

const COOKIE = 'batch_tracker_known';

type Request = Pick<Context, 'get' | 'cookies' | 'secure'>;

export async function rememberDevice(
  db: Knex,
  ctx: Request,
  deviceId: string,
  personId: string,
): Promise<void> {
  ctx.cookies.set(COOKIE, `${deviceId}.${await signatureOf(db, deviceId, personId)}`, {
    httpOnly: true,
    sameSite: 'strict',
    secure: ctx.secure,
    path: '/api/session',
    maxAge: COOKIE_LIFE_MS,
  });
}

/** The device that the request proves itself to be, by a session, even an ended one, or by the cookie. A revoked one is a stranger. */
export async function knownDeviceOf(db: Knex, ctx: Request, personId: string): Promise<string | undefined> {
  const session = await sessionOf(db, ctx);
  const id = session?.person.id === personId ? session.device.id : await signedDeviceId(db, ctx, personId);
  return id === undefined || (await isRevoked(db, id)) ? undefined : id;
}

async function signedDeviceId(db: Knex, ctx: Request, personId: string): Promise<string | undefined> {
  const [, id, signature] = /^([\w-]+)\.([0-9a-f]{64})$/.exec(ctx.cookies.get(COOKIE) ?? '') ?? [];
  if (id === undefined || signature === undefined) return undefined;
  return timingSafeEqual(Buffer.from(signature), Buffer.from(await signatureOf(db, id, personId)))
    ? id
    : undefined;
}

async function signatureOf(db: Knex, deviceId: string, personId: string): Promise<string> {
  const { slipSecret } = await readSyncState(db);
  return createHmac('sha256', slipSecret).update(`known device ${deviceId} of ${personId}`).digest('hex');
}
