import { z } from 'zod';
import type { StoreDetails } from '../store/store-order.ts';

export const MAX_SHARES = 6;

/** Share `number` of `count`. One of one is the whole queue. */
export const shareSchema = z
  .object({ number: z.int().min(1), count: z.int().max(MAX_SHARES) })
  .refine(({ number, count }) => number <= count);
export type QueueShare = z.infer<typeof shareSchema>;

export const WHOLE_QUEUE: QueueShare = { number: 1, count: 1 };

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/**
 * Which share an order is in. It follows from the store's id alone, so tablets agree on it whatever else each has
 * seen. Multiples of the golden ratio spread evenly, even where the store's ids go up in regular steps.
 */
export function shareOf({ id }: Pick<StoreDetails, 'id'>, count: number): number {
  return Math.floor(((id * GOLDEN_RATIO) % 1) * count) + 1;
}

export function isInShare(order: Pick<StoreDetails, 'id'>, { number, count }: QueueShare): boolean {
  return shareOf(order, count) === number;
}
