import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import type { Knex } from 'knex';
import { ADMIN_USER } from '#shared-types/access/person.ts';
import { passwordHash, type PasswordHash } from '#shared-types/access/staff.ts';
import { randomText } from '#shared-types/values/random.ts';
import { databaseSource } from '../data/rows.ts';
import { readServerValue, writeServerValue } from '../data/server-values.ts';
import { endSessionsOf } from './sessions.ts';

export const PASSWORD_KEY = 'password';
/** Stored with each hash, so that it can be raised later. 16 MB of memory, five times over. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

/** An unknown name takes as long to turn down as a wrong password. */
const NOBODY: PasswordHash = { salt: '', hash: '00'.repeat(32), cost: COST };

export async function isPassword(db: Knex, personId: string, password: string): Promise<boolean> {
  const stored =
    (personId === ADMIN_USER.id
      ? await readServerValue(db, PASSWORD_KEY, passwordHash)
      : (await databaseSource(db).get('staff', personId))?.password) ?? NOBODY;
  return timingSafeEqual(await derive(password, stored), Buffer.from(stored.hash, 'hex'));
}

export async function setPassword(db: Knex, password: string): Promise<void> {
  await writeServerValue(db, PASSWORD_KEY, await hashPassword(password));
}

/** Whoever knew the old password is signed out, but for `keptToken`'s session. Returns how many sessions ended. */
export async function replacePassword(db: Knex, password: string, keptToken?: string): Promise<number> {
  const hash = await hashPassword(password);
  return db.transaction(async (trx) => {
    await writeServerValue(trx, PASSWORD_KEY, hash);
    return endSessionsOf(trx, ADMIN_USER.id, keptToken);
  });
}

export function newPassword(): string {
  return Array.from({ length: 4 }, () => randomText('abcdefghjkmnpqrstuvwxyz23456789', 4)).join('-');
}

/** Applies the configured password, or makes one on the first start. Returns a new one, to be shown once. */
export async function ensurePassword(db: Knex, configured: string | undefined): Promise<string | undefined> {
  if (await readServerValue(db, PASSWORD_KEY, passwordHash)) {
    if (configured !== undefined && !(await isPassword(db, ADMIN_USER.id, configured)))
      await replacePassword(db, configured);
    return undefined;
  }
  if (configured !== undefined) return setPassword(db, configured).then(() => undefined);
  const password = newPassword();
  const value = JSON.stringify(await hashPassword(password));
  // Of several servers that start together, only the one whose password was stored may print it.
  const inserted = await db('serverValues')
    .insert({ key: PASSWORD_KEY, value })
    .onConflict('key')
    .ignore()
    .returning('key');
  return inserted.length > 0 ? password : undefined;
}

export async function hashPassword(password: string): Promise<PasswordHash> {
  const parameters = { salt: randomBytes(16).toString('hex'), cost: COST };
  return { ...parameters, hash: (await derive(password, parameters)).toString('hex') };
}

function derive(password: string, { salt, cost }: Omit<PasswordHash, 'hash'>): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, 32, cost, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}
