import type { Knex } from 'knex';
import type { Cursor, Forked } from '#shared-types/sync/protocol.ts';

/** A cursor that names a commit we never made comes from a history that a restore has undone. */
export async function findFork(db: Knex, cursor: Cursor | null): Promise<Forked | undefined> {
  if (
    !cursor ||
    (await db('commits').where({ version: cursor.version, token: cursor.token }).first('version'))
  )
    return undefined;
  const state = await db('syncState').first<{ replayAfterFork: boolean }>('replayAfterFork');
  return { type: 'forked', replay: state.replayAfterFork };
}
