import pg from 'pg';
import { execute, SERVER_AUTHOR } from '../data/execute.ts';
import type { Writer } from '../data/writer.ts';
import type { Services } from '../services.ts';
import type { LoggedCommand } from '../shop-log/entries.ts';

/**
 * Applies commands in one commit. If one breaks it in a way that no rule foresaw, each gets a commit of its own and
 * that one is refused, so that it holds up no other.
 */
export async function commitCommands<Arrival extends LoggedCommand, Result>(
  services: Services,
  arrivals: Arrival[],
  apply: (writer: Writer, arrivals: Arrival[], heldSubjects: Set<string>) => Promise<Result[]>,
): Promise<Result[]> {
  const commit = (some: Arrival[], heldSubjects: Set<string>): Promise<Result[]> =>
    execute(services, SERVER_AUTHOR, (writer) => apply(writer, some, heldSubjects));
  try {
    return await commit(arrivals, new Set());
  } catch (error) {
    if (!isCommandsFault(error)) throw error;
  }

  const results: Result[] = [];
  const heldSubjects = new Set<string>();
  for (const arrival of arrivals) {
    try {
      results.push(...(await commit([arrival], heldSubjects)));
    } catch (error) {
      if (!isCommandsFault(error)) throw error;
      services.log.error({ err: error, commandId: arrival.command.id }, 'A command could not be stored');
      results.push(
        ...(await commit(
          [{ ...arrival, isHeld: undefined, refusal: 'The server could not store it' }],
          heldSubjects,
        )),
      );
    }
  }
  return results;
}

/** Bad data, a broken constraint or a bug, as opposed to an outage, after which the tablet simply tries again. */
function isCommandsFault(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return /^(22|23|54)/.test(error.code ?? '');
  return error instanceof TypeError || error instanceof RangeError;
}
