import { Refusal } from '#shared-types/commands/refusal.ts';
import { numberKeyOf } from '#shared-types/orders/order.ts';
import type { StoreCopy } from '#shared-types/store/receive-store-order.ts';
import type { Address, StoreLine } from '#shared-types/store/store-order.ts';
import { isCalendarDate } from '#shared-types/values/calendar-date.ts';
import { MAX_QUANTITY } from '#shared-types/values/fields.ts';
import { attributesOf } from './line-attributes.ts';
import { linesOfHtml, plainText, textOfHtml } from './plain-text.ts';

/** All that is asked for. An order's key, payment link and IP address never reach this server. */
export const ORDER_FIELDS =
  'id,number,status,currency,total,date_created,date_created_gmt,date_modified,date_modified_gmt,payment_method_title,customer_note,billing,shipping,shipping_lines,line_items,refunds';

const MAX_LINES = 1000;
const MAX_EXTRAS = 20;
const MAX_AMOUNT = 1e10;
/** Two of these and a space must fit an order's customer name. */
const MAX_NAME = 99;
/** What the store leaves in place of personal data that it has removed. */
const ERASED = new Set(['[deleted]', 'deleted@site.invalid', '000-000-0000']);

type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function idOf(raw: unknown): number | undefined {
  const id = numberOf(fieldsOf(raw).id);
  return Number.isSafeInteger(id) && id > 0 ? id : undefined;
}

/** A checkout that the shopper has not finished. */
export function isDraft(raw: unknown): boolean {
  return ['checkout-draft', 'auto-draft'].includes(plainText(fieldsOf(raw).status, 40));
}

/** Whether the store has removed the order's personal data. */
function isErased(raw: unknown): boolean {
  const { first_name: firstName, email } = fieldsOf(fieldsOf(raw).billing);
  return [firstName, email].some((value) => ERASED.has(plainText(value, 254)));
}

/** Cleans and bounds an order. Throws a `Refusal` if packing or totals would rest on a guess. */
export function readOrder(raw: unknown): StoreCopy {
  const order = fieldsOf(raw);
  const id = idOf(order) ?? unreadable('it has no id');
  const number = plainText(order.number, 64);
  const modifiedAt = instantOf(order.date_modified_gmt);
  const placedAt = instantOf(order.date_created_gmt) ?? modifiedAt ?? unreadable('it has no date');
  const shipping = addressOf(order.shipping);
  return {
    orderNumber: numberKeyOf(number) === '' ? String(id) : number,
    // The day on the store's own calendar, as on the customer's receipt.
    orderDate: (instantOf(order.date_created) ?? placedAt).slice(0, 10),
    details: {
      id,
      status: plainText(order.status, 40) || unreadable('it has no status'),
      currency: plainText(order.currency, 10).toUpperCase(),
      totalCents: centsOf(order.total) ?? unreadable('its total is not an amount'),
      refundedCents: listOf(order.refunds)
        .slice(0, MAX_LINES)
        .reduce((sum, refund) => sum + Math.abs(centsOf(refund.total) ?? 0), 0),
      placedAt,
      modifiedAt: modifiedAt ?? placedAt,
      paymentMethod: textOfHtml(order.payment_method_title, 200),
      customerNote: unlessErased(linesOfHtml(order.customer_note, 2000)),
      billing: {
        ...addressOf(order.billing),
        email: unlessErased(plainText(fieldsOf(order.billing).email, 254)),
      },
      shipping: Object.values(shipping).some(Boolean) ? shipping : null,
      shippingLines: listOf(order.shipping_lines)
        .slice(0, MAX_EXTRAS)
        .map((line) => ({
          method: textOfHtml(line.method_title, 200),
          totalCents: centsOf(line.total) ?? 0,
        })),
      lines: linesOf(order.line_items),
      ...(isErased(order) && { isErased: true }),
    },
  };
}

function linesOf(value: unknown): StoreLine[] {
  if (typeof value !== 'object' || value === null) unreadable('its items are missing');
  const lines = listOf(value);
  if (lines.length > MAX_LINES) unreadable(`it has more than ${MAX_LINES} lines`);
  return lines.map((line) => {
    const quantity = numberOf(line.quantity);
    const productId = idOf({ id: line.variation_id }) ?? idOf({ id: line.product_id });
    return {
      id: idOf(line) ?? unreadable('one of its lines has no id'),
      ...(productId !== undefined && { productId }),
      name: textOfHtml(line.name, 300),
      sku: plainText(line.sku, 100),
      ...attributesOf(
        listOf(line.meta_data)
          // A leading underscore marks what the store keeps for itself.
          .filter((meta) => !plainText(meta.key, 1).startsWith('_'))
          .map((meta) => ({ name: meta.display_key ?? meta.key, value: meta.display_value ?? meta.value })),
      ),
      quantity:
        Math.abs(quantity) <= MAX_QUANTITY ? quantity : unreadable('one of its lines has no usable quantity'),
    };
  });
}

function addressOf(value: unknown): Address {
  const part = (name: string, maxLength = 200): string =>
    unlessErased(plainText(fieldsOf(value)[name], maxLength));
  return {
    firstName: part('first_name', MAX_NAME),
    lastName: part('last_name', MAX_NAME),
    address1: part('address_1'),
    address2: part('address_2'),
    city: part('city'),
    state: part('state'),
    postcode: part('postcode'),
    country: part('country'),
    phone: part('phone'),
  };
}

function unlessErased(text: string): string {
  return ERASED.has(text) ? '' : text;
}

/** PHP writes a list with a gap in it as an object. */
export function listOf(value: unknown): Fields[] {
  return Object.values(fieldsOf(value)).map(fieldsOf);
}

export function numberOf(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : Number.NaN;
}

/** A store can be set to any number of decimals. */
function centsOf(value: unknown): number | undefined {
  const amount = numberOf(value);
  return Math.abs(amount) <= MAX_AMOUNT ? Math.round(amount * 100) : undefined;
}

/** The store's dates carry no zone. This reads one as UTC. */
function instantOf(value: unknown): string | undefined {
  const [, day = '', time] = /^(.{10})[T ](\d\d:\d\d:\d\d)/.exec(plainText(value, 40)) ?? [];
  const instant = `${day}T${time}.000Z`;
  return isCalendarDate(day) && !Number.isNaN(Date.parse(instant)) ? instant : undefined;
}

function unreadable(reason: string): never {
  throw new Refusal('invalid', reason);
}
