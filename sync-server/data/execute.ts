import type { Knex } from 'knex';
import { Coordinator } from '#db/coordinator.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import { TABLE_NAMES } from '#shared-types/commands/tables.ts';
import { registerFile } from '#shared-types/files/register-file.ts';
import { newToken } from '#shared-types/values/random.ts';
import { endStaleSessions } from '../access/stale-sessions.ts';
import type { PreparedFile } from '../files/prepare-file.ts';
import { NOTHING_AWAITED, unlessComplete } from '../recovery/recovery.ts';
import type { Services } from '../services.ts';
import { sealEntries } from '../shop-log/entries.ts';
import { queueChanges, queueOpenOrders } from '../woocommerce/write-back/queue.ts';
import { eraseCustomers } from './erase-customers.ts';
import type { Author } from './history.ts';
import { columnsOf, insertMany } from './rows.ts';
import { readSyncState, type SyncState } from './sync-state.ts';
import { Writer } from './writer.ts';

type DataServices = Pick<Services, 'db' | 'clock'>;
type Work<Result> = (writer: Writer) => Promise<Result>;

export const SERVER_AUTHOR: Author = { deviceId: null, name: 'Server' };

/**
 * The only writer of synced tables. All that `work` runs is one commit, or nothing is.
 * `work` holds the lock that orders commits across processes: it must do no network or file work, and must read
 * through the writer, because the embedded database has no second connection.
 */
export function execute<Result>(services: DataServices, author: Author, work: Work<Result>): Promise<Result> {
  return executeWithFiles(services, author, [], work);
}

/** The same, and the files are saved in that commit. */
export async function executeWithFiles<Result>(
  { db, clock }: DataServices,
  author: Author,
  files: PreparedFile[],
  work: Work<Result>,
): Promise<Result> {
  const coordinator = Coordinator.of(db);
  return coordinator.write(db, async (trx) => {
    for (const { id, bytes, displayBytes } of files.toSorted((a, b) => a.id.localeCompare(b.id))) {
      coordinator.ensureRoom(2 * bytes.length);
      await trx('fileContents').insert({ id, bytes, displayBytes }).onConflict('id').ignore();
    }
    const state = await readSyncState(trx, { lock: true });
    const writer = new Writer(trx, clock(), author);
    writer.recovery = state.recovery ?? NOTHING_AWAITED;
    for (const { id, contentType, bytes } of files)
      await writer.run(registerFile, { id, contentType, size: bytes.length });
    const result = await work(writer);
    await eraseCustomers(writer);
    await endStaleSessions(writer);
    await queueChanges(writer);
    if (state.recovery && !unlessComplete(writer.recovery)) await queueOpenOrders(trx, clock());
    // Unlogged changes are small and the server's own, such as its disk warning, so they skip this check.
    if (writer.logged.length > 0) coordinator.ensureRoom();
    const hasWork = writer.receipts.length + writer.logged.length > 0;
    if (hasWork || !isSame(unlessComplete(writer.recovery), state.recovery)) await commit(trx, writer, state);
    return result;
  });
}

async function commit(trx: Knex, writer: Writer, state: SyncState): Promise<void> {
  let { version } = state;
  for (const table of TABLE_NAMES) {
    // Each row has a version of its own, so that a pull can end a page anywhere.
    const rows = [...writer.rows.written(table).values()].map((row) =>
      Object.assign({}, row, { version: ++version }),
    );
    const updates = ['version', ...columnsOf(table)].map((column) => `"${column}" = excluded."${column}"`);
    await insertMany(trx, table, rows, `on conflict (id) do update set ${updates.join(', ')}`);
  }
  const token = newToken();
  const { entries, lastLoggedId } = sealEntries(writer, state, token);
  const log = entries.map((entry) => ({ ...entry, version: ++version }));
  version++;
  await insertMany(
    trx,
    'receipts',
    writer.receipts.map((receipt, position) => ({ version, position, ...receipt })),
  );
  const recovery = unlessComplete(writer.recovery);
  await trx.raw(
    `with head as (
       update "syncState" set version = :version, token = :token, "lastLoggedId" = :lastLoggedId, recovery = :recovery
       returning version, token
     ), entries as (
       insert into log select version, "expiresAt", decode(sealed, 'base64')
       from json_to_recordset(:log) as entry(version bigint, "expiresAt" timestamptz, sealed text)
     )
     insert into commits select * from head`,
    {
      version,
      token,
      lastLoggedId,
      recovery: recovery && JSON.stringify(recovery),
      log: JSON.stringify(log),
    },
  );
}
