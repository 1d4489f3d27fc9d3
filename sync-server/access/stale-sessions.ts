import { isSame } from '#shared-types/commands/edit.ts';
import type { Writer } from '../data/writer.ts';
import { endSessionsOf } from './sessions.ts';

/** Runs before each commit, so that a replayed log signs out a disabled person, or an old password, as the route does. */
export async function endStaleSessions(writer: Writer): Promise<void> {
  for (const { id, isDisabled, password } of writer.rows.written('staff').values()) {
    const was = await writer.stored.get('staff', id);
    // Enabling too: a sign-in that crossed the disabling must not come alive.
    if (was && !isSame([isDisabled, password], [was.isDisabled, was.password]))
      await endSessionsOf(writer.trx, id);
  }
}
