import pg from 'pg';

/** PostgreSQL's "connection exception", "too many connections", "shutting down or starting" and two time-outs, and the network's own. */
const OUTAGE_CODE =
  /^(08...|53300|57P0[123]|55P03|25P03|E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN))$/;

/** `pg` and knex give no code when a connection ends without a word, or none can be had. */
const OUTAGE_MESSAGE =
  /Connection terminated|has encountered a connection error|timeout expired$|Timeout acquiring a connection/;

/** Whether a query failed because the database could not be reached, so that the same query may work later. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code } = error as { code?: string };
  // PgBouncer gives this code to all its troubles. From PostgreSQL, which names a routine, it means a malformed query.
  if (code === '08P01') return !(error instanceof pg.DatabaseError && error.routine);
  return code === undefined ? OUTAGE_MESSAGE.test(error.message) : OUTAGE_CODE.test(code);
}
