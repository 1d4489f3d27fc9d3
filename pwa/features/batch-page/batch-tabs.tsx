import { makeStyles, Tab, TabList } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { Recipient } from '#shared-types/recalls/recipients.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { Stack } from '../../ui/page.tsx';
import { BatchHistory } from './batch-history.tsx';
import { BatchStock } from './batch-stock.tsx';
import { PrintedHistory, PrintedOrders, PrintedStock } from './printed-lists.tsx';
import { RecipientList } from './recipient-list.tsx';
import { useHistory } from './use-history.ts';
import type { RecallState } from './use-trace.ts';

const useStyles = makeStyles({
  // Holds the page's height, so that changing tabs does not move it.
  tabPanel: { display: 'flex', flexDirection: 'column', gap: '16px', minHeight: '40vh' },
});

interface BatchTabsProps {
  entry: BatchEntry;
  recall: RecallState;
  recipients: Recipient[] | undefined;
  isPrinted: boolean;
}

/** Orders, stock and history: one at a time on the screen, and all of them on paper. */
export function BatchTabs({ entry, recall, recipients, isPrinted }: BatchTabsProps): ReactElement {
  const { batch } = entry;
  const styles = useStyles();
  const [tab, setTab] = useState<unknown>('orders');
  // Fetched whatever the tab, since printing waits for nothing.
  const history = useHistory(batch.id);
  const isRecalled = recall.inForce.length > 0;
  return (
    <>
      <div className="screen-only">
        <Stack>
          <TabList size="large" selectedValue={tab} onTabSelect={(_, { value }) => setTab(value)}>
            <Tab id="orders-tab" value="orders">
              {isRecalled ? 'Affected customers' : 'Orders'}
            </Tab>
            <Tab id="stock-tab" value="stock">
              Stock
            </Tab>
            <Tab id="history-tab" value="history">
              History
            </Tab>
          </TabList>
          <div role="tabpanel" aria-labelledby={`${String(tab)}-tab`} className={styles.tabPanel}>
            {tab === 'orders' && (
              <RecipientList entry={entry} recipients={recipients} recall={recall.inForce[0]} />
            )}
            {tab === 'stock' && <BatchStock batch={batch} />}
            {tab === 'history' && (
              <BatchHistory reply={history} hasUnsynced={entry.isUnsynced || recall.hasUnsynced} />
            )}
          </div>
        </Stack>
      </div>
      <div className="print-only">
        {isPrinted && <PrintedOrders recipients={recipients} isRecalled={isRecalled} />}
        <PrintedStock batch={batch} isWanted={isPrinted} />
        {isPrinted && <PrintedHistory history={history} />}
      </div>
    </>
  );
}
