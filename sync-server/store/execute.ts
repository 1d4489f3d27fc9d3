import type { Knex } from 'knex';
import { TABLE_NAMES } from '#shared-types/commands/tables.ts';
import { registerFile } from '#shared-types/files/stored-file.ts';
import { newToken } from '#shared-types/values/random.ts';
import type { PreparedFile } from '../files/prepare-file.ts';
import type { Services } from '../services.ts';
import { columnsOf, insertMany } from './rows.ts';
import { Writer } from './writer.ts';

/** Whom history names. `deviceId` is null for the server's own work. */
export interface Author {
  deviceId: string | null;
  name: string;
}

export const SERVER_AUTHOR: Author = { deviceId: null, name: 'Server' };

/**
 * The only writer of synced tables. All that `work` runs is one commit, with `files`, or nothing is.
 * `work` holds the lock that orders commits across processes: it must do no network or file work, and must read
 * through the writer, because the embedded database has no second connection.
 */
export async function execute<Result>(
  { db, clock }: Pick<Services, 'db' | 'clock'>,
  author: Author,
  work: (writer: Writer) => Promise<Result>,
  files: PreparedFile[] = [],
): Promise<Result> {
  return db.transaction(async (trx) => {
    for (const { id, bytes, displayBytes } of files.toSorted((a, b) => a.id.localeCompare(b.id))) {
      await trx('fileContents').insert({ id, bytes, displayBytes }).onConflict('id').ignore();
    }
    const head = await trx('syncState').forUpdate().first<{ version: number }>('version');
    const writer = new Writer(trx, clock());
    for (const { id, contentType, bytes } of files)
      await writer.run(registerFile, { id, contentType, size: bytes.length });
    const result = await work(writer);
    if (writer.receipts.length > 0) await commit(trx, writer, author, head.version);
    return result;
  });
}

async function commit(trx: Knex, writer: Writer, author: Author, headVersion: number): Promise<void> {
  let version = headVersion;
  for (const table of TABLE_NAMES) {
    // Each row has a version of its own, so that a pull can end a page anywhere.
    const rows = [...writer.rows.written(table).values()].map((row) => ({ ...row, version: ++version }));
    const updates = ['version', ...columnsOf(table)].map((column) => `"${column}" = excluded."${column}"`);
    await insertMany(trx, table, rows, `on conflict (id) do update set ${updates.join(', ')}`);
  }
  const head = { version: version + 1, token: newToken() };
  const stamp = {
    version: head.version,
    deviceId: author.deviceId,
    authorName: author.name,
    receivedAt: writer.now,
  };
  await insertMany(
    trx,
    'receipts',
    writer.receipts.map((receipt, position) => ({ ...receipt, ...stamp, position })),
  );
  await trx.raw(
    `with head as (update "syncState" set version = :version, token = :token returning version, token)
     insert into commits select * from head`,
    head,
  );
}
