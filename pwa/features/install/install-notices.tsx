import { Button } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { useMatch } from 'react-router-dom';
import { z } from 'zod';
import { useSignal, useTablet, type Signal } from '../../data/tablet-context.ts';
import { hasUnsavedForm } from '../../ui/form-element.tsx';
import { Notice } from '../../ui/notice.tsx';
import { savedChoice, useSaved } from '../../ui/saved-choice.ts';
import { useToasts } from '../../ui/toasts.tsx';
import type { InstallationState } from './installation.ts';

const hintDismissed = savedChoice('install-hint-dismissed', z.boolean());

export function InsecureAddressNotice(): ReactNode {
  return (
    !isSecureContext && (
      <Notice intent="warning" title="This address is not HTTPS.">
        Browsers allow installing the app, opening it offline and using the camera only over HTTPS or on
        localhost. Everything else works while you are connected.
      </Notice>
    )
  );
}

export function InstallNotices({ installation }: { installation: Signal<InstallationState> }): ReactElement {
  const state = useSignal(installation);
  const isOutdated = useSignal(useTablet().sync.connection) === 'outdated';
  const isOnDashboard = useMatch('/') !== null;
  return (
    <>
      <InsecureAddressNotice />
      {isOutdated ? <OutdatedNotice /> : state.update && <UpdateOffer update={state.update} />}
      {isOnDashboard && <InstallHint {...state} />}
    </>
  );
}

function OutdatedNotice(): ReactElement {
  return (
    <Notice intent="warning" title="This app must update before it can sync.">
      {isSecureContext ? 'It does so by itself, once no form holds unsaved text.' : 'Reload the page.'} Unsent
      work is kept.
    </Notice>
  );
}

function UpdateOffer({ update }: { update(): void }): ReactElement {
  const toasts = useToasts();
  const accept = (): void =>
    hasUnsavedForm() ? toasts.error('Updating reloads the page. Save or clear the form first.') : update();
  return (
    <Notice title="A new version is ready." actions={<Button onClick={accept}>Update</Button>}>
      Update when it suits you. Unsent work is kept.
    </Notice>
  );
}

function InstallHint({ install, isStorageAtRisk }: InstallationState): ReactNode {
  const [isDismissed, setDismissed] = useSaved(hintDismissed, false);
  const isInstalled = matchMedia('(display-mode: standalone)').matches;
  // An iPad calls itself a Mac, and has no install prompt.
  const isApple = /iPad|iPhone|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
  if (isDismissed || isInstalled || !isSecureContext || !(install || isApple || isStorageAtRisk)) return null;

  return (
    <Notice
      title="Install Batch Tracker on this device."
      actions={
        <>
          {install && <Button onClick={install}>Install</Button>}
          <Button appearance="subtle" onClick={() => setDismissed(true)}>
            Not now
          </Button>
        </>
      }
    >
      {isStorageAtRisk && 'Until then, the browser may clear unsent work. '}
      {!install &&
        (isApple
          ? 'In Safari, tap Share, then Add to Home Screen.'
          : "Choose Install in the browser's menu.")}
    </Notice>
  );
}
