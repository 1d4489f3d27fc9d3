import type { Standing } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { HttpError } from '../http/errors.ts';
import type { Services } from '../services.ts';
import { idOfCheckpoint, openCheckpoint } from '../shop-log/checkpoint.ts';
import { execute, SERVER_AUTHOR } from '../store/execute.ts';
import { readSyncState } from '../store/sync-state.ts';
import { findFork } from '../sync/fork.ts';
import { noteGaps } from './replay.ts';

/**
 * A shop that was rebuilt from a device has a new secret, under which no earlier log opens. One that reaches further
 * than that device's rows did is a gap, which is reported once. If its tablet still has its rows, they are the last
 * copy of that work, so it is stopped before a pull replaces them.
 */
export async function checkUnreadableLogs(services: Services, standing: Standing): Promise<void> {
  const { db } = services;
  const state = await readSyncState(db);
  if (standing.shopId !== state.shopId) return;
  const ahead = standing.logs.filter(
    ({ checkpoint, version }) => version > state.rebuiltFrom && !openCheckpoint(state, checkpoint),
  );
  if (ahead.length === 0) return;
  if (standing.cursor && !(state.rebuiltFrom > 0 && (await findFork(db, state, standing))?.replay)) return;
  for (const { checkpoint } of ahead) {
    const log = { id: idOfCheckpoint(checkpoint), next: null };
    await execute(services, SERVER_AUTHOR, async (writer) => {
      const noted = await writer.trx('returnedLogs').insert(log).onConflict('id').ignore().returning('id');
      // No command has this id, so only a person can end the wait.
      if (noted.length > 0) await noteGaps(writer, [newId()]);
    });
  }
  if (standing.cursor)
    throw new HttpError(
      409,
      'ahead_of_server',
      'This device holds later work than the server was rebuilt from',
    );
}
