import type { Standing } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import type { Services } from '../services.ts';
import { idOfCheckpoint, openCheckpoint } from '../shop-log/checkpoint.ts';
import { execute, SERVER_AUTHOR } from '../store/execute.ts';
import { readSyncState } from '../store/sync-state.ts';
import { noteGaps } from './replay.ts';

/**
 * A shop that was rebuilt from a device has a new secret, under which no earlier log opens. One that reaches further
 * than that device's rows did is a gap, which is reported once.
 */
export async function noteUnreadableLogs(services: Services, { shopId, logs }: Standing): Promise<void> {
  if (logs.length === 0) return;
  const state = await readSyncState(services.db);
  if (shopId !== state.shopId) return;
  for (const { checkpoint, version } of logs) {
    if (openCheckpoint(state, checkpoint) || version <= state.rebuiltFrom) continue;
    await execute(services, SERVER_AUTHOR, async (writer) => {
      const log = { id: idOfCheckpoint(checkpoint), next: null };
      const noted = await writer.trx('returnedLogs').insert(log).onConflict('id').ignore().returning('id');
      // No command has this id, so only a person can end the wait.
      if (noted.length > 0) await noteGaps(writer, [newId()]);
    });
  }
}
