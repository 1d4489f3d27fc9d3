import { Button } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import { counted } from '#shared-types/values/words.ts';
import { useLocalState, useTablet } from '../../data/tablet-context.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { SaveDeviceBackup } from '../../domain-ui/save-device-backup.tsx';
import { CheckboxField } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useForm } from '../../ui/use-form.ts';

/** The server holds another shop, or none. This device may have the last copy of its own. */
export function OtherShopNotice(): ReactNode {
  const { hasMetOtherShop } = useLocalState().meta;
  const [isLeaving, setLeaving] = useState(false);
  if (!hasMetOtherShop) return null;
  return (
    <>
      <Notice
        intent="error"
        title="The server does not hold this device's shop."
        actions={
          <>
            <SaveDeviceBackup />
            <Button onClick={() => setLeaving(true)}>Start afresh</Button>
          </>
        }
      >
        Sync has stopped, and everything on this device is kept. If the server lost its data, restore a backup
        there: this device then gives back the work done since. If no backup is left, save one from this
        device.
      </Notice>
      {isLeaving && <LeaveShopDialog onClose={() => setLeaving(false)} />}
    </>
  );
}

function LeaveShopDialog({ onClose }: { onClose(): void }): ReactElement {
  const tablet = useTablet();
  const { waitingCount } = useSyncStatus();
  const form = useForm({ isSure: false });
  return (
    <FormDialog
      title="Start afresh with this server's shop?"
      size="small"
      isDestructive
      isSubmitDisabled={!form.values.isSure}
      submitLabel="Erase and start afresh"
      pendingLabel="Erasing..."
      failure="Failed to start afresh"
      save={() => tablet.leaveShop()}
      onClose={onClose}
    >
      <span>
        The former shop's records and recent work are erased from this device, which may hold their last copy.
        {waitingCount > 0 && ` ${counted(waitingCount, 'unsent change')} will go to this server.`}
      </span>
      <CheckboxField label="I no longer need the former shop on this device" {...form.bind('isSure')} />
    </FormDialog>
  );
}
