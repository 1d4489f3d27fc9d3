import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import { numberKeyOf } from '#shared-types/orders/order.ts';
import { vialCount } from '#shared-types/values/fields.ts';
import { asWhole, orNaN } from '#shared-types/values/typed-number.ts';
import { optional } from '../../ui/forms/read-form.ts';

/** One batch of a new order. Its key is the batch's id. */
export interface VialLine {
  key: string;
  /** As typed. Empty means one. */
  quantity: string;
}

export const BLANK_ORDER = {
  orderNumber: '',
  /** Null follows the calendar, so that a tablet left open overnight does not enter yesterday's. */
  orderDate: null as string | null,
  batches: [] as VialLine[],
  customerName: '',
  customerEmail: '',
  notes: '',
  staffNote: '',
};

export type OrderValues = typeof BLANK_ORDER;

const QUANTITY = vialCount.optional();

/** An empty quantity stays undefined, so that it cannot clash with one that another device entered. */
export function readLine({ key, quantity }: VialLine): { batchId: string; quantity: number | undefined } {
  return { batchId: key, quantity: parseOrRefuse(QUANTITY, optional(asWhole, undefined)(quantity)) };
}

/** NaN if what was typed is no quantity. */
export function vialsOn(line: VialLine): number {
  return orNaN(() => readLine(line).quantity ?? 1);
}

/** Undefined if that batch's quantity cannot be read, and so cannot be added to. */
export function withOneMore(lines: VialLine[], batchId: string): VialLine[] | undefined {
  const line = lines.find(({ key }) => key === batchId);
  if (!line) return [...lines, { key: batchId, quantity: '' }];
  const vials = vialsOn(line) + 1;
  return Number.isNaN(vials)
    ? undefined
    : lines.with(lines.indexOf(line), { ...line, quantity: String(vials) });
}

/** Whether two texts could be numbers of one series, as `WEB-1001` and `WEB-1002` are. */
export function isSameSeries(a: string, b: string): boolean {
  const shapeOf = (text: string): string => numberKeyOf(text).replace(/\d/g, '0');
  return /\d/.test(a) && shapeOf(a) === shapeOf(b);
}

/** A code that was typed and never chosen would be left off the order without a word. */
export function refuseUnchosen(picker: HTMLInputElement | null | undefined): void {
  const typed = picker?.value.trim();
  if (typed)
    throw new Refusal('invalid', `Choose a batch for “${typed}” from the list, or clear it`, 'batches');
}
