import { Button, makeStyles, tokens, typographyStyles } from '@fluentui/react-components';
import { ChevronDownRegular, ChevronUpRegular, PrintRegular, QrCodeRegular } from '@fluentui/react-icons';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { itemCountOf } from '#shared-types/store/sales.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { counted } from '#shared-types/values/words.ts';
import { usePackingSlip } from '../../domain-ui/packing-slip/use-packing-slip.ts';
import { benchPath } from '../../domain-ui/packing/bench-navigation.ts';
import { customerOf, OrderDetails, shippingMethodOf } from '../../domain-ui/packing/order-details.tsx';
import { OrderLines } from '../../domain-ui/packing/order-lines.tsx';
import { OrderNotices, PackedTag, StatusTag } from '../../domain-ui/packing/order-status.tsx';
import { useShelf } from '../../domain-ui/packing/shelf.ts';
import { useProblems } from '../../domain-ui/packing/use-problems.ts';
import { UnsyncedMark } from '../../domain-ui/unsynced-mark.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { Row, Stack, Surface } from '../../ui/page.tsx';
import { PHONE, PORTRAIT } from '../../ui/screen-size.ts';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';

const useStyles = makeStyles({
  head: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '8px 16px',
    padding: '14px 20px',
    [PHONE]: { padding: '12px' },
  },
  summary: { flex: '100 1 280px', minWidth: 0, overflowWrap: 'anywhere', cursor: 'pointer' },
  number: { ...typographyStyles.subtitle1, fontSize: '18px', margin: 0 },
  actions: {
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
}

export function OrderCard({ order, allocations, isUnsynced }: OrderCardProps): ReactElement {
  const styles = useStyles();
  const { store, orderNumber } = order;
  const { catalogue, progressOf } = useShelf();
  const progress = progressOf(order, allocations);
  const problems = useProblems()(order, allocations, progress);
  const hasRecalled = allocations.some(({ batchId }) => catalogue.byId.get(batchId)?.verdict === 'recalled');
  const printSlip = usePackingSlip();
  const [isEntering, setEntering] = useState(false);
  const isUnfilled = progress.missing > 0;
  // A tap on the card wins until the order next becomes filled or unfilled.
  const [choice, setChoice] = useState<{ isUnfilled: boolean; isOpen: boolean }>();
  if (choice && choice.isUnfilled !== isUnfilled) setChoice(undefined);
  const isOpen = choice?.isOpen ?? (isUnfilled || isEntering);
  function toggle(): void {
    setChoice({ isUnfilled, isOpen: !isOpen });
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
        <div className={styles.head}>
          <div className={styles.summary} onClick={toggle}>
            <Row>
              <h2 className={styles.number}>Order #{orderNumber}</h2>
              <StatusTag status={store.status} />
              <PackedTag progress={progress} problems={problems} />
              {hasRecalled && <Tag tone="bad">Has a recalled batch</Tag>}
              {isUnsynced && <UnsyncedMark />}
            </Row>
            <div>
              {customerOf(store)} <Quiet>{store.billing.email}</Quiet>
            </div>
            <Quiet>
              {formatDate(order.orderDate)} · {counted(itemCountOf(store), 'item')} ·{' '}
              {shippingMethodOf(store)}
            </Quiet>
          </div>
          <Row className={styles.actions}>
            {!isOpen && !isUnfilled && (
              <Button ref={slipButton} icon={<PrintRegular />} onClick={() => printSlip(order.id)}>
                Packing slip
              </Button>
            )}
            <LinkButton to={benchPath(order.id)} icon={<QrCodeRegular />}>
              Scan to pack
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
              <OrderNotices store={store} problems={problems} />
              <OrderLines order={order} progress={progress} onEntering={setEntering} />
            </Stack>
            <OrderDetails store={store} />
          </div>
        )}
      </article>
    </Surface>
  );
}
