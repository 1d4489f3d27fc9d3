import type { Knex } from 'knex';
import { sniffFileType } from '#shared-types/files/file-rules.ts';
import { execute, executeWithFiles, SERVER_AUTHOR } from '../data/execute.ts';
import { readSyncState, type SyncState } from '../data/sync-state.ts';
import type { PreparedFile } from '../files/prepare-file.ts';
import type { Services } from '../services.ts';
import { logPages } from '../shop-log/stored-log.ts';
import { devicesInUse } from './devices-in-use.ts';
import { NOTHING_AWAITED } from './recovery.ts';
import { noteGaps, replayEntries } from './replay.ts';
import { stopAwaiting } from './return-log.ts';

/** For a shop that has just been restored: waits for the devices that were in use when its backup was made. */
export async function awaitDevices(
  services: Services,
  backedUpAt: string,
  before?: SyncState,
): Promise<void> {
  await execute(services, SERVER_AUTHOR, async (writer) => {
    const inUse = await devicesInUse(writer.trx, backedUpAt);
    // The backup, or the shop that it replaced, may have been waiting for others.
    const all = [...writer.recovery.awaited, ...(before?.recovery?.awaited ?? []), ...inUse];
    const awaited = [...new Map(all.map((device) => [device.id, device])).values()];
    const { version } = await readSyncState(writer.trx);
    writer.recovery = { ...writer.recovery, awaited, anyLogFrom: awaited.length > 0 ? null : version };
  });
}

/** For a restore that undoes work on purpose. */
export async function awaitNothing(services: Services): Promise<void> {
  await execute(services, SERVER_AUTHOR, (writer) => Promise.resolve((writer.recovery = NOTHING_AWAITED)));
}

/** Within the restore's transaction, before the tables are dropped: keeps the log, and the files that the backup lacks. */
export async function setAsideLaterWork(trx: Knex, backedUpFiles: string[]): Promise<void> {
  await trx.raw('create temporary table "laterLog" on commit drop as select * from log');
  await trx.raw('create index on "laterLog" (version)');
  await trx.raw('create temporary table "laterFiles" (like "fileContents") on commit drop');
  await trx.raw('insert into "laterFiles" select * from "fileContents" where id <> all(?)', [backedUpFiles]);
}

/** Replays what was set aside, as a tablet's log would be. */
export async function replayLaterWork(services: Services, before: SyncState): Promise<void> {
  const { db } = services;
  for (const id of await db('laterFiles').pluck<string[]>('id')) {
    const file = await db('laterFiles').where({ id }).first<Omit<PreparedFile, 'contentType'>>();
    const contentType = sniffFileType(file.bytes);
    if (contentType)
      await executeWithFiles(services, SERVER_AUTHOR, [{ ...file, contentType }], () => Promise.resolve());
  }
  for await (const sealed of logPages(db, 0, 'laterLog')) await replayEntries(services, sealed);
  await execute(services, SERVER_AUTHOR, (writer) =>
    noteGaps(writer, before.lastLoggedId ? [before.lastLoggedId] : []),
  );
  if (!before.recovery) await stopAwaiting(services, null, before.version);
}
