import { Mutex } from 'async-mutex';
import type { Knex } from 'knex';
import type { Context } from 'koa';
import { createLimit, type Caller, type Limit } from '../http/limits.ts';
import { knownDeviceOf } from './known-device.ts';
import { isPassword } from './password.ts';

/** For one address, or for one known device. */
const PASSWORD_LIMIT = { name: 'sign-in', attempts: 10, minutes: 10, noun: 'sign-in attempts' };

/** For all strangers together, whatever addresses they claim. One address alone cannot reach it. */
export const PASSWORD_CEILING = {
  name: PASSWORD_LIMIT.name,
  owner: 'strangers',
  attempts: 100,
  minutes: 60,
  noun: 'wrong passwords have been tried, so for now only devices that have signed in before can sign in',
};

type Request = Caller & Pick<Context, 'get' | 'cookies' | 'secure'>;

type PasswordCheck = (ctx: Request, personId: string, password: string) => Promise<boolean>;

/** Every route that checks a password draws on the same allowances of wrong guesses. */
export function limitedPasswordCheck(db: Knex): PasswordCheck {
  // In turn, so that a burst is refused before it costs a hash each. Known devices do not queue behind strangers.
  const [strangers, knownDevices] = [new Mutex(), new Mutex()];
  const strangersLimits = [createLimit(db, PASSWORD_LIMIT), createLimit(db, PASSWORD_CEILING)];

  return async (ctx, personId, password) => {
    async function check(limits: Limit[]): Promise<boolean> {
      for (const limit of limits) await limit.admit(ctx);
      const isRight = await isPassword(db, personId, password);
      // Again, since another server may have counted meanwhile.
      for (const limit of limits) await (isRight ? limit.admit(ctx) : limit.count(ctx));
      return isRight;
    }
    const deviceId = await knownDeviceOf(db, ctx, personId);
    if (deviceId === undefined) return strangers.runExclusive(() => check(strangersLimits));
    const ownLimit = createLimit(db, { ...PASSWORD_LIMIT, owner: `device ${deviceId}` });
    return knownDevices.runExclusive(() => check([ownLimit]));
  };
}

export async function forgetWrongPasswords(db: Knex): Promise<void> {
  await db('rateLimits')
    .whereRaw('starts_with(key, ?)', [`${PASSWORD_LIMIT.name}:`])
    .delete();
}
