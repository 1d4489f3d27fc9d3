import { makeStyles, tokens } from '@fluentui/react-components';
import { BeakerRegular, BoxMultipleRegular, ShieldCheckmarkRegular } from '@fluentui/react-icons';
import { memo, useDeferredValue, type ReactElement } from 'react';
import { formatCount } from '#shared-types/values/words.ts';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { LinkButton } from '../../ui/actions.tsx';
import { Page, Panel, Row, Stack } from '../../ui/page.tsx';
import { PORTRAIT } from '../../ui/screen-size.ts';
import { Tag } from '../../ui/tag.tsx';
import { Facts, Quiet } from '../../ui/text.tsx';
import { QuickEntryForm } from './quick-entry-form.tsx';
import { useRecentOrders } from './recent-orders.ts';

const useStyles = makeStyles({
  layout: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) 340px',
    alignItems: 'start',
    gap: '16px',
    [PORTRAIT]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  counts: { '& dl': { gridTemplateColumns: 'repeat(3, 1fr)' }, '& dd': { fontSize: tokens.fontSizeBase500 } },
  links: { display: 'grid', gap: '8px' },
});

export function QuickEntryPage(): ReactElement {
  const styles = useStyles();
  const [recent, addRecent] = useRecentOrders();
  // The form is drawn first, so that it takes typing sooner.
  const hasOpened = useDeferredValue(true, false);

  return (
    <Page title="Quick Order Entry">
      <div className={styles.layout}>
        <Panel title="New Order">
          <QuickEntryForm onCreated={addRecent} />
        </Panel>
        {hasOpened && <SidePanels recent={recent} />}
      </div>
    </Page>
  );
}

function SidePanels({ recent }: { recent: string[] }): ReactElement {
  return (
    <Stack>
      <Panel title="Recent Orders">
        <Row>
          {recent.length === 0 && <Quiet>Orders that you create appear here.</Quiet>}
          {recent.map((orderNumber) => (
            <Tag key={orderNumber}>{orderNumber}</Tag>
          ))}
        </Row>
      </Panel>
      <BatchCounts />
      <QuickActions />
    </Stack>
  );
}

const BatchCounts = memo(function BatchCounts(): ReactElement {
  const styles = useStyles();
  const entries = useCatalogue()?.entries;
  let [approved, pending] = [0, 0];
  for (const { batch, verdict } of entries ?? []) {
    // As its badge has it: one that is recalled, expired or has failed a test is not available.
    if (verdict === 'verified') approved++;
    if (batch.status === 'pending') pending++;
  }
  const shown = (count = 0): string => (entries ? formatCount(count) : '…');
  return (
    <Panel title="Available Batches" className={styles.counts}>
      <Facts facts={{ Total: shown(entries?.length), Approved: shown(approved), Pending: shown(pending) }} />
    </Panel>
  );
});

const QuickActions = memo(function QuickActions(): ReactElement {
  const styles = useStyles();
  const verb = useIsOwner() ? 'Manage' : 'View';
  return (
    <Panel title="Quick Actions">
      <div className={styles.links}>
        <LinkButton to="/verification" icon={<ShieldCheckmarkRegular />}>
          Verify a Product
        </LinkButton>
        <LinkButton to="/batches" icon={<BoxMultipleRegular />}>
          {verb} Batches
        </LinkButton>
        <LinkButton to="/peptides" icon={<BeakerRegular />}>
          {verb} Peptides
        </LinkButton>
      </div>
    </Panel>
  );
});
