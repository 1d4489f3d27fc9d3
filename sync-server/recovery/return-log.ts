import type { Knex } from 'knex';
import type { ReturnLogReply, ReturnLogRequest } from '#shared-types/sync/protocol.ts';
import { findAccount } from '../access/people.ts';
import { isRevoked, revokedIds } from '../access/revocations.ts';
import { readHold, releaseStaff } from '../access/staff-hold.ts';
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
  { part, isAll, personId, wasShutOut }: ReturnLogRequest,
): Promise<ReturnLogReply> {
  const { db } = services;
  const replays = await shouldReplay(db, checkpoint);
  let next = replays ? await wantedFrom(db, checkpoint) : null;
  if (part?.from === next) {
    await replayEntries(services, part.entries);
    next = part.to;
    await execute(services, SERVER_AUTHOR, async (writer) => {
      await writer.trx('returnedLogs').insert({ id: checkpoint.id, next }).onConflict('id').merge();
      if (next === null && checkpoint.lastLoggedId) await noteGaps(writer, [checkpoint.lastLoggedId]);
    });
  }
  if (next !== null) return { next };
  const reach = checkpoint.wasRecovering ? undefined : checkpoint.version;
  const wasWaiting = (await readSyncState(db)).recovery !== null;
  await stopAwaiting(services, isAll ? checkpoint.deviceId : null, reach);
  if (replays && !wasShutOut && reach !== undefined) await releaseStaffAt(db, reach, wasWaiting);
  if (await isRevoked(db, checkpoint.deviceId)) return { next, shutOut: 'revoked' };
  const person = personId === undefined ? undefined : await findAccount(db, personId);
  return { next, shutOut: person?.isDisabled ? 'disabled' : undefined };
}

/** A log that reaches the backup, or that ends the wait, has brought back who was disabled. */
async function releaseStaffAt(db: Knex, reach: number, wasWaiting: boolean): Promise<void> {
  const hold = await readHold(db);
  if (!hold) return;
  const { recovery } = await readSyncState(db);
  if ((wasWaiting && !recovery) || (reach >= hold.version && !recovery?.gaps.length)) await releaseStaff(db);
}

/** A device has given back all that it holds. `reach` is the version up to which its log vouches for the shop. */
export async function stopAwaiting(services: Services, deviceId: string | null, reach = -1): Promise<void> {
  if (!(await readSyncState(services.db)).recovery) return;
  await execute(services, SERVER_AUTHOR, async (writer) => {
    const { awaited, anyLogFrom } = writer.recovery;
    // The log may have brought back a revocation.
    const revoked = reach < 0 ? [] : await revokedIds(writer.trx).clearSelect().pluck<string[]>('id');
    writer.recovery = {
      ...writer.recovery,
      awaited: awaited.filter(({ id }) => id !== deviceId && !revoked.includes(id)),
      anyLogFrom: anyLogFrom !== null && reach < anyLogFrom ? anyLogFrom : null,
    };
  });
}
