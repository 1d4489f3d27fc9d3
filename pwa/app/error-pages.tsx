import { Button } from '@fluentui/react-components';
import {
  CloudOffRegular,
  DocumentSearchRegular,
  LockClosedRegular,
  WarningRegular,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { PUBLIC_PAGE, SERVER_ONLY } from '#shared-types/public/addresses.ts';
import { LinkButton } from '../ui/actions.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { Row } from '../ui/page.tsx';

const reload = (): void => location.reload();

/** The app gets one of the server's own addresses only when the service worker could not reach the server. */
export function UnknownAddress(): ReactElement {
  const { pathname } = useLocation();
  const needsServer = PUBLIC_PAGE.test(pathname) || SERVER_ONLY.test(pathname);
  const wayBack = (
    <LinkButton to="/" appearance="primary">
      Back to Batch Tracker
    </LinkButton>
  );
  return (
    <main style={{ paddingTop: '15vh' }}>
      {needsServer ? (
        <EmptyState
          level={1}
          icon={<CloudOffRegular />}
          title="This page needs a connection"
          hint="Customer pages always come fresh from the server, so that they are never out of date."
        >
          <Row>
            {wayBack}
            <Button onClick={reload}>Try Again</Button>
          </Row>
        </EmptyState>
      ) : (
        <EmptyState
          level={1}
          icon={<DocumentSearchRegular />}
          title="Page Not Found"
          hint="There is nothing at this address."
        >
          {wayBack}
        </EmptyState>
      )}
    </main>
  );
}

export function ForOwners(): ReactElement {
  return (
    <EmptyState
      level={1}
      icon={<LockClosedRegular />}
      title="This page is for owners"
      hint="Ask an owner if you need something from it."
    >
      <title>For owners · Batch Tracker</title>
      <LinkButton to="/" appearance="primary">
        Back to packing
      </LinkButton>
    </EmptyState>
  );
}

function Failure(props: { title: string; hint: string }): ReactElement {
  return (
    <EmptyState level={1} icon={<WarningRegular />} {...props}>
      <Button appearance="primary" onClick={reload}>
        Reload
      </Button>
    </EmptyState>
  );
}

export function BrokenScreen(): ReactElement {
  return (
    <Failure
      title="This screen could not be shown"
      hint="Everything that you saved is still on this device."
    />
  );
}

export function NoStorage(): ReactElement {
  return (
    <Failure
      title="This device's storage could not be opened"
      hint="Batch Tracker keeps your work in the browser's storage. Leave private browsing, allow site data for this address, or free some space."
    />
  );
}
