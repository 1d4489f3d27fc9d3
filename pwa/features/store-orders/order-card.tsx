import {
  Button,
  Checkbox,
  makeStyles,
  mergeClasses,
  tokens,
  typographyStyles,
} from '@fluentui/react-components';
import {
  ChevronDownRegular,
  ChevronUpRegular,
  LinkRegular,
  PrintRegular,
  QrCodeRegular,
} from '@fluentui/react-icons';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { titleOf } from '#shared-types/product-matching/line-text.ts';
import { itemCountOf } from '#shared-types/store/sales.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { counted } from '#shared-types/values/words.ts';
import { usePackingSlips } from '../../domain-ui/packing-slip/use-packing-slips.ts';
import { benchPath } from '../../domain-ui/packing/bench-navigation.ts';
import { customerOf, OrderDetails, shippingMethodOf } from '../../domain-ui/packing/order-details.tsx';
import { OrderLines } from '../../domain-ui/packing/order-lines.tsx';
import { OrderNotices, PackedTag, StatusTag } from '../../domain-ui/packing/order-status.tsx';
import { useShelf } from '../../domain-ui/packing/shelf.ts';
import { useProblems } from '../../domain-ui/packing/use-problems.ts';
import { StoreTold } from '../../domain-ui/store-told.tsx';
import { UnsyncedMark } from '../../domain-ui/unsynced-mark.tsx';
import { useCopyOrderLink } from '../../domain-ui/use-copy-link.ts';
import { LinkButton } from '../../ui/actions.tsx';
import { Row, Stack, Surface } from '../../ui/page.tsx';
import { PHONE, PORTRAIT, useIsAtMost } from '../../ui/screen-size.ts';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';
import { QueueTags } from './queue-tags.tsx';

const useStyles = makeStyles({
  head: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '8px 16px',
    padding: '14px 20px',
    [PHONE]: { padding: '12px' },
  },
  queueHead: {
    flexWrap: 'nowrap',
    gap: '8px',
    padding: '6px 8px',
    [PHONE]: { gap: '4px', padding: '6px 4px' },
  },
  queueActions: { flex: 'none', flexWrap: 'nowrap', [PHONE]: { gap: 0 } },
  tags: { rowGap: '2px' },
  contents: { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
  summary: { flex: '100 1 280px', minWidth: 0, overflowWrap: 'anywhere', cursor: 'pointer' },
  number: { ...typographyStyles.subtitle1, fontSize: '18px', margin: 0 },
  wideActions: {
    flex: '1 1 auto',
    flexWrap: 'nowrap',
    '& > :not(:last-child)': {
      flexGrow: 1,
      whiteSpace: 'nowrap',
      [PHONE]: { '& > span': { display: 'none' } },
    },
  },
  body: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) 400px',
    alignItems: 'start',
    gap: '20px 32px',
    padding: '16px 20px 20px',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    [PORTRAIT]: { gridTemplateColumns: 'minmax(0, 1fr)' },
    [PHONE]: { padding: '12px' },
  },
});

interface OrderCardProps {
  order: StoreOrder;
  allocations: Allocation[];
  isUnsynced: boolean;
  /** Given in the queue, where the card is one compact row until it is opened. */
  choice?: { isChosen: boolean; isFull: boolean; onChange(isChosen: boolean): void };
}

export function OrderCard({ order, allocations, isUnsynced, choice }: OrderCardProps): ReactElement {
  const styles = useStyles();
  const { store, orderNumber } = order;
  const { catalogue, progressOf } = useShelf();
  const progress = progressOf(order, allocations);
  const problems = useProblems()(order, allocations, progress);
  const hasRecalled = allocations.some(({ batchId }) => catalogue.byId.get(batchId)?.verdict === 'recalled');
  const printSlips = usePackingSlips();
  const copyLink = useCopyOrderLink();
  const isTight = useIsAtMost('phone') && choice !== undefined;
  const [isEntering, setEntering] = useState(false);
  const isUnfilled = progress.missing > 0;
  // A tap on the card wins until the order next becomes filled or unfilled.
  const [tapped, setTapped] = useState<{ isUnfilled: boolean; isOpen: boolean }>();
  if (tapped && tapped.isUnfilled !== isUnfilled) setTapped(undefined);
  const isOpen = tapped?.isOpen ?? ((isUnfilled && !choice) || isEntering);
  function toggle(): void {
    setTapped({ isUnfilled, isOpen: !isOpen });
    setEntering(false);
  }

  // Filling the last line closes the card on whatever had the focus. The slip is the next thing to do.
  const slipButton = useRef<HTMLButtonElement>(null);
  const wasWorkedOn = useRef(false);
  useEffect(() => {
    if (!isOpen && wasWorkedOn.current && document.activeElement === document.body)
      slipButton.current?.focus({ preventScroll: true });
    wasWorkedOn.current = false;
  }, [isOpen]);

  return (
    <Surface>
      <article aria-label={`Order ${orderNumber}`}>
        <div className={mergeClasses(styles.head, choice && styles.queueHead)}>
          {choice && (
            <Checkbox
              size="large"
              aria-label={`Choose order ${orderNumber}`}
              checked={choice.isChosen}
              disabled={choice.isFull && !choice.isChosen}
              onChange={(_, { checked }) => choice.onChange(checked === true)}
            />
          )}
          <div className={styles.summary} onClick={toggle}>
            <Row className={styles.tags}>
              <h2 className={styles.number}>Order #{orderNumber}</h2>
              {choice ? <span>{customerOf(store)}</span> : <StatusTag status={store.status} />}
              <PackedTag progress={progress} problems={problems} />
              {choice && <QueueTags {...{ store, progress }} />}
              {hasRecalled && <Tag tone="bad">Has a recalled batch</Tag>}
              <StoreTold {...{ order, progress }} />
              {isUnsynced && <UnsyncedMark />}
            </Row>
            {choice ? (
              <div className={styles.contents}>
                <b>{counted(progress.needed, 'vial')}</b>{' '}
                <Quiet>
                  · {shippingMethodOf(store)} · {formatDate(order.orderDate)} ·{' '}
                  {store.lines.map(titleOf).join(', ')}
                </Quiet>
              </div>
            ) : (
              <>
                <div>
                  {customerOf(store)} <Quiet>{store.billing.email}</Quiet>
                </div>
                <Quiet>
                  {formatDate(order.orderDate)} · {counted(itemCountOf(store), 'item')} ·{' '}
                  {shippingMethodOf(store)}
                </Quiet>
              </>
            )}
          </div>
          <Row className={choice ? styles.queueActions : styles.wideActions}>
            {!isOpen && !isUnfilled && !isTight && (
              <Button ref={slipButton} icon={<PrintRegular />} onClick={() => printSlips([order.id])}>
                Packing slip
              </Button>
            )}
            <LinkButton to={benchPath(order.id)} icon={<QrCodeRegular />} aria-label="Scan to pack">
              {isTight ? undefined : 'Scan to pack'}
            </LinkButton>
            <Button
              appearance="subtle"
              aria-label={`Details of order ${orderNumber}`}
              aria-expanded={isOpen}
              icon={isOpen ? <ChevronUpRegular /> : <ChevronDownRegular />}
              onClick={toggle}
            />
          </Row>
        </div>
        {isOpen && (
          <div className={styles.body} onFocus={() => (wasWorkedOn.current = true)}>
            <Stack>
              <OrderNotices {...{ store, progress, problems }} />
              <OrderLines {...{ order, allocations, progress }} onEntering={setEntering} />
            </Stack>
            <Stack>
              <OrderDetails store={store} />
              <Row>
                <Button appearance="subtle" icon={<LinkRegular />} onClick={() => copyLink(order)}>
                  Copy customer’s link
                </Button>
              </Row>
            </Stack>
          </div>
        )}
      </article>
    </Surface>
  );
}
