import type { PGlite } from '@electric-sql/pglite';

/** How PGlite leaves a query that merely failed. */
const QUERY_FAILED = 100;

/**
 * PGlite swallows its engine's death, as when the log cannot be written, and then spins for ever on the next query.
 * This makes the query in hand throw instead.
 */
export function throwOnCrash({ Module: module }: PGlite): void {
  const [step, unwind] = [module._PostgresMainLoopOnce, module.stackRestore];
  let stoppage: unknown;
  module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status !== QUERY_FAILED) stoppage = error;
      throw error;
    }
  };
  // PGlite calls this with every error that it catches, so it is the only hook there is.
  module.stackRestore = (pointer) => {
    if (stoppage) throw stoppage;
    return unwind(pointer);
  };
}

/** The wire protocol's "error", then "ready for a query": how a stopped engine answers everything. */
export function refusal(code: string, message: string): Buffer {
  const fields = Buffer.from(`SERROR\0C${code}\0M${message}\0\0`);
  const head = Buffer.from('E0000');
  head.writeInt32BE(fields.length + 4, 1);
  return Buffer.concat([head, fields, Buffer.from('Z\0\0\0\x05I')]);
}
