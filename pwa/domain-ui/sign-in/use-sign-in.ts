import { useTablet } from '../../data/tablet-context.ts';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm, type Form } from '../../ui/forms/use-form.ts';
import type { Submission } from '../../ui/forms/use-submit.ts';

export type SignInForm = Form<{ name: string; password: string }>;

export function useSignIn(): Submission & { form: SignInForm } {
  const tablet = useTablet();
  const form = useForm({ name: '', password: '' });
  return {
    form,
    async save() {
      const { name, password } = readForm(
        form.values,
        {},
        { name: asText, password: required(asText, 'Password is required') },
      );
      await tablet.signIn(password, name);
    },
    success: { title: 'Login Successful', body: 'This device stays signed in, offline too.' },
    failure: 'Failed to sign in',
    errorTitle: (error) =>
      (error as { code?: string }).code === 'wrong_password' ? 'Access Denied' : undefined,
  };
}
