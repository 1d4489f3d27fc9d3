import { z } from 'zod';
import type { Address, StoreDetails } from '#shared-types/store/store-order.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';

const address = z.object({
  first_name: z.string(),
  last_name: z.string(),
  phone: z.string(),
  address_1: z.string(),
  address_2: z.string(),
  city: z.string(),
  state: z.string(),
  postcode: z.string(),
  country: z.string(),
});

export const storeOrderReply = z.object({
  id: z.int(),
  number: z.string(),
  status: z.string(),
  total: z.string(),
  currency: z.string(),
  date_created: z.iso.datetime(),
  payment_method_title: z.string(),
  customer_note: z.string(),
  billing: address.extend({ email: z.string() }),
  shipping: address,
  shipping_lines: z.array(z.object({ method_title: z.string(), total: z.string() })),
  line_items: z.array(z.object({ id: z.int(), name: z.string(), sku: z.string(), quantity: z.number() })),
});

export function presentStoreOrder(
  orderNumber: string,
  details: StoreDetails,
): z.infer<typeof storeOrderReply> {
  return {
    id: details.id,
    number: orderNumber,
    status: details.status,
    total: centsToDecimal(details.totalCents),
    currency: details.currency,
    date_created: details.placedAt,
    payment_method_title: details.paymentMethod,
    customer_note: details.customerNote,
    billing: { ...presentAddress(details.billing), email: details.billing.email },
    shipping: presentAddress(details.shipping),
    shipping_lines: details.shippingLines.map(({ method, totalCents }) => ({
      method_title: method,
      total: centsToDecimal(totalCents),
    })),
    line_items: details.lines.map(({ id, name, sku, quantity }) => ({ id, name, sku, quantity })),
  };
}

/** As in the store's own replies, an absent address is one of empty strings. */
function presentAddress(given: Address | null): z.infer<typeof address> {
  return {
    first_name: given?.firstName ?? '',
    last_name: given?.lastName ?? '',
    phone: given?.phone ?? '',
    address_1: given?.address1 ?? '',
    address_2: given?.address2 ?? '',
    city: given?.city ?? '',
    state: given?.state ?? '',
    postcode: given?.postcode ?? '',
    country: given?.country ?? '',
  };
}
