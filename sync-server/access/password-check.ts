import type { Knex } from 'knex';
import { createLimit, type Caller } from '../http/limits.ts';
import { isPassword } from './password.ts';

export const PASSWORD_LIMIT = { name: 'sign-in', attempts: 10, minutes: 10, noun: 'sign-in attempts' };

/** Every route that checks the password draws on one allowance of wrong guesses. */
export function limitedPasswordCheck(db: Knex): (ctx: Caller, password: string) => Promise<boolean> {
  const wrongPasswords = createLimit(db, PASSWORD_LIMIT);
  return async (ctx, password) => {
    // Counted before the check, or a burst of guesses would all be under the limit at once.
    await wrongPasswords.count(ctx);
    const isRight = await isPassword(db, password);
    if (isRight) await wrongPasswords.forgive(ctx);
    return isRight;
  };
}
