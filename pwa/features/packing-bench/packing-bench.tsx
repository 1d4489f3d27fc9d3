import { Button, Input, makeStyles } from '@fluentui/react-components';
import { ArrowLeftRegular, ArrowRightRegular, BoxRegular, CameraRegular } from '@fluentui/react-icons';
import {
  useCallback,
  useEffect,
  useRef,
  useState,
  type FormEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { findLive } from '#shared-types/commands/transaction.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import { isStoreOrder } from '#shared-types/orders/order.ts';
import { shipToOf } from '#shared-types/packing/packing-status.ts';
import { useLookup } from '../../data/use-lookup.ts';
import { LIST_PATH, nextOrderPath } from '../../domain-ui/packing/bench-navigation.ts';
import { AddressBlock, customerOf, shippingMethodOf } from '../../domain-ui/packing/order-details.tsx';
import { OrderLines } from '../../domain-ui/packing/order-lines.tsx';
import { OrderNotices, StatusTag } from '../../domain-ui/packing/order-status.tsx';
import { useShelf } from '../../domain-ui/packing/shelf.ts';
import { useProblems } from '../../domain-ui/packing/use-problems.ts';
import { useRecentOnly } from '../../domain-ui/recent-only.tsx';
import { StoreTold } from '../../domain-ui/store-told.tsx';
import { ScannerPanel } from '../../scanner/scanner-panel.tsx';
import { scans } from '../../scanner/scans.ts';
import { wakeSound } from '../../scanner/sounds.ts';
import { LinkButton } from '../../ui/actions.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page, Panel, Stack } from '../../ui/page.tsx';
import { PORTRAIT } from '../../ui/screen-size.ts';
import { ScanDock } from './scan-dock.tsx';
import { useScanning } from './use-scanning.ts';

const useStyles = makeStyles({
  // Tall enough that the dock is at the foot of the screen even under a short order.
  bench: {
    minHeight: 'calc(100dvh - 140px)',
    marginBottom: '-84px',
    [PORTRAIT]: { minHeight: 'calc(100dvh - 89px)' },
  },
  columns: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) 320px',
    gridTemplateRows: 'auto 1fr',
    gridTemplateAreas: '"lines scanner" "lines address"',
    alignItems: 'start',
    gap: '16px',
    [PORTRAIT]: {
      gridTemplateColumns: 'minmax(0, 1fr)',
      gridTemplateAreas: '"scanner" "lines" "address"',
    },
  },
  lines: { gridArea: 'lines' },
  scanner: { gridArea: 'scanner' },
  address: { gridArea: 'address' },
  entry: { display: 'flex', gap: '8px', '& > span': { flexGrow: 1, minWidth: 0 } },
});

/** One order, filling the screen, with every scan going to it. */
export function PackingBench({ orderId }: { orderId: string }): ReactNode {
  const styles = useStyles();
  const shelf = useShelf();
  const problemsOf = useProblems();
  const recentOnly = useRecentOnly('orders');
  const scanning = useScanning(orderId);
  // Off for each new order, or a vial still in view from the last would be packed into this one.
  const [isCameraOn, setCameraOn] = useState(false);
  const bench = useRef<HTMLDivElement>(null);
  const lastScan = scanning.packed.at(-1);
  useEffect(() => {
    // The camera's picture matters more than the line, and a small screen cannot show both.
    if (lastScan && !isCameraOn)
      bench.current?.querySelector('li[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [lastScan, isCameraOn]);
  const found = useLookup(
    useCallback(
      async (rows: RowSource) => {
        const order = await followOrder(rows, orderId);
        return { order, allocations: await findLive(rows, 'allocations', 'orderId', order?.id ?? '') };
      },
      [orderId],
    ),
  );
  // The lookup follows a scan a moment later. Until then the scan itself says how the order stands.
  const [atLastScan, setAtLastScan] = useState({ key: 0, found });
  if (lastScan && lastScan.key > atLastScan.key) setAtLastScan({ key: lastScan.key, found });
  const isBehind = lastScan?.key === atLastScan.key && found === atLastScan.found;

  const back = (
    <LinkButton to={LIST_PATH} icon={<ArrowLeftRegular />}>
      Back to the list
    </LinkButton>
  );
  if (!found) return null;
  const { order, allocations } = found;
  if (!isStoreOrder(order)) {
    return (
      <EmptyState level={1} icon={<BoxRegular />} title="Order not found" hint={recentOnly}>
        {back}
      </EmptyState>
    );
  }

  const { store } = order;
  const progress = shelf.progressOf(order, allocations);
  const problems = problemsOf(order, allocations, progress);
  return (
    <div ref={bench} onClickCapture={wakeSound}>
      <Stack className={styles.bench}>
        <Page
          title={`Order #${order.orderNumber}`}
          subtitle={
            <>
              {customerOf(store)} · {shippingMethodOf(store)} <StatusTag status={store.status} />{' '}
              <StoreTold {...{ order, progress }} />
            </>
          }
          actions={back}
        >
          <OrderNotices {...{ store, progress, problems }} withNote />
          <div className={styles.columns}>
            <Stack className={styles.scanner}>
              {isCameraOn && (
                <ScannerPanel isContinuous onScan={scans.addText} onClose={() => setCameraOn(false)} />
              )}
              <CodeEntry onScan={scans.addText} />
            </Stack>
            <Panel title="Line Items" className={styles.lines}>
              <OrderLines {...{ order, allocations, progress }} scannedKey={lastScan?.lineKey} />
            </Panel>
            <Panel title="Ship To" className={styles.address}>
              <AddressBlock address={shipToOf(store)} />
            </Panel>
          </div>
        </Page>
        <ScanDock
          scanning={scanning}
          status={store.status}
          progress={isBehind ? lastScan.after : progress}
          problems={problems}
        >
          {!isCameraOn && (
            <Button icon={<CameraRegular />} onClick={() => setCameraOn(true)}>
              Camera
            </Button>
          )}
          {progress.missing === 0 && (
            <LinkButton to={nextOrderPath(order.id)} icon={<ArrowRightRegular />}>
              Next order
            </LinkButton>
          )}
        </ScanDock>
      </Stack>
    </div>
  );
}

/** For a label that will not scan. */
function CodeEntry({ onScan }: { onScan(text: string): void }): ReactElement {
  const [code, setCode] = useState('');
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (code.trim() !== '') onScan(code.trim());
    setCode('');
  }
  return (
    <form className={useStyles().entry} onSubmit={submit}>
      <Input
        aria-label="Scan or type a batch code"
        placeholder="Scan or type a code"
        autoComplete="off"
        autoCapitalize="characters"
        spellCheck={false}
        value={code}
        onChange={(_, { value }) => setCode(value)}
      />
      <Button type="submit">Pack</Button>
    </form>
  );
}
