import { z } from 'zod';
import { stampsField } from '../commands/stamps.ts';
import { clashSchema } from '../packing/packing-clash.ts';
import { orderedSchema, storeDetails, type StoreDetails } from '../store/store-order.ts';
import { calendarDate, email, identifier, rowBasics, rowId, text } from '../values/fields.ts';
import { matchKeyOf } from '../values/invisible-characters.ts';
import { writeBackSchema } from '../write-back/write-back.ts';

export const orderFields = z.object({
  orderNumber: identifier('Order number', 64).refine(
    (number) => numberKeyOf(number) !== '',
    'Order number is required',
  ),
  customerName: text('Customer name', 200),
  customerEmail: email('Customer email'),
  orderDate: calendarDate('Order date'),
  /** The customer can read these. */
  notes: text('Notes', 2000),
  staffNote: text('Staff note', 2000),
});
export type OrderFields = z.infer<typeof orderFields>;

export const slipTokenField = z.string().regex(/^[0-9A-Z]{20}$/);

export const orderRow = z.object({
  ...rowBasics,
  ...orderFields.shape,
  numberKey: z.string(),
  /** The secret in the link on its packing slip. */
  slipToken: slipTokenField,
  /** Whether the Orders screen lists it. A store order starts `waiting`; deleting it there makes it `removed`. */
  listing: z.enum(['listed', 'waiting', 'removed']),
  /** Set on the tombstone of an order that turned out to be another, so that its id and token still lead there. */
  mergedInto: rowId.nullable(),
  store: storeDetails.nullable(),
  /** For its packing of each batch, by the batch's id. */
  stamps: stampsField,
  /** Set from when two packings crossed until a person says what went out. */
  clash: clashSchema.nullable(),
  /** What the store's order asked for when it was packed, if that has changed since. */
  packedFor: orderedSchema.nullable(),
  writeBack: writeBackSchema.nullable(),
});
export type Order = z.infer<typeof orderRow>;
export type StoreOrder = Order & { store: StoreDetails };

export function isStoreOrder(order: Order | undefined): order is StoreOrder {
  return Boolean(order?.store);
}

export const NEW_ORDER = { mergedInto: null, stamps: {}, clash: null, packedFor: null, writeBack: null };

export const ORDER_LABELS: Record<keyof OrderFields, string> = {
  orderNumber: 'Order number',
  customerName: 'Customer name',
  customerEmail: 'Customer email',
  orderDate: 'Order date',
  notes: 'Notes',
  staffNote: 'Staff note',
};

/** Outer spaces, a leading `#`, letter case and characters that cannot be seen do not matter. */
export function numberKeyOf(orderNumber: string): string {
  return matchKeyOf(orderNumber).replace(/^#\s*/, '');
}

export function isSameEmail(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

/** Two records with one number are one order, unless their emails say otherwise. */
export function couldBeOneOrder(a: Pick<Order, 'customerEmail'>, b: Pick<Order, 'customerEmail'>): boolean {
  return a.customerEmail === '' || b.customerEmail === '' || isSameEmail(a.customerEmail, b.customerEmail);
}

/** True unless one name could be short for the other, as "A. Sample" is for "Ada Sample". A blank differs from none. */
export function areDifferentNames(a: string, b: string): boolean {
  const [ofA = [], ofB = []] = [a, b].map(
    (name) =>
      name
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .toLowerCase()
        .match(/[\p{L}\d]+/gu) ?? [],
  );
  const isWithin = (short: string[], long: string[]): boolean =>
    short.every((word) => long.some((other) => other.startsWith(word)));
  return !isWithin(ofA, ofB) && !isWithin(ofB, ofA);
}
