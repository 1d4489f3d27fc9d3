import type { ReactElement, ReactNode } from 'react';
import type { Order } from '#shared-types/orders/order.ts';
import { isFullyPacked, type OrderProgress } from '#shared-types/packing/order-progress.ts';
import { isDueForPacking } from '#shared-types/packing/packing-status.ts';
import { PACKED_EARLIER, type WriteBack } from '#shared-types/write-back/write-back.ts';
import { useSettings } from '../data/use-settings.ts';
import { Tag, type Tone } from '../ui/tag.tsx';
import { Quiet } from '../ui/text.tsx';

/** Whether the store has been told that an order is packed, and why not. For a row that wraps, beside its other tags. */
export function StoreTold({ order, progress }: { order: Order; progress: OrderProgress }): ReactNode {
  const { writeBackSince, completedStatuses } = useSettings();
  const { store, writeBack } = order;
  if (!store || (writeBackSince === null && !writeBack?.told)) return null;
  const isPacked = isFullyPacked(progress);
  if (writeBack && writeBack.state !== 'earlier') return shown(writeBack, isPacked);
  // Only an order that the owner has yet to complete by hand needs saying.
  if (!isPacked || !isDueForPacking(store.status, completedStatuses)) return null;
  return <Told words="Store not told" reason={PACKED_EARLIER} />;
}

function shown({ state, reason, told }: WriteBack, isPacked: boolean): ReactNode {
  if (state === 'told') return <Told tone="good" words="Store told" />;
  if (state === 'waiting' || (state === 'packing' && isPacked))
    return <Told tone="info" words="Store will be told" />;
  if (state === 'packing' && !told) return null;
  const words = told?.isWhole
    ? 'Store not told of the change'
    : told
      ? 'Store has the note only'
      : 'Store not told';
  const tone = state === 'failed' ? 'bad' : state === 'held' || told ? 'caution' : 'neutral';
  return <Told tone={tone} words={words} reason={reason} />;
}

function Told({ tone, words, reason }: { tone?: Tone; words: string; reason?: string }): ReactElement {
  return (
    <>
      <Tag tone={tone}>{words}</Tag> {reason && <Quiet>{reason}</Quiet>}
    </>
  );
}
