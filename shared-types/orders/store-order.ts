import { z } from 'zod';

const address = z.object({
  firstName: z.string(),
  lastName: z.string(),
  address1: z.string(),
  address2: z.string(),
  city: z.string(),
  state: z.string(),
  postcode: z.string(),
  country: z.string(),
  phone: z.string(),
});
export type Address = z.infer<typeof address>;

const storeLine = z.object({
  id: z.int(),
  /** Plain text: the store's tags and entities are gone. */
  name: z.string(),
  sku: z.string(),
  /** A variation's attribute values, which may be the only place that gives the dose. */
  attributes: z.array(z.string()),
  /** As the store has it, which can be a fraction. */
  quantity: z.number(),
});
export type StoreLine = z.infer<typeof storeLine>;

/** What the online store says about an order. Only the server writes it. */
export const storeDetails = z.object({
  id: z.int(),
  status: z.string(),
  currency: z.string(),
  totalCents: z.int(),
  refundedCents: z.int(),
  placedAt: z.string(),
  modifiedAt: z.string(),
  paymentMethod: z.string(),
  customerNote: z.string(),
  billing: address.extend({ email: z.string() }),
  shipping: address.nullable(),
  shippingLines: z.array(z.object({ method: z.string(), totalCents: z.int() })),
  lines: z.array(storeLine),
});
export type StoreDetails = z.infer<typeof storeDetails>;

/** The status of an order that the store has trashed or deleted. */
export const TRASH = 'trash';
