/** PostgreSQL's "connection exception", "too many connections" and "shutting down or starting", and the network's own. */
const OUTAGE_CODE =
  /^(08(?!P01)...|53300|57P0[123]|E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN))$/;

/** `pg` and knex give no code when a connection ends without a word, or none can be had. */
const OUTAGE_MESSAGE =
  /Connection terminated|has encountered a connection error|timeout expired$|Timeout acquiring a connection/;

/** Whether a query failed because the database could not be reached, so that the same query may work later. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code } = error as { code?: string };
  return code === undefined ? OUTAGE_MESSAGE.test(error.message) : OUTAGE_CODE.test(code);
}
