import type { SyncPosition } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { execute, SERVER_AUTHOR } from '../data/execute.ts';
import { readSyncState } from '../data/sync-state.ts';
import { HttpError } from '../http/errors.ts';
import type { Services } from '../services.ts';
import { idOfCheckpoint, openCheckpoint } from '../shop-log/checkpoint.ts';
import { findFork } from '../sync/fork.ts';
import { noteGaps } from './replay.ts';

/**
 * A shop that was rebuilt from a device has a new secret, under which no earlier log opens. One that reaches further
 * than that device's rows did is a gap, which is reported once. If its tablet still has its rows, they are the last
 * copy of that work, so it is stopped before a pull replaces them.
 */
export async function checkUnreadableLogs(services: Services, position: SyncPosition): Promise<void> {
  const { db } = services;
  const state = await readSyncState(db);
  if (position.shopId !== state.shopId) return;
  const ahead = position.logs.filter(
    ({ checkpoint, version }) => version > state.rebuiltFrom && !openCheckpoint(state, checkpoint),
  );
  if (ahead.length === 0) return;
  if (position.cursor && !(state.rebuiltFrom > 0 && (await findFork(db, state, position))?.replay)) return;
  for (const { checkpoint } of ahead) {
    const log = { id: idOfCheckpoint(checkpoint), next: null };
    await execute(services, SERVER_AUTHOR, async (writer) => {
      const noted = await writer.trx('returnedLogs').insert(log).onConflict('id').ignore().returning('id');
      // No command has this id, so the gap never closes by itself. A person must confirm the restore.
      if (noted.length > 0) await noteGaps(writer, [newId()]);
    });
  }
  if (position.cursor)
    throw new HttpError(
      409,
      'ahead_of_server',
      'This device holds later work than the server was rebuilt from',
    );
}
