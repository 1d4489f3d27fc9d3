import type { Knex } from 'knex';
import type { Cursor, Forked } from '#shared-types/sync/protocol.ts';
import { shouldReplay } from '../backup/replay-choice.ts';

/** A cursor that names a commit we never made comes from a history that a restore has undone. */
export async function findFork(db: Knex, cursor: Cursor | null): Promise<Forked | undefined> {
  if (
    !cursor ||
    (await db('commits').where({ version: cursor.version, token: cursor.token }).first('version'))
  )
    return undefined;
  return { type: 'forked', replay: await shouldReplay(db, cursor) };
}
