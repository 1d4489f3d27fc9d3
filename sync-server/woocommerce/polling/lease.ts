import { setTimeout as pause } from 'node:timers/promises';
import type { Knex } from 'knex';
import { newId } from '#shared-types/values/random.ts';
import { StoreFailure } from '../client/store-failure.ts';

const KEY = 'storeLease';
const TERM_SECONDS = 30;
const RENEW_MS = 5000;
const ASK_AGAIN_MS = 250;
const NOW = 'extract(epoch from clock_timestamp())';
const IS_LIVE = `("serverValues".value->>'until')::numeric > ${NOW}`;

/**
 * Runs `work` once no other process is fetching or telling the store. The lease is a row rather than a lock, as a lock would hold on to
 * the embedded database's only connection. That of a killed process runs out by the database's clock.
 */
export async function withLease<Result>(
  db: Knex,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const holder = newId();
  while (!(await take(db, holder)))
    await pause(ASK_AGAIN_MS, undefined, { signal }).catch(() => signal.throwIfAborted());

  const lost = new AbortController();
  let renewal = Promise.resolve();
  const timer = setInterval(() => {
    renewal = renewal.then(async () => {
      if (!(await take(db, holder).catch(() => false)))
        lost.abort(new StoreFailure('The fetch was interrupted. It will start again.'));
    });
  }, RENEW_MS);
  try {
    return await work(AbortSignal.any([signal, lost.signal]));
  } finally {
    clearInterval(timer);
    await renewal;
    await db('serverValues').where({ key: KEY }).whereRaw(`value->>'holder' = ?`, [holder]).delete();
  }
}

export async function isLeased(db: Knex): Promise<boolean> {
  return (await db('serverValues').where({ key: KEY }).whereRaw(IS_LIVE)).length > 0;
}

async function take(db: Knex, holder: string): Promise<boolean> {
  const { rowCount } = await db.raw<{ rowCount: number }>(
    `insert into "serverValues" values (?, jsonb_build_object('holder', ?::text, 'until', ${NOW} + ${TERM_SECONDS}))
     on conflict (key) do update set value = excluded.value
     where "serverValues".value->>'holder' = excluded.value->>'holder' or not ${IS_LIVE}`,
    [KEY, holder],
  );
  return rowCount === 1;
}
