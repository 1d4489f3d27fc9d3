import { isUnpaid } from '#shared-types/packing/packing-status.ts';

interface RawLine {
  id: number;
  name: string;
  product_id?: number;
  variation_id?: number;
  sku: string | null;
  quantity: number;
  meta_data: { key: string; value: unknown; display_key?: string; display_value?: unknown }[];
}

/** An order as WooCommerce's REST API gives it. Dates are text without a zone, to the second. */
export interface RawOrder {
  id: number;
  number: string;
  status: string;
  currency: string;
  total: string;
  date_created: string;
  date_created_gmt: string;
  date_modified_gmt: string;
  date_paid_gmt?: string | null;
  meta_data?: { key: string; value: unknown }[];
  payment_method_title: string;
  customer_note: string;
  billing: Record<string, string>;
  shipping: Record<string, string>;
  shipping_lines: { method_title: string; total: string }[];
  line_items: RawLine[];
  refunds: { id: number; total: string }[];
}

export type RawOrderFields = Partial<Omit<RawOrder, 'line_items'>> & {
  id: number;
  line_items?: Partial<RawLine>[];
};

const SAMPLE_ADDRESS = {
  first_name: 'Ada',
  last_name: 'Sample',
  address_1: '125 Example St',
  address_2: '',
  city: 'Portland',
  state: 'OR',
  postcode: '97201',
  country: 'US',
  phone: '',
};

/** A paid order of one vial, with only what matters left to say. Lines count from a hundred times its id. */
export function aRawOrder({ billing, shipping, line_items = [{}], ...fields }: RawOrderFields): RawOrder {
  const placed = fields.date_created_gmt ?? fields.date_created ?? '2026-06-14T15:00:00';
  return {
    number: String(fields.id),
    status: 'processing',
    currency: 'USD',
    total: '49.99',
    date_created: placed,
    date_created_gmt: placed,
    date_modified_gmt: placed,
    date_paid_gmt: isUnpaid(fields.status ?? '') ? null : placed,
    meta_data: [],
    payment_method_title: 'Direct bank transfer',
    customer_note: '',
    shipping_lines: [{ method_title: 'Flat rate', total: '10.00' }],
    refunds: [],
    ...fields,
    billing: { ...SAMPLE_ADDRESS, email: `customer${fields.id}@example.com`, ...billing },
    shipping: { ...SAMPLE_ADDRESS, ...shipping },
    line_items: line_items.map((line, index) => ({
      id: fields.id * 100 + index + 1,
      name: 'BPC-157 10mg',
      sku: '',
      quantity: 1,
      meta_data: [],
      ...line,
    })),
  };
}
