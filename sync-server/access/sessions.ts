import { createHash, randomBytes } from 'node:crypto';
import type { Knex } from 'knex';
import type { Context, Middleware } from 'koa';
import { SIGNED_OUT_COOKIE } from '#shared-types/access/access.ts';
import { DAY_MS } from '#shared-types/values/calendar-date.ts';
import type { Author } from '../data/history.ts';
import { HttpError } from '../http/errors.ts';
import type { Services } from '../services.ts';
import type { Device } from './devices.ts';

const COOKIE = 'batch_tracker_session';
/** The longest that browsers allow. A tablet whose cookie has gone gets it back from its token. */
export const COOKIE_LIFE_MS = 400 * DAY_MS;
const UNUSED_SESSION_DAYS = 30;

/** Scripts that do not name themselves share one entry in the list of devices. */
export const SCRIPTS = { id: 'api', name: 'API' };

/** What `requireSession` leaves in `ctx.state`. */
export interface SessionState {
  device: Device;
  author: Author;
}

type Credentials = Pick<Context, 'get' | 'cookies'>;

export async function startSession(
  { db, clock }: Services,
  device: Pick<Device, 'id' | 'name'>,
): Promise<string> {
  const token = randomBytes(32).toString('base64url');
  await db.transaction(async (trx) => {
    const isRevoked = trx('devices').where({ id: device.id }).whereNotNull('revokedAt').select('id');
    await trx('sessions').whereIn('deviceId', isRevoked).delete();
    await trx('sessions').where({ deviceId: device.id }).whereNotNull('endedAt').delete();
    await trx('devices')
      .insert({ ...device, createdAt: clock(), revokedAt: null })
      .onConflict('id')
      .merge(['name', 'revokedAt']);
    await trx('sessions').insert({
      tokenHash: hashOf(token),
      deviceId: device.id,
      createdAt: clock(),
      lastUsedAt: clock(),
    });
  });
  await pruneSessions(db, clock());
  return token;
}

/**
 * Scripts never sign out, so unused sessions are deleted. A named device keeps the session that it used last, however
 * long it stays away.
 */
async function pruneSessions(db: Knex, now: Date): Promise<void> {
  const usedSince = db('sessions as other').whereRaw(
    'other."deviceId" = sessions."deviceId" and other."lastUsedAt" > sessions."lastUsedAt" + interval \'1 day\'',
  );
  await db('sessions')
    .where('lastUsedAt', '<', new Date(now.getTime() - UNUSED_SESSION_DAYS * DAY_MS))
    .where((unused) => void unused.where({ deviceId: SCRIPTS.id }).orWhereExists(usedSince))
    .delete();
}

export async function endSession(db: Knex, ctx: Context): Promise<void> {
  const token = tokenOf(ctx);
  if (token)
    await db('sessions')
      .where({ tokenHash: hashOf(token) })
      .delete();
  setSessionCookie(ctx, null);
}

/** They are marked and not deleted, so that a device that is revoked afterwards can still be told so. Returns how many. */
export function endAllSessions(db: Knex, keptToken?: string): Promise<number> {
  return db('sessions')
    .whereNull('endedAt')
    .whereNot({ tokenHash: keptToken === undefined ? '' : hashOf(keptToken) })
    .update({ endedAt: db.fn.now() });
}

export function setSessionCookie(ctx: Context, token: string | null): void {
  if (ctx.cookies.get(SIGNED_OUT_COOKIE)) ctx.cookies.set(SIGNED_OUT_COOKIE, null);
  ctx.cookies.set(COOKIE, token, {
    httpOnly: true,
    sameSite: 'lax',
    secure: ctx.secure,
    maxAge: token ? COOKIE_LIFE_MS : undefined,
  });
}

export function requireSession({ db, clock }: Services): Middleware<SessionState> {
  return async (ctx, next) => {
    const token = tokenOf(ctx);
    const session = await sessionOf(db, ctx);
    if (session?.revokedAt) throw new HttpError(401, 'revoked', 'This device was revoked in Settings');
    if (token === undefined || session?.endedAt !== null)
      throw new HttpError(401, 'signed_out', 'Sign in first');
    const { endedAt: _, lastUsedAt, ...device } = session;
    // To the day, so that a read does not become a write.
    if (clock().getTime() - Date.parse(lastUsedAt) > DAY_MS)
      await db('sessions')
        .where({ tokenHash: hashOf(token) })
        .update({ lastUsedAt: clock() });
    if (tokenInCookie(ctx) !== token) setSessionCookie(ctx, token);
    ctx.state.device = device;
    ctx.state.author = { deviceId: device.id, name: device.name };
    await next();
  };
}

export async function isSignedIn(db: Knex, ctx: Credentials): Promise<boolean> {
  const session = await sessionOf(db, ctx);
  return session?.endedAt === null && session.revokedAt === null;
}

type Session = Device & { endedAt: string | null; lastUsedAt: string };

/** The request's session with its device, even if the one has ended or the other was revoked. */
export async function sessionOf(db: Knex, ctx: Credentials): Promise<Session | undefined> {
  const token = tokenOf(ctx);
  if (token === undefined) return undefined;
  return db('sessions')
    .join('devices', 'devices.id', 'sessions.deviceId')
    .where({ tokenHash: hashOf(token) })
    .first<Session | undefined>('devices.*', 'endedAt', 'lastUsedAt');
}

/** A killed browser can lose a fresh cookie but not what Dexie committed, so a tablet also sends its token itself. */
export function tokenOf(ctx: Credentials): string | undefined {
  return /^Bearer ([\w-]+)$/.exec(ctx.get('Authorization'))?.[1] ?? tokenInCookie(ctx);
}

function tokenInCookie({ cookies }: Pick<Context, 'cookies'>): string | undefined {
  return cookies.get(SIGNED_OUT_COOKIE) ? undefined : cookies.get(COOKIE);
}

function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}
