import type { ReactElement } from 'react';
import { TextField } from '../../ui/forms/fields.tsx';
import type { SignInForm } from './use-sign-in.ts';

export function SignInFields({ form, autoFocus }: { form: SignInForm; autoFocus?: boolean }): ReactElement {
  return (
    <>
      <TextField
        label="Name"
        hint="Leave it empty to sign in as Admin User"
        autoComplete="username"
        {...form.bind('name')}
      />
      <TextField
        label="Password"
        required
        autoFocus={autoFocus}
        type="password"
        autoComplete="current-password"
        {...form.bind('password')}
      />
    </>
  );
}
