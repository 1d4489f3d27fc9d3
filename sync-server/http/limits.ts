import type { Knex } from 'knex';
import type { Context } from 'koa';
import { RateLimiterPostgres, RateLimiterRes } from 'rate-limiter-flexible';
import { counted } from '#shared-types/values/words.ts';
import { networkOf } from './address.ts';
import { HttpError } from './errors.ts';

interface LimitTerms {
  name: string;
  attempts: number;
  minutes: number;
  /** What is counted, for the refusal: "Too many …". */
  noun: string;
}

export type Caller = Pick<Context, 'ip' | 'set'>;

interface Limit {
  /** Counts an attempt from this address, and throws a 429 when it is one too many. */
  count(ctx: Caller): Promise<void>;
  /** Takes back the count of an attempt that proved honest. */
  forgive(ctx: Caller): Promise<void>;
}

/** Counts live in the database, so that several servers share them. */
export function createLimit(db: Knex, { name, attempts, minutes, noun }: LimitTerms): Limit {
  const limiter = new RateLimiterPostgres({
    storeClient: db,
    storeType: 'knex',
    tableName: 'rateLimits',
    tableCreated: true,
    clearExpiredByTimeout: false,
    keyPrefix: name,
    points: attempts,
    duration: minutes * 60,
  });
  return {
    async count(ctx) {
      try {
        await limiter.consume(networkOf(ctx.ip));
      } catch (outcome) {
        if (!(outcome instanceof RateLimiterRes)) throw outcome;
        const seconds = Math.ceil(outcome.msBeforeNext / 1000);
        ctx.set('Retry-After', String(seconds));
        throw new HttpError(
          429,
          'too_many_requests',
          `Too many ${noun}. Try again in ${counted(Math.ceil(seconds / 60), 'minute')}.`,
        );
      }
    },
    async forgive(ctx) {
      await limiter.reward(networkOf(ctx.ip));
    },
  };
}
