import type { ReactElement, ReactNode } from 'react';
import type { OrderProblem } from '#shared-types/packing/order-problems.ts';
import type { OrderProgress } from '#shared-types/packing/order-progress.ts';
import { calledOffAs, isUnpaid, statusLabel } from '#shared-types/packing/packing-status.ts';
import { TRASH, type StoreDetails } from '#shared-types/store/store-order.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { Notice } from '../../ui/notice.tsx';
import { Tag, type Tone } from '../../ui/tag.tsx';
import { cautionsIn } from './cautions.ts';
import { otherShareWords } from './other-share.ts';
import { useShelf } from './shelf.ts';

const TONES = new Map<string, Tone>([
  ['processing', 'info'],
  ['completed', 'good'],
  ['shipped', 'good'],
  ['pending', 'caution'],
  ['on-hold', 'caution'],
  ['cancelled', 'bad'],
  ['refunded', 'bad'],
  ['failed', 'bad'],
  [TRASH, 'bad'],
]);

export function StatusTag({ status }: { status: string }): ReactElement {
  return <Tag tone={TONES.get(status)}>{statusLabel(status)}</Tag>;
}

export function PackedTag({
  progress,
  problems,
}: {
  progress: OrderProgress;
  problems: OrderProblem[];
}): ReactNode {
  const { needed, missing, unreplaced } = progress;
  const { catalogue } = useShelf();
  if (problems.length > 0) return <Tag tone="bad">Check this order</Tag>;
  if (missing === needed) return null;
  if (missing > 0) return <Tag tone="caution">{`${needed - missing} of ${needed} packed`}</Tag>;
  if (unreplaced > 0) return <Tag tone="caution">{`${unreplaced} returned, not replaced`}</Tag>;
  const reasons = new Set(cautionsIn(progress, catalogue).map(({ reason }) => reason));
  if (reasons.size > 0) return <Tag tone="caution">{['Packed', ...reasons].join(', ')}</Tag>;
  return <Tag tone="good">Packed</Tag>;
}

interface OrderNoticesProps {
  store: StoreDetails;
  progress: OrderProgress;
  problems: OrderProblem[];
  withNote?: boolean;
}

/** What a packer must know before filling the parcel. */
export function OrderNotices({ store, progress, problems, withNote }: OrderNoticesProps): ReactElement {
  const isOwner = useIsOwner();
  const calledOff = calledOffAs(store.status);
  const others = problems.filter(({ kind }) => kind !== 'called-off');
  const inOtherShare = otherShareWords(store, progress, useShelf().share);
  const hasRefundedVials = store.lines.some(({ refunded }) => refunded);
  return (
    <>
      {calledOff && <Notice intent="error">This order was {calledOff} in the store. Do not send it.</Notice>}
      {others.length > 0 && (
        <Notice intent="error">
          {others.map(({ kind, about, message }) => (
            <div key={kind + about}>{message}</div>
          ))}
        </Notice>
      )}
      {inOtherShare && <Notice intent="warning">{inOtherShare}</Notice>}
      {isUnpaid(store.status) && (
        <Notice intent="warning">The store has not confirmed payment for this order.</Notice>
      )}
      {!calledOff && store.refundedCents !== 0 && (
        <Notice intent="warning">
          {isOwner ? formatMoney(Math.abs(store.refundedCents), store.currency) : 'Some'} of this order was
          refunded.{' '}
          {hasRefundedVials
            ? 'The refunded vials are left out of its lines.'
            : 'Check in the store whether every line is still wanted.'}
        </Notice>
      )}
      {withNote && store.customerNote && <Notice title="Customer note">{store.customerNote}</Notice>}
    </>
  );
}
