import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  MIN_PASSWORD_LENGTH,
  PASSWORD_IS_CONFIGURED,
  passwordChangeReply,
  passwordChangeRequest,
  passwordStatus,
} from '#shared-types/access/access.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useServerReply } from '../../data/use-server-reply.ts';
import { TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row } from '../../ui/page.tsx';

export function PasswordPanel({ onChanged }: { onChanged(): void }): ReactElement {
  const { value: status } = useServerReply('/api/password', passwordStatus);
  const [isChanging, setChanging] = useState(false);
  return (
    <Panel title="Password">
      {status?.canBeChanged === false ? (
        <Notice>{PASSWORD_IS_CONFIGURED}</Notice>
      ) : (
        <>
          <span>
            The shop's password signs in Admin User, who is an owner. Changing it needs a connection.
          </span>
          <Row>
            <Button disabled={!status} onClick={() => setChanging(true)}>
              Change Password
            </Button>
          </Row>
        </>
      )}
      {isChanging && <PasswordDialog onSaved={onChanged} onClose={() => setChanging(false)} />}
    </Panel>
  );
}

function PasswordDialog(props: { onSaved(): void; onClose(): void }): ReactElement {
  const { link } = useTablet();
  const form = useForm({ currentPassword: '', newPassword: '', repeated: '' });

  async function save(): Promise<void> {
    const { repeated: _, ...json } = readForm(form.values, passwordChangeRequest.shape, {
      currentPassword: required(asText),
      newPassword: required(asText),
      repeated: required((typed: string) => {
        if (typed !== form.values.newPassword) throw new Refusal('invalid', 'The two new passwords differ');
      }),
    });
    await link.call('/api/password', passwordChangeReply, { method: 'PUT', json });
  }

  return (
    <FormDialog
      title="Change password"
      size="small"
      submitLabel="Change Password"
      pendingLabel="Changing..."
      success="Password changed"
      failure="Failed to change the password"
      form={form}
      save={save}
      {...props}
    >
      <TextField
        label="Current password"
        required
        type="password"
        autoComplete="current-password"
        {...form.bind('currentPassword')}
      />
      <TextField
        label="New password"
        required
        hint={`At least ${MIN_PASSWORD_LENGTH} characters`}
        type="password"
        autoComplete="new-password"
        {...form.bind('newPassword')}
      />
      <TextField
        label="New password again"
        required
        type="password"
        autoComplete="new-password"
        {...form.bind('repeated')}
      />
      <Notice>
        Every other device that used this password stops syncing until it signs in again. No work is lost.
      </Notice>
    </FormDialog>
  );
}
