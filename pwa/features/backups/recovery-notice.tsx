import { Button } from '@fluentui/react-components';
import { useState, type ReactNode } from 'react';
import { COULD_NOT_CHECK } from '#shared-types/public/lookup.ts';
import { describeRecovery } from '#shared-types/sync/describe-recovery.ts';
import { recoveryReply } from '#shared-types/sync/protocol.ts';
import { useLocalState, useTablet } from '../../data/tablet-context.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';

/** On every screen, for as long as a restored server waits for work. */
export function RecoveryNotice(): ReactNode {
  const tablet = useTablet();
  const { recovery } = useLocalState().meta;
  const [isConfirming, setConfirming] = useState(false);
  const isOwner = useIsOwner();
  if (!recovery) return null;
  return (
    <>
      <Notice
        intent="warning"
        title="The server was restored from a backup."
        actions={isOwner ? <Button onClick={() => setConfirming(true)}>Stop waiting</Button> : undefined}
      >
        {describeRecovery(recovery)} Open the app on each device where it has a signal. Until then, customers
        read “{COULD_NOT_CHECK}”.
      </Notice>
      {isConfirming && (
        <FormDialog
          title="Stop waiting?"
          size="small"
          submitLabel="Confirm the restore"
          pendingLabel="Confirming..."
          success="Customers can verify their products again"
          failure="Failed to confirm the restore"
          save={() => tablet.link.call('/api/recovery/confirm', recoveryReply, { method: 'POST' })}
          onSaved={() => tablet.requestSync()}
          onClose={() => setConfirming(false)}
        >
          <span>
            Customers will be answered from the records as they are now. First check that every recent recall
            and rejection is there: a batch whose recall is missing would read “Product Verified”.
          </span>
          <span>Staff can then sign in again, so check too that nobody who was disabled is back.</span>
          <span>A device that connects later still gives back its work.</span>
        </FormDialog>
      )}
    </>
  );
}
