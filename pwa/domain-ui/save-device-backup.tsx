import { Button } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { DEVICE_BACKUP_LACKS } from '#shared-types/backups/archive-format.ts';
import { useLocalState } from '../data/tablet-context.ts';
import { useDeviceBackup } from '../data/use-device-backup.ts';
import { download } from '../ui/download.ts';
import { useSubmit } from '../ui/forms/use-submit.ts';

export function SaveDeviceBackup(): ReactNode {
  const { isReady, hasPackersRows } = useLocalState().meta;
  const makeBackup = useDeviceBackup();
  const state = useSubmit({
    async save() {
      const file = await makeBackup();
      download(file.name, file);
    },
    success: { title: 'Backup ready', body: `It lacks ${DEVICE_BACKUP_LACKS}.` },
    failure: 'Failed to save the backup',
  });
  if (hasPackersRows) return null;
  return (
    <Button
      icon={<ArrowDownloadRegular />}
      disabled={!isReady}
      disabledFocusable={state.isPending}
      onClick={() => state.submit()}
    >
      {state.isPending ? 'Saving...' : 'Save Backup From This Device'}
    </Button>
  );
}
