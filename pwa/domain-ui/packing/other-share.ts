import type { OrderProgress } from '#shared-types/packing/order-progress.ts';
import { isInShare, shareOf, type QueueShare } from '#shared-types/packing/shares.ts';
import type { StoreDetails } from '#shared-types/store/store-order.ts';

/** Why not to start on an order, if it needs vials and is another tablet's. */
export function otherShareWords(
  store: StoreDetails,
  { missing }: OrderProgress,
  share: QueueShare,
): string | undefined {
  if (missing === 0 || isInShare(store, share)) return undefined;
  return `This order is in share ${shareOf(store, share.count)}, and this tablet packs share ${share.number}. Another packer may have started it.`;
}
