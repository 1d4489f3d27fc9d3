import { useTablet } from '../../data/tablet-context.ts';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm, type Form } from '../../ui/forms/use-form.ts';
import type { Submission } from '../../ui/forms/use-submit.ts';

export function useSignIn(): Submission & { form: Form<{ password: string }> } {
  const tablet = useTablet();
  const form = useForm({ password: '' });
  return {
    form,
    async save() {
      const { password } = readForm(form.values, {}, { password: required(asText, 'Password is required') });
      await tablet.signIn(password);
    },
    success: { title: 'Login Successful', body: 'This device stays signed in, offline too.' },
    failure: 'Failed to sign in',
    errorTitle: (error) =>
      (error as { code?: string }).code === 'wrong_password' ? 'Access Denied' : undefined,
  };
}
