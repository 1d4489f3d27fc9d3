import { Button } from '@fluentui/react-components';
import { SignOutRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { SIGNED_OUT_COOKIE } from '#shared-types/access/access.ts';
import { counted } from '#shared-types/values/words.ts';
import { useLocalState, useTablet } from '../../data/tablet-context.ts';
import { usePersonName } from '../../data/use-person.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { SaveDeviceBackup } from '../../domain-ui/save-device-backup.tsx';
import { SwitchPerson } from '../../domain-ui/sign-in/switch-person.tsx';
import { TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row, Stack } from '../../ui/page.tsx';

export function ThisDevice(): ReactElement {
  const tablet = useTablet();
  const { waitingCount } = useSyncStatus();
  const { device, stoppedBy } = useLocalState().meta;
  const form = useForm({ name: device?.name ?? '' });
  const [isSigningOut, setSigningOut] = useState(false);
  const state = useSubmit({
    form,
    save: () => tablet.rename(form.values.name),
    success: 'Device renamed',
    failure: 'Failed to rename this device',
    onSaved: () => form.reset(form.values),
  });

  async function signOut(): Promise<void> {
    await tablet.signOut();
    document.cookie = `${SIGNED_OUT_COOKIE}=1; Path=/; Max-Age=${400 * 86_400}; SameSite=Lax`;
  }

  return (
    <Panel title="This device">
      <FormElement state={state} isDirty={form.isDirty}>
        <Stack>
          <TextField
            label="Device name"
            required
            hint="History shows this beside each change"
            {...form.bind('name')}
          />
          <Row>
            <Button type="submit">Rename</Button>
          </Row>
        </Stack>
      </FormElement>
      <span>
        Signed in as <strong>{usePersonName()}</strong>.
      </span>
      <Row>
        <SwitchPerson />
        <Button icon={<SignOutRegular />} onClick={() => setSigningOut(true)}>
          Sign Out
        </Button>
      </Row>
      {isSigningOut && (
        <FormDialog
          title="Sign out?"
          size="small"
          submitLabel="Sign Out"
          pendingLabel="Signing out..."
          failure="Failed to sign out"
          save={signOut}
          onClose={() => setSigningOut(false)}
        >
          <span>The shop's data is removed from this device. Signing in again needs a connection.</span>
          {stoppedBy && (
            <Notice intent="error" actions={<SaveDeviceBackup />}>
              The server lacks what this device holds, so this may be the last copy.
            </Notice>
          )}
          {waitingCount > 0 && (
            <Notice intent="warning">
              {counted(waitingCount, 'unsent change')} will stay on this device until someone signs in on it
              again.
            </Notice>
          )}
        </FormDialog>
      )}
    </Panel>
  );
}
