import { Button, makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { CheckmarkRegular, DropRegular, PrintRegular } from '@fluentui/react-icons';
import { useRef, useState, type ReactElement } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { FREE_WATER_NAME, isReplacement, type Allocation } from '#shared-types/packing/allocation.ts';
import { isFullyPacked, nameOf, type OrderProgress } from '#shared-types/packing/order-progress.ts';
import { isSent } from '#shared-types/packing/packing-status.ts';
import { totalsAfter } from '#shared-types/packing/packing-totals.ts';
import { certainPicks, suggestBatches } from '#shared-types/packing/suggest-batches.ts';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Row, Stack } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';
import { usePackingSlips } from '../packing-slip/use-packing-slips.ts';
import { AfterSaleButtons } from '../returns/after-sale-buttons.tsx';
import { mayShowGreen } from './cautions.ts';
import { LineItem } from './line-item.tsx';
import { PackedPart } from './packed-part.tsx';
import { useShelf } from './shelf.ts';
import { WaterDialog } from './water-dialog.tsx';

const useStyles = makeStyles({
  list: { display: 'flex', flexDirection: 'column', gap: '8px', margin: 0, padding: 0, listStyle: 'none' },
  item: {
    display: 'flex',
    flexDirection: 'column',
    gap: '6px',
    padding: '10px 12px',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusXLarge,
    overflowWrap: 'anywhere',
    // Clear of the header above and the dock below.
    scrollMargin: '120px 0 180px',
  },
  filled: { background: '#f5fbf5' },
  justScanned: { outline: '3px solid #0e700e', outlineOffset: '-1px' },
  caution: { background: '#fffbe8', outlineColor: '#b88700' },
});

interface OrderLinesProps {
  order: StoreOrder;
  allocations: readonly Allocation[];
  progress: OrderProgress;
  /** Where the last scan landed. */
  scannedKey?: string;
  /** Says whether a Custom entry is open. */
  onEntering?(isEntering: boolean): void;
}

/** An order's lines and extras, with every way to fill them but scanning. */
export function OrderLines({
  order,
  allocations,
  progress,
  scannedKey,
  onEntering,
}: OrderLinesProps): ReactElement {
  const styles = useStyles();
  const { catalogue, packer, stockOf } = useShelf();
  const printSlips = usePackingSlips();
  const [customKey, setCustomKey] = useState<string>();
  const [isAddingWater, setAddingWater] = useState(false);
  const slipButton = useRef<HTMLButtonElement>(null);

  const suggestions = suggestBatches(progress, stockOf);
  const assignSuggested = useSubmit({
    save: (force) => packer.change(order.id, (now) => totalsAfter(now, certainPicks(now, stockOf)), force),
    failure: 'Failed to assign batch',
    // The button that was pressed is about to unmount, which would lose the focus.
    onSaved: () => slipButton.current?.focus({ preventScroll: true }),
  });

  return (
    <Stack>
      <ul aria-label="Line items" className={styles.list}>
        {progress.lines.map((each) => {
          const { key } = each;
          const isJustScanned = scannedKey === key;
          return (
            <li
              key={key}
              aria-label={each.isInBundle ? nameOf(each) : each.line.name}
              aria-current={isJustScanned || undefined}
              className={mergeClasses(
                styles.item,
                each.missing === 0 && each.packed > 0 && styles.filled,
                isJustScanned && styles.justScanned,
                !mayShowGreen(each.parts, catalogue) && styles.caution,
              )}
            >
              <LineItem
                orderId={order.id}
                progress={each}
                onSameLine={progress.lines.filter(({ line }) => line === each.line)}
                suggestion={suggestions.get(key)}
                isCustom={customKey === key}
                onCustom={(isCustom) => {
                  setCustomKey(isCustom ? key : undefined);
                  onEntering?.(isCustom);
                }}
              />
            </li>
          );
        })}
        {progress.extras.map((allocation) => (
          <li key={allocation.id} className={styles.item}>
            <ExtraHeading allocation={allocation} progress={progress} />
            <PackedPart orderId={order.id} allocation={allocation} />
          </li>
        ))}
        {progress.lines.length === 0 && (
          <li>
            <Quiet>This order has no line items.</Quiet>
          </li>
        )}
      </ul>
      <SubmitOutcome state={assignSuggested} />
      <Row>
        {certainPicks(progress, stockOf).length > 0 && (
          <Button
            icon={<CheckmarkRegular />}
            disabledFocusable={assignSuggested.isPending}
            onClick={() => assignSuggested.submit()}
          >
            Assign suggested
          </Button>
        )}
        {progress.extras.every(({ lineId }) => lineId !== progress.freeWaterLineId) && (
          <Button icon={<DropRegular />} onClick={() => setAddingWater(true)}>
            Add Bacteriostatic Water COA
          </Button>
        )}
        <Button ref={slipButton} icon={<PrintRegular />} onClick={() => printSlips([order.id])}>
          Packing slip
        </Button>
      </Row>
      {(isFullyPacked(progress) || (allocations.length > 0 && isSent(order.store.status))) && (
        <AfterSaleButtons {...{ order, allocations, catalogue }} />
      )}
      {isAddingWater && <WaterDialog orderId={order.id} onClose={() => setAddingWater(false)} />}
    </Stack>
  );
}

function ExtraHeading({
  allocation: { lineId },
  progress,
}: {
  allocation: Allocation;
  progress: OrderProgress;
}): ReactElement {
  if (lineId === progress.freeWaterLineId) return <b>{FREE_WATER_NAME}</b>;
  if (isReplacement({ lineId })) return <b>Replacement</b>;
  if (lineId === null) return <b>Also in this order</b>;
  return (
    <Row>
      <Tag tone="bad">No longer ordered</Tag>
      <Quiet>The store removed this line after it was packed. Its vials are still out of stock.</Quiet>
    </Row>
  );
}
