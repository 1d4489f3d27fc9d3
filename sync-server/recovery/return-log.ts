import type { ReturnLogRequest } from '#shared-types/sync/protocol.ts';
import { shouldReplay } from '../backup/replay-choice.ts';
import { execute, SERVER_AUTHOR } from '../data/execute.ts';
import { readSyncState } from '../data/sync-state.ts';
import type { Services } from '../services.ts';
import type { Checkpoint } from '../shop-log/checkpoint.ts';
import { wantedFrom } from '../sync/fork.ts';
import { noteGaps, replayEntries } from './replay.ts';

/**
 * Takes in one part of a tablet's log, and returns the version after which it wants more. The server keeps that
 * count, so that it starts again if the server is restored a second time meanwhile.
 */
export async function returnLog(
  services: Services,
  checkpoint: Checkpoint,
  { part, isAll }: ReturnLogRequest,
): Promise<number | null> {
  const { db } = services;
  let next = (await shouldReplay(db, checkpoint)) ? await wantedFrom(db, checkpoint) : null;
  if (part?.from === next) {
    await replayEntries(services, part.entries);
    next = part.to;
    await execute(services, SERVER_AUTHOR, async (writer) => {
      await writer.trx('returnedLogs').insert({ id: checkpoint.id, next }).onConflict('id').merge();
      if (next === null && checkpoint.lastLoggedId) await noteGaps(writer, [checkpoint.lastLoggedId]);
    });
  }
  if (next === null)
    await stopAwaiting(
      services,
      isAll ? checkpoint.deviceId : null,
      checkpoint.wasRecovering ? undefined : checkpoint.version,
    );
  return next;
}

/** A device has given back all that it holds. `reach` is the version up to which its log vouches for the shop. */
export async function stopAwaiting(services: Services, deviceId: string | null, reach = -1): Promise<void> {
  if (!(await readSyncState(services.db)).recovery) return;
  await execute(services, SERVER_AUTHOR, (writer) => {
    const { awaited, anyLogFrom } = writer.recovery;
    writer.recovery = {
      ...writer.recovery,
      awaited: awaited.filter(({ id }) => id !== deviceId),
      anyLogFrom: anyLogFrom !== null && reach < anyLogFrom ? anyLogFrom : null,
    };
    return Promise.resolve();
  });
}
