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
  /** The store's id of the variation, or else of the product. Absent if the store has deleted it. */
  productId: z.int().optional(),
  /** Plain text: the store's tags and entities are gone. */
  name: z.string(),
  sku: z.string(),
  /** A variation's attribute values, which may be the only place that gives the dose. */
  attributes: z.array(z.string()),
  /** The same values, where one is a bare number whose unit is in its attribute's name: "30" under MG is "30mg". */
  withUnits: z.array(z.string()).optional(),
  /** As the store has it, which can be a fraction. */
  quantity: z.number(),
  /** How much of that quantity was refunded. Absent until the order's refunds have been read. */
  refunded: z.number().optional(),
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
  /** The store has removed the customer's personal data. */
  isErased: z.boolean().optional(),
});
export type StoreDetails = z.infer<typeof storeDetails>;

/** All of a store order that a parcel depends on, as it stood at one moment. */
export const orderedSchema = z.object({
  status: z.string(),
  refundedCents: z.int(),
  /** From a packer who saw a refund but not its amount: which copy of the order that was. */
  modifiedAt: z.string().optional(),
  /** The address on one line. Empty once the store has removed it. */
  shipTo: z.string(),
  lines: z.array(
    z.object({ id: z.int(), name: z.string(), attributes: z.array(z.string()), vials: z.int() }),
  ),
});
export type Ordered = z.infer<typeof orderedSchema>;

/** The status of an order that the store has trashed or deleted. */
export const TRASH = 'trash';

/**
 * A store that is restored from its own backup gives ids out again. An order whose date was edited keeps its
 * customer, and one whose customer was corrected keeps its date.
 */
export function isSameStoreOrder(a: StoreDetails, b: StoreDetails): boolean {
  const customerOf = ({ billing }: StoreDetails): string =>
    (billing.email || billing.firstName + billing.lastName).toLowerCase();
  return a.id === b.id && (a.placedAt === b.placedAt || customerOf(a) === customerOf(b));
}
