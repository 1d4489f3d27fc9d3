import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Knex } from 'knex';
import type { Context } from 'koa';
import { readSyncState } from '../data/sync-state.ts';
import { COOKIE_LIFE_MS, sessionOf } from './sessions.ts';

/* A device that once gave the right password keeps proof of that, through sign-outs and restores. The proof opens
   nothing: it only gives the device an allowance of wrong passwords that no stranger can use up. */

const COOKIE = 'batch_tracker_known';

type Request = Pick<Context, 'get' | 'cookies' | 'secure'>;

export async function rememberDevice(db: Knex, ctx: Request, deviceId: string): Promise<void> {
  ctx.cookies.set(COOKIE, `${deviceId}.${await signatureOf(db, deviceId)}`, {
    httpOnly: true,
    sameSite: 'strict',
    secure: ctx.secure,
    path: '/api/session',
    maxAge: COOKIE_LIFE_MS,
  });
}

/** The device that the request proves itself to be, by a session, even an ended one, or by the cookie. A revoked one is a stranger. */
export async function knownDeviceOf(db: Knex, ctx: Request): Promise<string | undefined> {
  const id = (await sessionOf(db, ctx))?.id ?? (await signedDeviceId(db, ctx));
  if (id === undefined) return undefined;
  return (await db('devices').where({ id }).whereNotNull('revokedAt').first('id')) ? undefined : id;
}

async function signedDeviceId(db: Knex, ctx: Request): Promise<string | undefined> {
  const [, id, signature] = /^([\w-]+)\.([0-9a-f]{64})$/.exec(ctx.cookies.get(COOKIE) ?? '') ?? [];
  if (id === undefined || signature === undefined) return undefined;
  return timingSafeEqual(Buffer.from(signature), Buffer.from(await signatureOf(db, id))) ? id : undefined;
}

async function signatureOf(db: Knex, deviceId: string): Promise<string> {
  const { slipSecret } = await readSyncState(db);
  return createHmac('sha256', slipSecret).update(`known device ${deviceId}`).digest('hex');
}
