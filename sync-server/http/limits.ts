import { createHash } from 'node:crypto';
import type { Knex } from 'knex';
import type { Context } from 'koa';
import { counted } from '#shared-types/values/words.ts';
import { networkOf } from './address.ts';
import { HttpError } from './errors.ts';

interface LimitOptions {
  name: string;
  attempts: number;
  minutes: number;
  /** What is counted, for the refusal: "Too many …". */
  noun: string;
  /** Whose allowance it is, if not that of the caller's address. */
  owner?: string;
}

export type Caller = Pick<Context, 'ip' | 'set'>;

export interface Limit {
  /** Counts an attempt, and throws a 429 when it is one too many. Attempts with the same `subject` count once. */
  count(ctx: Caller, subject?: string): Promise<void>;
  /**
   * Counts nothing, but throws the same 429 when the allowance is used up. Call it for a right guess too, or the 429s
   * would reveal which guess was right.
   */
  admit(ctx: Caller): Promise<void>;
}

/** One statement, so that attempts which come together, at any server, are judged one after another. */
const ATTEMPT = `
  insert into "rateLimits" as tally (key, points, expire, seen) values (:key, :points, :expire, :seen)
  on conflict (key) do update set
    points = case when :isFresh then excluded.points when :isRepeat then tally.points else tally.points + excluded.points end,
    seen = case when :isFresh then excluded.seen when :isRepeat then tally.seen else tally.seen || excluded.seen end,
    expire = case when :isFresh then excluded.expire else tally.expire end
  where :isFresh or :isRepeat or tally.points < :attempts
  returning key`
  .replaceAll(':isFresh', '(tally.expire <= :now or tally.points = 0)')
  .replaceAll(':isRepeat', '(tally.seen && excluded.seen)');

/** Counts live in the database, so that several servers share them. */
export function createLimit(db: Knex, { name, attempts, minutes, noun, owner }: LimitOptions): Limit {
  async function attempt(ctx: Caller, points: number, subject?: string): Promise<void> {
    const key = `${name}:${owner ?? networkOf(ctx.ip)}`;
    const now = Date.now();
    // A subject may be an order number or an email, which have no place in this table.
    const seen = subject === undefined ? [] : [createHash('sha256').update(subject).digest('base64')];
    const values = { key, points, seen, attempts, now, expire: now + minutes * 60_000 };
    if ((await db.raw<{ rows: unknown[] }>(ATTEMPT, values)).rows.length > 0) return;

    const tally = await db('rateLimits').where({ key }).first<{ expire: number } | undefined>('expire');
    const seconds = Math.max(1, Math.ceil(((tally?.expire ?? now) - now) / 1000));
    ctx.set('Retry-After', String(seconds));
    throw new HttpError(
      429,
      'too_many_requests',
      `Too many ${noun}. Try again in ${counted(Math.min(minutes, Math.ceil(seconds / 60)), 'minute')}.`,
    );
  }
  return { count: (ctx, subject) => attempt(ctx, 1, subject), admit: (ctx) => attempt(ctx, 0) };
}
