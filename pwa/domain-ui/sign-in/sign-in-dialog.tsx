import type { ReactElement } from 'react';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { SignInFields } from './sign-in-fields.tsx';
import { useSignIn } from './use-sign-in.ts';

/** Signs in over whoever is signed in. Their unsent work stays theirs. */
export function SignInDialog({ title, onClose }: { title: string; onClose(): void }): ReactElement {
  const signIn = useSignIn();
  return (
    <FormDialog
      title={title}
      size="small"
      submitLabel="Access Admin Dashboard"
      pendingLabel="Checking..."
      onClose={onClose}
      {...signIn}
      // A typed name is no work to keep.
      form={{ ...signIn.form, isDirty: false }}
    >
      <SignInFields form={signIn.form} />
    </FormDialog>
  );
}
