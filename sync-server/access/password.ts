import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import type { Knex } from 'knex';
import { z } from 'zod';
import { randomText } from '#shared-types/values/random.ts';
import { readServerValue, writeServerValue } from '../data/server-values.ts';
import { endAllSessions } from './sessions.ts';

export const PASSWORD_KEY = 'password';
/** Stored with each hash, so that it can be raised later. 16 MB of memory, five times over. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

const storedHash = z.object({
  salt: z.string(),
  hash: z.string(),
  cost: z.object({ N: z.int(), r: z.int(), p: z.int() }),
});
type StoredHash = z.infer<typeof storedHash>;

export async function isPassword(db: Knex, password: string): Promise<boolean> {
  const stored = await readServerValue(db, PASSWORD_KEY, storedHash);
  return (
    stored !== undefined && timingSafeEqual(await derive(password, stored), Buffer.from(stored.hash, 'hex'))
  );
}

export async function setPassword(db: Knex, password: string): Promise<void> {
  await writeServerValue(db, PASSWORD_KEY, await hashOf(password));
}

/** Whoever knew the old password is signed out, but for `keptToken`'s session. Returns how many sessions ended. */
export async function replacePassword(db: Knex, password: string, keptToken?: string): Promise<number> {
  const hash = await hashOf(password);
  return db.transaction(async (trx) => {
    await writeServerValue(trx, PASSWORD_KEY, hash);
    return endAllSessions(trx, keptToken);
  });
}

export function newPassword(): string {
  return Array.from({ length: 4 }, () => randomText('abcdefghjkmnpqrstuvwxyz23456789', 4)).join('-');
}

/** Applies the configured password, or makes one on the first start. Returns a new one, to be shown once. */
export async function ensurePassword(db: Knex, configured: string | undefined): Promise<string | undefined> {
  if (await readServerValue(db, PASSWORD_KEY, storedHash)) {
    if (configured !== undefined && !(await isPassword(db, configured)))
      await replacePassword(db, configured);
    return undefined;
  }
  if (configured !== undefined) return setPassword(db, configured).then(() => undefined);
  const password = newPassword();
  const value = JSON.stringify(await hashOf(password));
  // Of several servers that start together, only the one whose password was stored may print it.
  const inserted = await db('serverValues')
    .insert({ key: PASSWORD_KEY, value })
    .onConflict('key')
    .ignore()
    .returning('key');
  return inserted.length > 0 ? password : undefined;
}

async function hashOf(password: string): Promise<StoredHash> {
  const parameters = { salt: randomBytes(16).toString('hex'), cost: COST };
  return { ...parameters, hash: (await derive(password, parameters)).toString('hex') };
}

function derive(password: string, { salt, cost }: Omit<StoredHash, 'hash'>): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, 32, cost, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}
