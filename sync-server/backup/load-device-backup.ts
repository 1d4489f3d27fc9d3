import type { Knex } from 'knex';
import { migrate } from '#db/migrate.ts';
import { migrationCountOf } from '#db/migration-source.ts';
import { DEVICE_FILES, type Chunk, type DeviceHeader } from '#shared-types/backups/archive-format.ts';
import { TABLE_NAMES } from '#shared-types/commands/tables.ts';
import { ruleFor } from '#shared-types/files/file-rules.ts';
import { newToken } from '#shared-types/values/random.ts';
import { insertMany } from '../data/rows.ts';
import { prepareFile } from '../files/prepare-file.ts';
import { HttpError } from '../http/errors.ts';
import { BackupRefused, readArchive } from './archive.ts';
import { withoutForeignKeys } from './introspection.ts';

/** Into an empty schema: makes the tables as that device knew them, and fills them. The shop gets a new secret. */
export async function loadDeviceBackup(
  trx: Knex.Transaction,
  path: string,
  header: DeviceHeader,
): Promise<void> {
  const migrations = migrationCountOf(header.schema);
  if (migrations === 0) throw new BackupRefused(`${path} is not a Batch Tracker backup.`);
  await migrate(trx, migrations);

  let version = 0;
  await withoutForeignKeys(trx, async () => {
    await readArchive(path, async (chunk) => {
      if (chunk.table === DEVICE_FILES) return loadFiles(trx, chunk);
      const rows = chunk.rows.map(([json]) => ({
        ...(JSON.parse(json ?? '') as object),
        version: ++version,
      }));
      await insertMany(trx, chunk.table, rows);
    });
  });
  // A file that the device lacks must not be linked to, and one that the old server never got is still in its uploads.
  await trx.raw(`
    delete from "storedFiles" where id not in (select id from "fileContents");
    delete from "fileContents" where id not in (select id from "storedFiles")`);

  const head = { version: Math.max(version, header.version) + 1, token: newToken() };
  await trx('commits').insert(head);
  await trx('syncState').update({
    ...head,
    rebuiltFrom: header.version,
    ...(header.shopId === null ? { predatesLog: true } : { shopId: header.shopId }),
  });
  await addReceipts(trx, header, head.version);
  const { createdAt } = header;
  await trx('devices')
    .insert(
      [header.device, ...header.devicesInUse].map((device) => ({
        ...device,
        createdAt,
        lastSyncAt: createdAt,
      })),
    )
    .onConflict('id')
    .ignore();
}

async function loadFiles(trx: Knex, { rows }: Chunk): Promise<void> {
  for (const [id, base64] of rows) {
    const bytes = Buffer.from(base64 ?? '', 'base64');
    // A device also holds the files that the server refused.
    const file = await prepareFile(bytes, ruleFor(bytes)).catch((error: unknown) => {
      if (!(error instanceof HttpError)) throw error;
    });
    if (file)
      await trx('fileContents')
        .insert({ id, bytes, displayBytes: file.displayBytes })
        .onConflict('id')
        .ignore();
  }
}

/**
 * A tablet may never have heard that a command of its own was applied, and send it again. A command that added to
 * anything left a row with an id made from its own, so those ids stand in for the lost receipts.
 */
async function addReceipts(
  trx: Knex,
  { appliedIds, createdAt }: DeviceHeader,
  version: number,
): Promise<void> {
  const rowIds = TABLE_NAMES.map((table) => `select id from "${table}"`).join(' union all ');
  await trx.raw(
    `insert into receipts (id, version, position, name, outcome, "authorName", "madeAt", "receivedAt", changes)
     select id, :version, 0, 'unknown', 'applied', '', :createdAt, :createdAt, '[]' from (
       select left(id, 36)::uuid as id from (${rowIds}) as rows where id ~ :madeFromCommand
       union select unnest(cast(:appliedIds as uuid[]))
     ) as applied`,
    { version, createdAt, appliedIds, madeFromCommand: '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}[.]' },
  );
}
