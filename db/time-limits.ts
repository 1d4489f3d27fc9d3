import type { Knex } from 'knex';

/** How long a server on PostgreSQL puts up with each kind of stall. None limits work that is making progress. */
export interface TimeLimits {
  /** A transaction whose server has gone quiet is ended, which frees its locks. */
  stalledMs: number;
  /** Longer than that, so that a write outlasts a frozen server, and shorter than a tablet waits for a reply. */
  lockMs: number;
  /** After this long with no answer, the database is asked whether it is working on one. */
  silenceMs: number;
  connectMs: number;
}

export const TIME_LIMITS: TimeLimits = {
  stalledMs: 12_000,
  lockMs: 15_000,
  silenceMs: 5000,
  connectMs: 10_000,
};

/** For a transaction that reads or writes files between its queries, as a backup and a restore do. */
export async function allowPauses(trx: Knex): Promise<void> {
  await trx.raw(`set local idle_in_transaction_session_timeout = '1h'`);
}
