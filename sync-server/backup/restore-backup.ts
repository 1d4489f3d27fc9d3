import type { Knex } from 'knex';
import pg from 'pg';
import { isDiskFull } from '#db/disk.ts';
import { lockSchema, migrate } from '#db/migrate.ts';
import { allowPauses } from '#db/time-limits.ts';
import type { Chunk } from '#shared-types/backups/archive-format.ts';
import type { RecoveryStatus } from '#shared-types/sync/protocol.ts';
import { PASSWORD_KEY } from '../access/password.ts';
import { holdStaff, readHold, releaseStaff } from '../access/staff-hold.ts';
import { reportOldResults } from '../data/report-old-results.ts';
import { SECRET_KEYS, writeServerValue } from '../data/server-values.ts';
import { readSyncState } from '../data/sync-state.ts';
import { createLog } from '../log.ts';
import { statusOf } from '../recovery/recovery.ts';
import { reportRebuild } from '../recovery/report-losses.ts';
import {
  awaitDevices,
  awaitNothing,
  replayLaterWork,
  setAsideLaterWork,
} from '../recovery/start-recovery.ts';
import { openCheckpoint } from '../shop-log/checkpoint.ts';
import { queueOpenOrders } from '../woocommerce/write-back/queue.ts';
import { BackupRefused, readArchive, type Header } from './archive.ts';
import { COPIED_KEY } from './copies.ts';
import { holdsData } from './holds-data.ts';
import { discoverTables, quoted, withoutForeignKeys, type Column } from './introspection.ts';
import { keepAccess, readAccess } from './keep-access.ts';
import { loadDeviceBackup } from './load-device-backup.ts';
import { withReplayChoice } from './replay-choice.ts';
import { saveArchive } from './save-archive.ts';
import { writeBackup } from './write-backup.ts';

interface RestoreOptions {
  /** Go ahead even if the database holds a shop. */
  overwrite?: boolean;
  /** False drops the work that was done after the backup was made, whoever holds it. */
  replay?: boolean;
  /** No work was done after the backup was made, so the public pages need not wait for any. */
  isUpToDate?: boolean;
  clock?: () => Date;
  /** Where to keep a backup of the shop that is overwritten. */
  safetyCopyPath?: string;
}

export interface Restored {
  createdAt: string;
  /** The name of the device that saved it, unless the server did. */
  savedOn: string | undefined;
  hasOverwritten: boolean;
  /** Tables that shared the backed-up database, and that no migration of ours makes. */
  skippedTables: string[];
  recovery: RecoveryStatus | null;
  areStaffHeld: boolean;
}

/** Replaces everything in an open database, in one transaction. If it throws, nothing has changed. */
export async function restoreBackup(
  db: Knex,
  path: string,
  {
    overwrite = false,
    replay = true,
    isUpToDate = false,
    safetyCopyPath,
    clock = () => new Date(),
  }: RestoreOptions = {},
): Promise<Restored> {
  const backedUpFiles: string[] = [];
  const header = await readArchive(path, ({ table, columns, rows }) => {
    if (table === 'fileContents')
      backedUpFiles.push(...rows.flatMap((row) => row[columns.indexOf('id')] ?? []));
  });
  return db.transaction(async (trx) => {
    await allowPauses(trx);
    await lockSchema(trx);
    const tables = [...(await discoverTables(trx)).keys()];
    // A server that was left running must write nothing between the safety copy and the restore.
    await trx.raw(`lock table ${tables.map(quoted).join(', ')}`);
    const hasOverwritten = await holdsData(trx);
    if (hasOverwritten && !overwrite)
      throw new BackupRefused('This database already holds a shop. Add --overwrite to replace it.');
    if (hasOverwritten && safetyCopyPath) await saveArchive(safetyCopyPath, (file) => writeBackup(trx, file));
    // The backup's password may be one that was changed to shut somebody out, and it has no store secrets.
    const keptKeys = hasOverwritten ? [PASSWORD_KEY, COPIED_KEY, ...Object.values(SECRET_KEYS)] : [];
    const kept = await trx('serverValues')
      .whereIn('key', keptKeys)
      .select<{ key: string; value: unknown }[]>();

    const overwritten = await readSyncState(trx);
    const overwrittenAccess = await readAccess(trx);
    if (replay) await setAsideLaterWork(trx, backedUpFiles);

    const skipped = new Set<string>();
    await withReplayChoice(trx, replay, async () => {
      await trx.raw(`drop table ${tables.map(quoted).join(', ')}`);
      await (header.formatVersion === 1
        ? loadServerBackup(trx, path, header, skipped)
        : loadDeviceBackup(trx, path, header));
      await migrate(trx);
    }).catch((error: unknown) => {
      if (!(error instanceof pg.DatabaseError) || isDiskFull(error)) throw error;
      const place = error.table ? ` in "${error.table}"` : '';
      throw new BackupRefused(`The database refused ${path} (PostgreSQL error ${error.code}${place}).`);
    });
    await refuseToLose(trx, tables);
    // With no password, nobody can sign in until the command line or the server has made a new one.
    if (!isUpToDate) await trx('serverValues').where({ key: PASSWORD_KEY }).delete();
    for (const { key, value } of kept) await writeServerValue(trx, key, value);

    const services = { db: trx, clock, log: createLog() };
    const before = overwritten.shopId === (await readSyncState(trx)).shopId ? overwritten : undefined;
    // A shop that was rebuilt once already has a log that holds nothing of this device's rows, and can go on top of them.
    if (
      before &&
      header.formatVersion === 2 &&
      header.checkpoint &&
      !openCheckpoint(before, header.checkpoint)
    )
      await trx('syncState').update({ slipSecret: before.slipSecret });
    const access = before && overwrittenAccess;
    if (access) await releaseStaff(trx);
    else if (!isUpToDate) await holdStaff(trx, (await readSyncState(trx)).version);
    if (!replay) await awaitNothing(services);
    if (replay && !isUpToDate) await awaitDevices(services, header.createdAt, before);
    await reportOldResults(services);
    if (replay && before) await replayLaterWork(services, before);
    if (access && (!replay || header.formatVersion === 2)) await keepAccess(services, access);
    await queueOpenOrders(trx, clock());
    const savedOn = header.formatVersion === 2 ? header.device.name : undefined;
    if (savedOn !== undefined) await reportRebuild(services, savedOn);
    const recovery = statusOf((await readSyncState(trx)).recovery);
    const areStaffHeld = Boolean((await readHold(trx)) && (await trx('staff').first('id')));
    return {
      areStaffHeld,
      createdAt: header.createdAt,
      savedOn,
      hasOverwritten,
      skippedTables: [...skipped],
      recovery,
    };
  });
}

/** Makes the schema as it was and loads the rows, for the later migrations to carry forward. */
async function loadServerBackup(
  trx: Knex.Transaction,
  path: string,
  header: Header,
  skipped: Set<string>,
): Promise<void> {
  await migrate(trx, header.migrations.length);
  const tables = await discoverTables(trx);
  for (const table of tables.keys()) if (table.startsWith('knex_')) tables.delete(table);
  await withoutForeignKeys(trx, async () => {
    for (const table of tables.keys()) await trx(table).delete();
    await readArchive(path, async (chunk) => {
      const columns = tables.get(chunk.table);
      if (columns) await insertChunk(trx, chunk, columns);
      else skipped.add(chunk.table);
    });
  });
  for (const [table, columns] of tables) {
    for (const { name, sequence } of columns)
      if (sequence) await trx.raw('select setval(?, max(??)) from ??', [sequence, name, table]);
  }
}

async function insertChunk(
  trx: Knex,
  { table, columns: names, rows }: Chunk,
  columns: Column[],
): Promise<void> {
  const values = names.map((name, index) => {
    const type = columns.find((column) => column.name === name)?.type;
    if (!type)
      throw new BackupRefused(`The backup's "${table}" has a column that this release does not know.`);
    return type === 'bytea' ? `decode(texts ->> ${index}, 'base64')` : `(texts ->> ${index})::${type}`;
  });
  await trx.raw(
    `insert into ${quoted(table)} (${names.map(quoted).join(', ')}) overriding system value
     select ${values.join(', ')} from jsonb_array_elements(?) as texts`,
    [JSON.stringify(rows)],
  );
}

async function refuseToLose(trx: Knex, dropped: string[]): Promise<void> {
  const rebuilt = await discoverTables(trx);
  const foreign = dropped.filter((table) => !rebuilt.has(table));
  if (foreign.length > 0) {
    throw new BackupRefused(
      `This database also holds another program's tables (${foreign.join(', ')}). Restore into a database of its own.`,
    );
  }
}
