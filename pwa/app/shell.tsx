import { makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Outlet, ScrollRestoration } from 'react-router-dom';
import { useIsSignedIn, useSignal, type Signal } from '../data/tablet-context.ts';
import { useIsHandingOver } from '../data/use-person.ts';
import { ClockNotice, StorageFullNotice } from '../features/attention/device-notices.tsx';
import { FirstSyncNotice } from '../features/attention/first-sync-notice.tsx';
import { RecoveryNotice } from '../features/backups/recovery-notice.tsx';
import { CertificateDrop } from '../features/certificates/dropped-files.ts';
import { InsecureAddressNotice, InstallNotices } from '../features/install/install-notices.tsx';
import type { InstallationState } from '../features/install/installation.ts';
import { ClearedNotice } from '../features/sign-in/cleared-notice.tsx';
import { HandOverPage } from '../features/sign-in/hand-over-page.tsx';
import { SessionNotice } from '../features/sign-in/session-notice.tsx';
import { SignInPage } from '../features/sign-in/sign-in-page.tsx';
import { StoppedNotice } from '../features/sign-in/stopped-notice.tsx';
import { LeaveQuestion } from '../ui/forms/leave-question.tsx';
import { LostForms } from '../ui/forms/lost-forms.tsx';
import { PHONE } from '../ui/screen-size.ts';
import { FirstTimeZone } from './first-time-zone.ts';
import { Header } from './header.tsx';

const useStyles = makeStyles({
  main: {
    display: 'flex',
    flexDirection: 'column',
    gap: '16px',
    maxWidth: '1400px',
    margin: '0 auto',
    padding: '20px 24px 96px',
    [PHONE]: { padding: '16px 12px 96px' },
  },
});

/** The admin gate, and the frame around every admin screen. */
export function Shell({ installation }: { installation: Signal<InstallationState> }): ReactElement {
  const styles = useStyles();
  const installed = useSignal(installation);
  const isHandingOver = useIsHandingOver();
  if (!useIsSignedIn()) {
    return (
      <SignInPage>
        <InsecureAddressNotice />
      </SignInPage>
    );
  }
  if (isHandingOver) return <HandOverPage />;
  return (
    <>
      <Header opensOffline={installed.download === undefined} />
      <main className={styles.main}>
        <SessionNotice />
        <StoppedNotice />
        <RecoveryNotice />
        <ClearedNotice />
        <StorageFullNotice />
        <ClockNotice />
        <FirstSyncNotice />
        <InstallNotices {...installed} />
        <LostForms />
        <Outlet />
      </main>
      <LeaveQuestion />
      <FirstTimeZone />
      <CertificateDrop />
      <ScrollRestoration />
    </>
  );
}
