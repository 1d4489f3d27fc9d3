import { z } from 'zod';
import { Refusal } from '../commands/refusal.ts';
import { stampsField } from '../commands/stamps.ts';
import {
  calendarDate,
  cents,
  fileHash,
  link,
  oneOf,
  requiredText,
  rowBasics,
  rowId,
  text,
  wholeNumber,
} from '../values/fields.ts';
import { LAB_TEST_LABELS, labTest, NOT_TESTED } from './lab-tests.ts';

export const BATCH_STATUSES = ['pending', 'testing', 'approved', 'rejected', 'expired'] as const;
export type BatchStatus = (typeof BATCH_STATUSES)[number];

export const batchFields = z.object({
  sellerName: requiredText('Seller name', 200),
  priceCents: cents('Price'),
  quantity: wholeNumber('Quantity', 0),
  manufactureDate: calendarDate('Manufacture date'),
  expiryDate: calendarDate('Expiry date'),
  status: oneOf('Status', BATCH_STATUSES),
  supplierLot: text('Supplier lot', 100),
  labName: text('Lab name', 200),
  labReportNumber: text('Lab report number', 100),
  labDispatchDate: calendarDate('Lab dispatch date').nullable(),
  labReceiveDate: calendarDate('Lab receive date').nullable(),
  labResultsDate: calendarDate('Lab results date').nullable(),
  labResultsUrl: link('Lab results URL'),
  labWebsiteUrl: link('Lab website URL'),
  shortLink: link('Short link'),
  purity: labTest,
  netContent: labTest,
  endotoxin: labTest,
  heavyMetal: labTest,
  coaFile: fileHash.nullable(),
  qrFile: fileHash.nullable(),
});
export type BatchFields = z.infer<typeof batchFields>;

export const REQUIRED_BATCH_FIELDS = {
  sellerName: true,
  priceCents: true,
  quantity: true,
  manufactureDate: true,
  expiryDate: true,
} as const;

export const BATCH_DEFAULTS: Omit<BatchFields, keyof typeof REQUIRED_BATCH_FIELDS> = {
  status: 'pending',
  supplierLot: '',
  labName: '',
  labReportNumber: '',
  labDispatchDate: null,
  labReceiveDate: null,
  labResultsDate: null,
  labResultsUrl: '',
  labWebsiteUrl: '',
  shortLink: '',
  purity: NOT_TESTED,
  netContent: NOT_TESTED,
  endotoxin: NOT_TESTED,
  heavyMetal: NOT_TESTED,
  coaFile: null,
  qrFile: null,
};

export const batchRow = z.object({
  ...rowBasics,
  peptideId: rowId,
  batchCode: z.string(),
  ...batchFields.shape,
  /** The sum of its allocations, kept here so that a tablet need not read every order to know it. */
  packedQuantity: z.number(),
  /** Vials that stayed with a customer when their order was deleted. */
  unreturnedQuantity: z.number(),
  /** For each field that the verdict rests on. */
  stamps: stampsField,
});
export type Batch = z.infer<typeof batchRow>;

/** A code that a batch carries or once carried. Claims outlive their batch, so that no code is used again. */
export const codeClaimRow = z.object({ ...rowBasics, codeKey: z.string(), batchId: rowId });

export const BATCH_LABELS: Record<keyof BatchFields, string> = {
  sellerName: 'Seller name',
  priceCents: 'Price',
  quantity: 'Quantity',
  manufactureDate: 'Manufacture date',
  expiryDate: 'Expiry date',
  status: 'Status',
  supplierLot: 'Supplier lot',
  labName: 'Lab name',
  labReportNumber: 'Lab report number',
  labDispatchDate: 'Lab dispatch date',
  labReceiveDate: 'Lab receive date',
  labResultsDate: 'Lab results date',
  labResultsUrl: 'Lab results URL',
  labWebsiteUrl: 'Lab website URL',
  shortLink: 'Short link',
  ...LAB_TEST_LABELS,
  coaFile: 'COA',
  qrFile: 'QR code image',
};

export function expiresBeforeMade(dates: Pick<Batch, 'manufactureDate' | 'expiryDate'>): boolean {
  return dates.expiryDate < dates.manufactureDate;
}

export function refuseImpossibleDates(dates: Pick<Batch, 'manufactureDate' | 'expiryDate'>): void {
  if (expiresBeforeMade(dates))
    throw new Refusal('invalid', 'Expiry date cannot be before the manufacture date', 'expiryDate');
}
