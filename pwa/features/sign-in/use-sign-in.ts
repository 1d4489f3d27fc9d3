import { useTablet } from '../../data/tablet-context.ts';
import { requireFilled, useForm, type Form } from '../../ui/use-form.ts';
import type { Submission } from '../../ui/use-submit.ts';

export function useSignIn(): Submission & { form: Form<{ password: string }> } {
  const tablet = useTablet();
  const form = useForm({ password: '' });
  return {
    form,
    async save() {
      requireFilled(form.values, ['password'], 'Password is required');
      await tablet.signIn(form.values.password);
    },
    success: { title: 'Login Successful', body: 'This device stays signed in, offline too.' },
    failure: 'Failed to sign in',
    errorTitle: (error) =>
      (error as { code?: string }).code === 'wrong_password' ? 'Access Denied' : undefined,
  };
}
