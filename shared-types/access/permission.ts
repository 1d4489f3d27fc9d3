import type { Command, Envelope } from '../commands/command.ts';
import { parseOrRefuse, Refusal } from '../commands/refusal.ts';
import type { RowSource } from '../commands/row-source.ts';
import type { Role } from './person.ts';

export const OWNERS_ONLY = 'Only an owner can do that';

type Attempt = Pick<Envelope, 'input' | 'accepts'>;

/** Throws a `Refusal` if that turns on an input which is not valid. */
export async function mayRun(
  role: Role,
  command: Command,
  attempt: Attempt,
  rows: RowSource,
): Promise<boolean> {
  if (role === 'owner') return true;
  if (!command.allowsPacker || attempt.accepts) return false;
  return command.allowsPacker(parseOrRefuse(command.input, attempt.input), rows);
}

export async function refuseUnlessPermitted(...attempt: Parameters<typeof mayRun>): Promise<void> {
  if (!(await mayRun(...attempt))) throw new Refusal('forbidden', OWNERS_ONLY);
}
