import { Button } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { backupStatus } from '#shared-types/backups/backup-status.ts';
import { useServerReply } from '../../data/use-server-reply.ts';
import { ServerProblem } from '../../domain-ui/server-problem.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import { DailyBackups } from './daily-backups.tsx';
import { DeviceBackupPanel } from './device-backup-panel.tsx';

export function BackupSettings(): ReactElement {
  const status = useServerReply('/api/backups', backupStatus);
  return (
    <>
      <ServerProblem reply={status} />
      <Panel title="Back up now">
        <span>
          One file holds the whole shop: records, history, COAs and pictures. Keep a copy away from the
          server, and keep it private: it holds customers' details.
        </span>
        <Row>
          {/* A plain link, so that the browser streams it to disk however large it is. */}
          <Button
            as="a"
            href="/api/backup"
            download
            appearance="primary"
            icon={<ArrowDownloadRegular />}
            disabled={!status.value}
          >
            Download Backup
          </Button>
        </Row>
      </Panel>
      {!status.problem && <DailyBackups status={status.value} />}
      <DeviceBackupPanel />
      <Panel title="Restoring">
        <span>
          Stop the server, and run <Code>batch-tracker restore FILE</Code> on it.
        </span>
        <Quiet>
          Then sign each tablet in again. Each gives back the work that it did after the backup was made.
        </Quiet>
        <Quiet>
          A backup leaves out the store's keys. After a restore into a new database, enter them again in
          Settings → Store.
        </Quiet>
      </Panel>
    </>
  );
}
