import { createHash, randomBytes } from 'node:crypto';
import type { Knex } from 'knex';
import type { Context, Middleware } from 'koa';
import { SIGNED_OUT_COOKIE } from '#shared-types/access/access.ts';
import { OWNERS_ONLY } from '#shared-types/access/permission.ts';
import type { Role } from '#shared-types/access/person.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { DAY_MS } from '#shared-types/values/calendar-date.ts';
import type { Author } from '../data/history.ts';
import { HttpError } from '../http/errors.ts';
import type { Services } from '../services.ts';
import type { Device } from './devices.ts';
import { findAccount, type Account } from './people.ts';
import { revokedIds } from './revocations.ts';

const COOKIE = 'batch_tracker_session';
/** The longest that browsers allow. A tablet whose cookie has gone gets it back from its token. */
export const COOKIE_LIFE_MS = 400 * DAY_MS;
const UNUSED_SESSION_DAYS = 30;

/** Scripts that do not name themselves share one entry in the list of devices. */
export const SCRIPTS = { id: 'api', name: 'API' };

/** What `requireSession` leaves in `ctx.state`. */
export interface SessionState {
  device: Device;
  person: Account;
  author: Author;
}

type Credentials = Pick<Context, 'get' | 'cookies'>;

export async function startSession(
  { db, clock }: Services,
  device: Pick<Device, 'id' | 'name'>,
  personId: string,
): Promise<string> {
  const token = randomBytes(32).toString('base64url');
  await db.transaction(async (trx) => {
    await trx('sessions').where({ deviceId: device.id }).whereNotNull('endedAt').delete();
    // A tablet is one person's at a time.
    if (device !== SCRIPTS)
      await trx('sessions').where({ deviceId: device.id }).whereNot({ personId }).delete();
    await trx('devices')
      .insert({ ...device, createdAt: clock() })
      .onConflict('id')
      .merge(['name']);
    await trx('sessions').insert({
      tokenHash: hashOf(token),
      deviceId: device.id,
      personId,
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
export function endSessionsOf(db: Knex, personId: string, keptToken?: string): Promise<number> {
  return db('sessions')
    .where({ personId })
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
    if (session?.isRevoked) throw new HttpError(401, 'revoked', 'This device was revoked in Settings');
    if (session?.person.isDisabled) throw disabled();
    if (token === undefined || !session || session.hasEnded)
      throw new HttpError(401, 'signed_out', 'Sign in first');
    // To the day, so that a read does not become a write.
    if (clock().getTime() - Date.parse(session.lastUsedAt) > DAY_MS)
      await db('sessions')
        .where({ tokenHash: hashOf(token) })
        .update({ lastUsedAt: clock() });
    if (tokenInCookie(ctx) !== token) setSessionCookie(ctx, token);
    Object.assign(ctx.state, stateOf(session));
    await next();
  };
}

/** Follows `requireSession`. */
export const requireOwner: Middleware<SessionState> = (ctx, next) => {
  if (ctx.state.person.role !== 'owner') throw new Refusal('forbidden', OWNERS_ONLY);
  return next();
};

/** The session has ended, and its token still shows whose tablet this is. */
export function requireDisabled({ db }: Services): Middleware<SessionState> {
  return async (ctx, next) => {
    const session = await sessionOf(db, ctx);
    if (!session?.person.isDisabled || session.isRevoked || session.device.id === SCRIPTS.id)
      throw new HttpError(401, 'signed_out', "This is only for a disabled person's tablet");
    Object.assign(ctx.state, stateOf(session));
    await next();
  };
}

function stateOf({ device, person }: Session): SessionState {
  return { device, person, author: { deviceId: device.id, name: device.name, person } };
}

export function disabled(): HttpError {
  return new HttpError(401, 'disabled', 'An owner has disabled this account.');
}

/** Undefined unless the request has a session that works. */
export async function signedInRole(db: Knex, ctx: Credentials): Promise<Role | undefined> {
  const session = await sessionOf(db, ctx);
  return !session || session.hasEnded || session.isRevoked || session.person.isDisabled
    ? undefined
    : session.person.role;
}

interface Session {
  device: Device;
  person: Account;
  hasEnded: boolean;
  isRevoked: boolean;
  lastUsedAt: string;
}

/** The request's session, even one that no longer works. */
export async function sessionOf(db: Knex, ctx: Credentials): Promise<Session | undefined> {
  const token = tokenOf(ctx);
  if (token === undefined) return undefined;
  const found = await db('sessions')
    .join('devices', 'devices.id', 'sessions.deviceId')
    .where({ tokenHash: hashOf(token) })
    .first<(Device & Omit<Session, 'device' | 'person'> & { personId: string }) | undefined>(
      'devices.*',
      'personId',
      'lastUsedAt',
      db.raw('"endedAt" is not null as "hasEnded", devices.id in ? as "isRevoked"', [revokedIds(db)]),
    );
  if (!found) return undefined;
  const { personId, hasEnded, isRevoked, lastUsedAt, ...device } = found;
  const person = await findAccount(db, personId);
  return person && { device, person, hasEnded, isRevoked, lastUsedAt };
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
