import type { ReactElement } from 'react';
import type { OrderProgress } from '#shared-types/packing/order-progress.ts';
import { suggestBatches } from '#shared-types/packing/suggest-batches.ts';
import type { StoreDetails } from '#shared-types/store/store-order.ts';
import { useShelf } from '../../domain-ui/packing/shelf.ts';
import { Tag } from '../../ui/tag.tsx';

/** What would hold a packer up, said before the order is opened. */
export function QueueTags({
  store,
  progress,
}: {
  store: StoreDetails;
  progress: OrderProgress;
}): ReactElement {
  const suggestions = [...suggestBatches(progress, useShelf().stockOf).values()];
  const isInDoubt = progress.lines.some(({ missing, match }) => missing > 0 && match.certainty !== 'certain');
  return (
    <>
      {suggestions.some(({ shortBy }) => shortBy > 0) && <Tag tone="bad">Short of stock</Tag>}
      {isInDoubt && <Tag tone="caution">Check a product</Tag>}
      {store.customerNote && <Tag tone="info">Has a note</Tag>}
    </>
  );
}
