import type { Findings } from '../findings.ts';
import type { FileRow } from '../reading/read-rows.ts';

type Values = FileRow<'orders'>;

/** What tells one customer's order from another's. */
const OF_THE_ORDER = ['customerName', 'customerEmail', 'orderDate'] as const;

/** What stores and shipping services call an order that came to nothing. */
const CALLED_OFF = /^(wc-)?(cancell?ed|refunded|void(ed)?|failed|trash|(checkout-)?draft)$/;

/** Gives each row its customer's whole name, and the number of the order that it continues. */
export function completeOrderRows(rows: Values[], findings: Findings): void {
  let order: Values | undefined;
  let lastRow = 0;
  for (const values of rows) {
    const { row, customerFirstName, customerLastName } = values;
    values.customerName ??= [customerFirstName, customerLastName].filter(Boolean).join(' ') || undefined;
    if (values.orderNumber !== undefined) order = values;
    else if (order && row === lastRow + 1 && continues(order, values)) {
      values.orderNumber = order.orderNumber;
      const message = `It is blank, so the row is read as part of order ${order.orderNumber} above it.`;
      findings.noteOnce({ row, column: 'orderNumber', message }, 'continued order');
    } else order = undefined;
    lastRow = row;
    if (/^\D+$/.test(values.orderNumber ?? '')) {
      const message = `“${values.orderNumber}” has no digit, and is taken for the number of an order.`;
      findings.noteOnce({ row, column: 'orderNumber', message }, 'number with no digit');
    }
  }
}

/** A row that names another customer or date is another order, whose number is missing. */
function continues(order: Values, values: Values): boolean {
  return OF_THE_ORDER.every((field) => values[field] === undefined || values[field] === order[field]);
}

/** The status of an order that was called off whole. One refunded line among others does not count. */
export function calledOffStatusOf(rows: Values[]): string | undefined {
  const statuses = rows.flatMap(({ orderStatus }) => orderStatus ?? []);
  return statuses.every((status) => CALLED_OFF.test(status)) ? statuses[0] : undefined;
}
