import { z } from 'zod';

/** How the fetching of store orders is going. */
export const storeStatus = z.object({
  isConnected: z.boolean(),
  isFetching: z.boolean(),
  /** When a fetch last ran to its end. */
  lastSuccessAt: z.string().nullable(),
  /** Why the last fetch failed, in words for the owner. Null once one has succeeded. */
  lastError: z.string().nullable(),
  lastErrorAt: z.string().nullable(),
  /** When the store last sent a correctly signed webhook. */
  lastWebhookAt: z.string().nullable(),
  /** Orders that the store sent in a form that could not be read. They block no other. */
  unreadableOrders: z.array(z.object({ storeId: z.int().nullable(), reason: z.string() })),
});
export type StoreStatus = z.infer<typeof storeStatus>;
