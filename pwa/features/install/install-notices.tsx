import { Button } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { z } from 'zod';
import { counted } from '#shared-types/values/words.ts';
import { useSignal, useTablet } from '../../data/tablet-context.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { LIST_PATH } from '../../domain-ui/packing/bench-navigation.ts';
import { hasUnsavedForm } from '../../ui/forms/form-element.tsx';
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

export function InstallNotices(state: InstallationState): ReactElement {
  const isOutdated = useSignal(useTablet().sync.connection) === 'outdated';
  const { pathname, search } = useLocation();
  const homes = useIsOwner() ? ['/'] : [LIST_PATH, '/order-entry'];
  const isAtHome = homes.includes(pathname + search);
  return (
    <>
      <InsecureAddressNotice />
      {isOutdated ? <OutdatedNotice /> : state.update && <UpdateOffer update={state.update} />}
      {state.download === 'failed' && (
        <Notice intent="warning" title="The app will not open offline yet.">
          Its download was cut short, and is being tried again. Stay connected until the header says Synced.
        </Notice>
      )}
      <InstallHint {...state} isAtHome={isAtHome} />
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

/** An offer on the screen where the person starts. While there is work that the browser could clear, it is on every screen, and stays. */
function InstallHint({
  install,
  isStorageAtRisk,
  isAtHome,
}: InstallationState & { isAtHome: boolean }): ReactNode {
  const [isDismissed, setDismissed] = useSaved(hintDismissed, false);
  const { connection, waitingCount } = useSyncStatus();
  const canInstall = isSecureContext && !matchMedia('(display-mode: standalone)').matches;
  // An iPad calls itself a Mac, and has no install prompt.
  const isApple = /iPad|iPhone|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
  const installButton = install && <Button onClick={install}>Install</Button>;
  const steps = isApple
    ? 'In Safari, tap Share, then Add to Home Screen.'
    : "Choose Install in the browser's menu.";

  if (isStorageAtRisk && waitingCount > 0 && connection !== 'online' && connection !== 'unknown') {
    return (
      <Notice
        intent="warning"
        title={`The browser could clear ${counted(waitingCount, 'unsent change')}.`}
        actions={installButton}
      >
        Sync soon.{canInstall && ' An installed app keeps its data.'}
      </Notice>
    );
  }
  if (!isAtHome || isDismissed || !canInstall || !(install || isApple || isStorageAtRisk)) return null;
  return (
    <Notice
      title="Install Batch Tracker on this device."
      actions={
        <>
          {installButton}
          <Button appearance="subtle" onClick={() => setDismissed(true)}>
            Not now
          </Button>
        </>
      }
    >
      {isStorageAtRisk && 'Until then, the browser may clear unsent work. '}
      {!install && steps}
    </Notice>
  );
}
