import type { Knex } from 'knex';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { HttpError } from '../http/errors.ts';
import type { Recovery } from '../recovery/recovery.ts';

/** The one row that says which shop this is and where its history stands. */
export interface SyncState {
  /** The newest commit. */
  version: number;
  token: string;
  schema: number;
  shopId: string;
  slipSecret: string;
  /** The shop began under a release that had no log, whose tablets do not know its id. */
  predatesLog: boolean;
  /** If the shop was rebuilt from a device, the version of that device's rows. Otherwise 0. */
  rebuiltFrom: number;
  lastLoggedId: string | null;
  /** Null unless work is still to come back after a restore. */
  recovery: Recovery | null;
}

export async function readSyncState(db: Knex, { lock = false } = {}): Promise<SyncState> {
  const query = db('syncState').first<SyncState>();
  const state = await (lock ? query.forUpdate() : query);
  // One of several servers can be left running while a newer one migrates their database.
  if (state.schema !== SCHEMA_VERSION)
    throw new HttpError(
      503,
      'unavailable',
      'A newer release has migrated the database. Upgrade this server.',
    );
  return state;
}
