import { batchFields, type BatchFields } from '#shared-types/batches/batch-fields.ts';
import { refuseImpossibleDates } from '#shared-types/batches/batch.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { inventoryItemFields } from '#shared-types/inventory/inventory-item.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { isCalendarDate, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { vialCount, wholeNumber } from '#shared-types/values/fields.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';
import { asCents, asWhole, orNaN } from '#shared-types/values/typed-number.ts';
import { asDate, eachLine, readForm, required, type Reader } from '../../ui/forms/read-form.ts';

export const UNITS = ['vials', 'kits'] as const;

/** A row as it is typed. `quantity` and `price` are in its `unit`. */
export interface DeliveryLine {
  /** The id of the batch that it makes, so that it cannot make two. */
  key: string;
  peptide: Peptide;
  quantity: string;
  unit: (typeof UNITS)[number];
  kitSize: string;
  /** Until one is typed, the row follows the last price. */
  price: string | undefined;
  supplierLot: string;
  location: string;
  /** Otherwise it has the delivery's dates. */
  hasOwnDates: boolean;
  manufactureDate: string;
  expiryDate: string;
}

export interface DeliveryValues {
  sellerName: string;
  manufactureDate: string;
  expiryDate: string;
  lines: DeliveryLine[];
}

type Dates = Pick<BatchFields, 'manufactureDate' | 'expiryDate'>;

/** A row as its batch takes it: in vials, at a price for each. */
export interface ReceivedLine
  extends Dates, Pick<BatchFields, 'sellerName' | 'quantity' | 'priceCents' | 'supplierLot'> {
  id: string;
  peptide: Peptide;
  location: string;
}

const kitSizeField = wholeNumber('Vials in a kit', 1, 1000);
const LINE_SCHEMAS = {
  quantity: vialCount,
  kitSize: kitSizeField,
  price: batchFields.shape.priceCents,
  supplierLot: batchFields.shape.supplierLot,
  location: inventoryItemFields.shape.location,
};

/** NaN while a kit's size is unreadable. */
function vialsInUnit({ unit, kitSize }: DeliveryLine): number {
  return unit === 'vials' ? 1 : (kitSizeField.safeParse(orNaN(() => asWhole(kitSize))).data ?? Number.NaN);
}

/** What the row's price field shows. */
export function priceOf(line: DeliveryLine, lastCents: number | undefined): string {
  const cents = (lastCents ?? Number.NaN) * vialsInUnit(line);
  return line.price ?? (Number.isNaN(cents) ? '' : centsToDecimal(cents));
}

export interface LineFigures {
  vials: number;
  centsEach: number;
  /** A kit's price did not divide into whole cents. */
  isRounded: boolean;
  totalCents: number;
}

/** What a row comes to. A figure that cannot be told yet is NaN. */
export function figuresOf(line: DeliveryLine, lastCents: number | undefined): LineFigures {
  const size = vialsInUnit(line);
  const quantity = vialCount.safeParse(orNaN(() => asWhole(line.quantity))).data ?? Number.NaN;
  const cents = orNaN(() => asCents(priceOf(line, lastCents)));
  return {
    vials: quantity * size,
    centsEach: Math.round(cents / size),
    isRounded: cents % size > 0,
    totalCents: quantity * cents,
  };
}

function dateReaders({ manufactureDate }: Dates): Record<keyof Dates, Reader<string, CalendarDate>> {
  return {
    manufactureDate: required(asDate),
    expiryDate: required((typed) => {
      const expiryDate = asDate(typed);
      if (isCalendarDate(manufactureDate)) refuseImpossibleDates({ manufactureDate, expiryDate });
      return expiryDate;
    }),
  };
}

/** Throws one `Refusal` with every field's fault. */
export function readDelivery(
  values: DeliveryValues,
  lastCentsOf: (line: DeliveryLine) => number | undefined,
): ReceivedLine[] {
  function readLine(line: DeliveryLine): ReceivedLine {
    const { key: id, peptide, unit, hasOwnDates } = line;
    const lastCents = lastCentsOf(line);
    const { vials, centsEach } = figuresOf(line, lastCents);
    const dates = hasOwnDates ? line : values;
    const { supplierLot, location } = readForm({ ...line, price: priceOf(line, lastCents) }, LINE_SCHEMAS, {
      quantity: required((typed: string) => {
        if (!Number.isNaN(vials)) parseOrRefuse(vialCount, vials);
        return asWhole(typed);
      }),
      kitSize: unit === 'kits' ? required(asWhole) : () => 1,
      price: required(asCents),
      supplierLot: (typed) => typed,
      location: (typed) => typed.trim(),
      ...(hasOwnDates && dateReaders(line)),
    });
    const { manufactureDate, expiryDate } = dates;
    const batch = { sellerName: values.sellerName, supplierLot, manufactureDate, expiryDate };
    return { ...batch, id, peptide, location, quantity: vials, priceCents: centsEach };
  }

  return readForm(values, batchFields.shape, {
    sellerName: required((typed: string) => typed),
    ...dateReaders(values),
    lines: required(eachLine(readLine), 'Add at least one product'),
  }).lines;
}
