import { productName } from '#shared-types/peptides/peptide.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';
import { aRawOrder, type RawOrder } from '../woocommerce/stand-in/raw-order.ts';
import type { Sale } from './sales.ts';
import type { SeededRandom } from './seeded-random.ts';

const PLACES = [
  { city: 'Austin', state: 'TX', postcode: '78701' },
  { city: 'Denver', state: 'CO', postcode: '80202' },
  { city: 'Madison', state: 'WI', postcode: '53703' },
  { city: 'Raleigh', state: 'NC', postcode: '27601' },
];
const SHIPPING = [
  { method_title: 'Ground', cents: 795 },
  { method_title: 'Two-day', cents: 1495 },
];

/** A sale as the store tells it. */
export function storeOrderOf(sale: Sale, placedAt: Date, timeZone: string, random: SeededRandom): RawOrder {
  const { method_title, cents } = random.pick(SHIPPING, 2);
  const address = {
    ...random.pick(PLACES),
    first_name: sale.customer.firstName,
    last_name: sale.customer.lastName,
    address_1: `${random.between(10, 990)} Example St`,
  };
  const lines = [
    ...sale.packs.map((pack) => ({ ...pack, quantity: 1 })),
    ...sale.lines.map(({ product, quantity }) => ({
      ...product,
      name: productName(product),
      sku: product.prefix,
      quantity,
    })),
  ];
  return aRawOrder({
    id: sale.orderNumber,
    status: sale.storeStatus,
    // Swedish writes dates and times in the ISO order.
    date_created: placedAt.toLocaleString('sv-SE', { timeZone }).replace(' ', 'T'),
    date_created_gmt: placedAt.toISOString().slice(0, 19),
    total: centsToDecimal(
      lines.reduce((sum, { priceCents, quantity }) => sum + priceCents * quantity, cents),
    ),
    payment_method_title: random.pick(['Credit card', 'Direct bank transfer'], 2),
    customer_note: sale.note,
    billing: { ...address, email: sale.customer.email, phone: `202-555-01${random.between(10, 99)}` },
    shipping: address,
    shipping_lines: [{ method_title, total: centsToDecimal(cents) }],
    line_items: lines.map(({ name, sku, quantity }) => ({ name, sku, quantity })),
  });
}
