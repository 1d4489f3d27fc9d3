import { z } from 'zod';
import { clearItem, upsertItem } from '#shared-types/attention/state-items.ts';
import { DEVICE_BACKUP_LACKS } from '#shared-types/backups/archive-format.ts';
import { defineCommand } from '#shared-types/commands/command.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import type { Row } from '#shared-types/commands/tables.ts';
import {
  filesOf,
  missingFileNotice,
  TABLES_WITH_FILES,
  type TableWithFiles,
} from '#shared-types/files/missing-files.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { execute, SERVER_AUTHOR } from '../data/execute.ts';
import type { Writer } from '../data/writer.ts';
import type { Services } from '../services.ts';

/* None of these is logged: what is missing differs from one restore to the next. */

export const reportGap = defineCommand({
  name: 'restore.reportGap',
  title: 'Report work that did not come back',
  input: z.object({ isOpen: z.boolean() }),
  logged: 'never',
  run: (tx, { isOpen }) =>
    isOpen
      ? upsertItem(tx, {
          kind: 'not-restored',
          rowId: 'log',
          standsFor: 'gap',
          facts: 'gap',
          message:
            'Some of the work done since the backup did not come back after the restore. Bring every tablet online, as one may hold it. Otherwise check recent recalls, batch statuses, orders and stock, and enter what is missing again.',
        })
      : clearItem(tx, 'log', 'gap'),
});

const reportFiles = defineCommand({
  name: 'restore.reportFiles',
  title: 'Report files that did not come back',
  input: z.object({ table: z.enum(TABLES_WITH_FILES), rowId: z.string() }),
  logged: 'never',
  async run(tx, { table, rowId }) {
    const row = await tx.get(table, rowId);
    const owner = row && 'batchId' in row ? await tx.get('batches', row.batchId) : row;
    if (!owner || !isLive(owner)) return;
    for (const [hash, label] of filesOf(table, row)) {
      if (await tx.get('storedFiles', hash)) continue;
      await upsertItem(tx, {
        ...missingFileNotice(hash, `The ${label} of ${titleOf(owner)}`),
        table: table === 'labReports' ? 'batches' : table,
        subjectId: owner.id,
      });
    }
  },
});

function titleOf(row: Row<TableWithFiles>): string {
  if ('batchCode' in row) return `batch ${row.batchCode}`;
  return 'dose' in row ? productName(row) : 'the shop';
}

/** The log holds no file's bytes. Each that these commands' records name, and the server lacks, goes under the bell until it is back. */
export async function reportMissingFiles(writer: Writer): Promise<void> {
  for (const table of TABLES_WITH_FILES)
    for (const rowId of writer.rows.written(table).keys()) await writer.run(reportFiles, { table, rowId });
}

const reportDeviceBackup = defineCommand({
  name: 'restore.reportDeviceBackup',
  title: 'Report what a backup from a device lacks',
  input: z.object({ deviceName: z.string() }),
  logged: 'never',
  run: (tx, { deviceName }) =>
    upsertItem(tx, {
      kind: 'not-restored',
      rowId: 'log',
      standsFor: 'rebuilt',
      facts: tx.commandId,
      message: `The shop was rebuilt from what ${deviceName} held. That leaves a gap: it lacks ${DEVICE_BACKUP_LACKS}, and whatever reached the lost server after that device last synced.`,
    }),
});

/** For a shop that was restored from a device's backup. */
export async function reportRebuild(services: Services, deviceName: string): Promise<void> {
  await execute(services, SERVER_AUTHOR, async (writer) => {
    await writer.run(reportDeviceBackup, { deviceName });
    for (const table of TABLES_WITH_FILES)
      for (const rowId of await writer.trx(table).pluck<string[]>('id'))
        await writer.run(reportFiles, { table, rowId });
  });
}
