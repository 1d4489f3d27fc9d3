import { Button } from '@fluentui/react-components';
import { useState, type ReactNode } from 'react';
import { useSignal, useTablet } from '../../data/tablet-context.ts';
import { SignInDialog } from '../../domain-ui/sign-in/sign-in-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';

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
      {isOpen && <SignInDialog title="Sign in" onClose={() => setOpen(false)} />}
    </>
  );
}
