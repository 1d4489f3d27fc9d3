import type { ReactElement, ReactNode } from 'react';
import type { OrderProgress } from '#shared-types/orders/order-progress.ts';
import { calledOffAs, isUnpaid, statusLabel } from '#shared-types/orders/packing-status.ts';
import { TRASH, type StoreDetails } from '#shared-types/orders/store-order.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { Notice } from '../../ui/notice.tsx';
import { Tag, type Tone } from '../../ui/tag.tsx';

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

export function PackedTag({ progress: { needed, missing } }: { progress: OrderProgress }): ReactNode {
  if (missing === needed) return null;
  return missing === 0 ? (
    <Tag tone="good">Packed</Tag>
  ) : (
    <Tag tone="caution">{`${needed - missing} of ${needed} packed`}</Tag>
  );
}

/** What a packer must know before filling the parcel. */
export function OrderNotices({ store, withNote }: { store: StoreDetails; withNote?: boolean }): ReactElement {
  const calledOff = calledOffAs(store.status);
  return (
    <>
      {calledOff && <Notice intent="error">This order was {calledOff} in the store. Do not send it.</Notice>}
      {isUnpaid(store.status) && (
        <Notice intent="warning">The store has not confirmed payment for this order.</Notice>
      )}
      {!calledOff && store.refundedCents !== 0 && (
        <Notice intent="warning">
          {formatMoney(Math.abs(store.refundedCents), store.currency)} of this order was refunded. Check in
          the store whether every line is still wanted.
        </Notice>
      )}
      {withNote && store.customerNote && <Notice title="Customer note">{store.customerNote}</Notice>}
    </>
  );
}
