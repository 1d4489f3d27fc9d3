import { Button } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import { counted } from '#shared-types/values/words.ts';
import { useLocalState, useTablet } from '../../data/tablet-context.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { SaveDeviceBackup } from '../../domain-ui/save-device-backup.tsx';
import { CheckboxField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { Notice } from '../../ui/notice.tsx';

const WORDS = {
  other_shop: {
    title: "The server does not hold this device's shop.",
    remedy:
      'If the server lost its data, restore a backup there: this device then gives back the work done since. If no backup is left, save one from this device.',
    question: "Start afresh with this server's shop?",
    loss: "The former shop's records and recent work are erased from this device, which may hold their last copy.",
    consent: 'I no longer need the former shop on this device',
  },
  ahead_of_server: {
    title: 'This device holds later work than the server.',
    remedy:
      'The server was rebuilt from an earlier copy. Save a backup from this device, and restore it there with --overwrite.',
    question: "Start afresh with the server's earlier copy?",
    loss: 'The later work is erased from this device, which may hold its last copy. Recalls are kept, and so is what packers did on this device. Other rejections, lab results, orders and stock moves must be entered again.',
    consent: 'I no longer need that work',
  },
};

const ON_PACKERS_DEVICE =
  "An owner must restore a backup on the server, or sign in here to start afresh. A packer's device holds too little to make a backup.";

type Stop = keyof typeof WORDS;

/** The server lacks what this device holds, of which it may have the last copy. */
export function StoppedNotice(): ReactNode {
  const { stoppedBy, person, hasPackersRows } = useLocalState().meta;
  const [isLeaving, setLeaving] = useState(false);
  if (!stoppedBy) return null;
  return (
    <>
      <Notice
        intent="error"
        title={WORDS[stoppedBy].title}
        actions={
          person?.role === 'packer' ? undefined : (
            <>
              <SaveDeviceBackup />
              <Button onClick={() => setLeaving(true)}>Start afresh</Button>
            </>
          )
        }
      >
        Sync has stopped, and everything on this device is kept.{' '}
        {hasPackersRows ? ON_PACKERS_DEVICE : WORDS[stoppedBy].remedy}
      </Notice>
      {isLeaving && <StartAfreshDialog stop={stoppedBy} onClose={() => setLeaving(false)} />}
    </>
  );
}

function StartAfreshDialog({ stop, onClose }: { stop: Stop; onClose(): void }): ReactElement {
  const tablet = useTablet();
  const { waitingCount } = useSyncStatus();
  const form = useForm({ isSure: false });
  const { question, loss, consent } = WORDS[stop];
  return (
    <FormDialog
      title={question}
      size="small"
      isDestructive
      isSubmitDisabled={!form.values.isSure}
      submitLabel="Erase and start afresh"
      pendingLabel="Erasing..."
      failure="Failed to start afresh"
      save={() => (stop === 'other_shop' ? tablet.leaveShop() : tablet.followRebuiltServer())}
      onClose={onClose}
    >
      <span>
        {loss}
        {waitingCount > 0 && ` ${counted(waitingCount, 'unsent change')} will go to this server.`}
      </span>
      <CheckboxField label={consent} {...form.bind('isSure')} />
    </FormDialog>
  );
}
