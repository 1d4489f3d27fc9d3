import { pino, type DestinationStream, type Logger } from 'pino';

/** Only what locates a fault. A database error's other fields quote the row, which may be a customer's. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return { type: error.name, code: Reflect.get(error, 'code') as unknown, stack: error.stack };
}

export function createLog(destination?: DestinationStream): Logger {
  return pino(
    { base: null, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err: describeError } },
    destination,
  );
}
