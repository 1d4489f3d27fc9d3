import type { ReactElement } from 'react';
import { DEVICE_BACKUP_LACKS } from '#shared-types/backups/archive-format.ts';
import { useLocalState } from '../../data/tablet-context.ts';
import { Moment } from '../../domain-ui/moment.tsx';
import { SaveDeviceBackup } from '../../domain-ui/save-device-backup.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';

export function DeviceBackupPanel(): ReactElement {
  const { syncedAt } = useLocalState().meta;
  return (
    <Panel title="If the server and its backups are lost">
      <span>
        This device can save the shop's records and pictures as a backup, with no connection. Use the device
        that synced last.
        {syncedAt && (
          <>
            {' '}
            This one synced on <Moment at={syncedAt} />.
          </>
        )}
      </span>
      <Quiet>
        It lacks {DEVICE_BACKUP_LACKS}. Unsent work stays on each device, and is sent after the restore.
      </Quiet>
      <Row>
        <SaveDeviceBackup />
      </Row>
    </Panel>
  );
}
