import { Button, makeStyles, typographyStyles } from '@fluentui/react-components';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import { counted } from '#shared-types/values/words.ts';
import { useLocalState, useTablet } from '../../data/tablet-context.ts';
import { useUnsentWork } from '../../data/use-unsent-work.ts';
import { SaveUnsentWork } from '../../domain-ui/save-unsent-work.tsx';
import { SignInFields } from '../../domain-ui/sign-in/sign-in-fields.tsx';
import { useSignIn } from '../../domain-ui/sign-in/use-sign-in.ts';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { LogoMark } from '../../ui/logo-mark.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Stack, Surface } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { ClearedNotice } from './cleared-notice.tsx';
import { GatePage } from './gate-page.tsx';

const useStyles = makeStyles({
  card: { padding: '32px 28px 28px' },
  heading: {
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    gap: '4px',
    marginBottom: '8px',
  },
  title: { ...typographyStyles.title2, margin: '8px 0 0' },
  link: { alignSelf: 'center', padding: '12px' },
});

/** `children` are notices to show beneath the form. */
export function SignInPage({ children }: { children: ReactNode }): ReactElement {
  const styles = useStyles();
  const signIn = useSignIn();
  const state = useSubmit(signIn);
  const { commandCount, fileCount } = useUnsentWork();
  const unsentCount = commandCount || fileCount;
  const tablet = useTablet();
  const { wasRevoked, disabled } = useLocalState().meta;
  // Signing in asks again, if this fails.
  useEffect(() => void tablet.recognise().catch(() => {}), [tablet]);
  return (
    <GatePage title="Sign in">
      <Surface className={styles.card}>
        <FormElement state={state}>
          <Stack>
            <div className={styles.heading}>
              <LogoMark size={56} />
              <h1 className={styles.title}>Batch Tracker</h1>
              <Quiet>Staff sign-in</Quiet>
            </div>
            <SignInFields form={signIn.form} autoFocus />
            <SubmitOutcome state={state} />
            <Button type="submit" appearance="primary" disabledFocusable={state.isPending}>
              {state.isPending ? 'Checking...' : 'Access Admin Dashboard'}
            </Button>
          </Stack>
        </FormElement>
      </Surface>
      <ClearedNotice />
      {wasRevoked && (
        <Notice intent="warning" title="This device was revoked.">
          Someone revoked it in Settings, so the shop's data was removed from it. Sign in to use it again.
        </Notice>
      )}
      {disabled && (
        <Notice intent="warning" title={`${disabled.name} was disabled.`}>
          An owner did that in Settings, so the shop's data was removed from this device. Any work that had
          not been sent goes to the owners.
        </Notice>
      )}
      {unsentCount > 0 && (
        <>
          <Notice intent="warning">
            This device holds {counted(unsentCount, 'unsent change')}. Sign in to send your work.
          </Notice>
          <SaveUnsentWork />
        </>
      )}
      {children}
      <a href="/verification" className={styles.link}>
        Go to Product Verification
      </a>
    </GatePage>
  );
}
