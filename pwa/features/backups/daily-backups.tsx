import { Button } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import {
  DAILY_BACKUPS_KEPT,
  type BackupStatus,
  type StoredBackup,
} from '#shared-types/backups/backup-status.ts';
import { sizeInWords } from '#shared-types/backups/size-in-words.ts';
import { Moment } from '../../domain-ui/moment.tsx';
import { DataTable, type Column } from '../../ui/data-table.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';

const KINDS: Record<string, string> = {
  daily: 'Daily',
  before: 'Before a restore',
  after: 'After an upgrade',
};

const COLUMNS: Column<StoredBackup>[] = [
  { header: 'Made', cell: ({ createdAt }) => <Moment at={createdAt} /> },
  {
    header: 'Kind',
    foldsAt: 'phone',
    cell: ({ name }) => KINDS[name.split('-')[0] ?? ''],
  },
  { header: 'Size', width: 110, align: 'end', foldsAt: 'phone', cell: ({ size }) => sizeInWords(size) },
  {
    header: 'Download',
    isHeaderHidden: true,
    width: 72,
    align: 'end',
    cell: ({ name }) => (
      <Button
        as="a"
        href={`/api/backups/${name}`}
        download
        appearance="subtle"
        aria-label={`Download ${name}`}
        icon={<ArrowDownloadRegular />}
      />
    ),
  },
];

/** `status` is undefined while it loads. */
export function DailyBackups({ status }: { status: BackupStatus | undefined }): ReactElement {
  return (
    <Panel title="Daily backups">
      <span>
        The server makes one each day and keeps the last {DAILY_BACKUPS_KEPT}. They are on its own disk, so
        they do not survive the loss of that machine.
      </span>
      {status?.problem && (
        <Notice intent="error" title="The latest daily backup failed.">
          {status.problem} It is tried again every hour.
        </Notice>
      )}
      {status?.lastBackupAt && (
        <Quiet>
          Last made: <Moment at={status.lastBackupAt} />
        </Quiet>
      )}
      {status?.lastBackupAt === null && status.backups.length === 0 && (
        <Quiet>None yet. The first is made shortly after the shop has some data.</Quiet>
      )}
      {status?.backups.length !== 0 && (
        <DataTable
          label="Stored backups"
          columns={COLUMNS}
          items={status?.backups}
          keyOf={({ name }) => name}
          empty={null}
        />
      )}
    </Panel>
  );
}
