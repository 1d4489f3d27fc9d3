import { Button } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useSignal, useTablet } from '../../data/tablet-context.ts';
import { TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useSignIn } from './use-sign-in.ts';

/** The server has forgotten this device's session. Work goes on, and waits in the outbox. */
export function SessionNotice(): ReactNode {
  const connection = useSignal(useTablet().sync.connection);
  const [isOpen, setOpen] = useState(false);
  if (connection !== 'signed-out') return null;
  return (
    <>
      <Notice
        intent="warning"
        title="Sign in to sync."
        actions={<Button onClick={() => setOpen(true)}>Sign In</Button>}
      >
        This device's session has ended. Your work is safe here, and is sent once you sign in.
      </Notice>
      {isOpen && <SignInDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function SignInDialog({ onClose }: { onClose(): void }): ReactElement {
  const signIn = useSignIn();
  return (
    <FormDialog
      title="Sign in"
      size="small"
      submitLabel="Access Admin Dashboard"
      pendingLabel="Checking..."
      onClose={onClose}
      {...signIn}
    >
      <TextField
        label="Password"
        required
        type="password"
        autoComplete="current-password"
        {...signIn.form.bind('password')}
      />
    </FormDialog>
  );
}
