import pg from 'pg';
import { pino, type DestinationStream, type Logger } from 'pino';

/** Only what locates a fault. A database error's other fields quote the row, which may be a customer's. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { table, column, constraint } = error instanceof pg.DatabaseError ? error : ({} as pg.DatabaseError);
  const frames = (error.stack ?? '').replace(error.message, '').split('\n');
  return {
    type: error.name,
    code: Reflect.get(error, 'code') as unknown,
    message: withoutValues(error.message),
    table,
    column,
    constraint,
    stack: frames.filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line)).join('\n'),
  };
}

/** Parsers and the database quote the value that they stumbled on, and an address can hold a key or an email. */
function withoutValues(message: string): string {
  return message
    .replace(/"[^]*"/, '"…"')
    .slice(0, 300)
    .replace(/\S*(:\/\/|@)\S*/g, '…');
}

/** A log that cannot be written, as on a full disk, must not stop the server. */
function standardOutput(): DestinationStream {
  return pino.destination({ sync: true, maxLength: 1024 * 1024 }).on('error', () => {});
}

export function createLog(destination = standardOutput()): Logger {
  return pino(
    { base: null, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err: describeError } },
    destination,
  );
}
