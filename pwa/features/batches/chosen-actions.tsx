import { Button } from '@fluentui/react-components';
import { BeakerRegular, CheckmarkRegular, PrintRegular } from '@fluentui/react-icons';
import { useState, type ReactNode } from 'react';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { LabelsDialog } from '../../domain-ui/labels/label-dialog.tsx';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { useIsAtMost } from '../../ui/screen-size.ts';
import { ApproveDialog } from './approve-dialog.tsx';
import { SendSamplesDialog } from './send-samples-dialog.tsx';

/** What can be done to several batches at once, in the order that a delivery needs it. */
export function ChosenActions({ chosen }: { chosen: BatchEntry[] }): ReactNode {
  const [dialog, setDialog] = useState<'samples' | 'approve' | 'labels'>();
  const props = { entries: chosen, onClose: () => setDialog(undefined) };
  const disabled = chosen.length === 0;
  const isPhone = useIsAtMost('phone');
  // There they would take two lines from the list.
  if (isPhone && disabled && !dialog) return null;
  return (
    <>
      <OwnerOnly>
        <Button icon={<BeakerRegular />} disabled={disabled} onClick={() => setDialog('samples')}>
          Send samples
        </Button>
        <Button icon={<CheckmarkRegular />} disabled={disabled} onClick={() => setDialog('approve')}>
          Approve
        </Button>
      </OwnerOnly>
      <Button icon={<PrintRegular />} disabled={disabled} onClick={() => setDialog('labels')}>
        Print labels
      </Button>
      {dialog === 'samples' && <SendSamplesDialog {...props} />}
      {dialog === 'approve' && <ApproveDialog {...props} />}
      {dialog === 'labels' && <LabelsDialog {...props} />}
    </>
  );
}
