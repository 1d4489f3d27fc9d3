import type { Knex } from 'knex';
import type { Cursor, Forked, SyncPosition } from '#shared-types/sync/protocol.ts';
import { shouldReplay } from '../backup/replay-choice.ts';
import type { SyncState } from '../data/sync-state.ts';
import { HttpError } from '../http/errors.ts';
import { openCheckpoint, type Checkpoint } from '../shop-log/checkpoint.ts';

/** A tablet that knows of a commit that we never made holds a history that a restore has undone. Throws if it is another shop's. */
export async function findFork(
  db: Knex,
  state: SyncState,
  { shopId, cursor, logs }: SyncPosition,
): Promise<Forked | undefined> {
  if (shopId !== null && shopId !== state.shopId) throw otherShop();
  if (cursor) {
    const isHead = cursor.version === state.version && cursor.token === state.token;
    if (isHead || (await hasCommit(db, cursor))) return undefined;
    // A tablet with rows but no shop id last synced with release 1.0.
    if (shopId === null && !state.predatesLog) throw otherShop();
    return { type: 'forked', replay: await shouldReplay(db, cursor) };
  }
  for (const checkpoint of logs.flatMap((log) => openCheckpoint(state, log.checkpoint) ?? [])) {
    if ((await wantedFrom(db, checkpoint)) !== null)
      return { type: 'forked', replay: await shouldReplay(db, checkpoint) };
  }
  return undefined;
}

/** The version after which a log's entries have yet to come back. Null if this server has all its work. */
export async function wantedFrom(db: Knex, checkpoint: Checkpoint): Promise<number | null> {
  if (await hasCommit(db, checkpoint)) return null;
  const returned = await db('returnedLogs')
    .where({ id: checkpoint.id })
    .first<{ next: number | null } | undefined>();
  return returned ? returned.next : 0;
}

async function hasCommit(db: Knex, { version, token }: Pick<Cursor, 'version' | 'token'>): Promise<boolean> {
  return (await db('commits').where({ version, token }).first('version')) !== undefined;
}

function otherShop(): HttpError {
  return new HttpError(409, 'other_shop', "This server does not hold this device's shop");
}
