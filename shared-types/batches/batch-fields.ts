import { z } from 'zod';
import {
  calendarDate,
  cents,
  fileHash,
  link,
  oneOf,
  requiredText,
  text,
  wholeNumber,
} from '../values/fields.ts';
import { LAB_TEST_LABELS, labTest, NOT_TESTED, type LabTestName } from './lab-tests.ts';

export const BATCH_STATUSES = ['pending', 'testing', 'approved', 'rejected', 'expired'] as const;
export type BatchStatus = (typeof BATCH_STATUSES)[number];

/** A `code` is text that a spreadsheet must not reformat, and an `address` is a link. */
type PlainType = 'text' | 'code' | 'address' | 'status' | 'date' | 'whole' | 'money';

export interface BatchField<Type = PlainType | 'labTest' | 'file', Rule extends z.ZodType = z.ZodType> {
  label: string;
  type: Type;
  rule: Rule;
  /** What a new batch holds unless it is given. Undefined for a required field. */
  initial: z.output<Rule> | undefined;
  /** Other headings that mean this field in a spreadsheet, the likeliest first. */
  headings: string | undefined;
}

function field<const Type, Rule extends z.ZodType>(
  label: string,
  type: Type,
  ruleFor: (label: string) => Rule,
  { initial, headings }: { initial?: z.output<Rule>; headings?: string } = {},
): BatchField<Type, Rule> {
  return { label, type, rule: ruleFor(label), initial, headings };
}

const optionalText = <Type extends 'text' | 'code'>(
  label: string,
  type: Type,
  maxLength: number,
  headings?: string,
) => field(label, type, () => text(label, maxLength), { initial: '', headings });
const optionalDate = (label: string, headings?: string) =>
  field(label, 'date', () => calendarDate(label).nullable(), { initial: null, headings });
const optionalLink = (label: string, headings?: string) =>
  field(label, 'address', link, { initial: '', headings });
const test = (name: LabTestName) =>
  field(LAB_TEST_LABELS[name], 'labTest', () => labTest, { initial: NOT_TESTED });
const file = (label: string) => field(label, 'file', () => fileHash.nullable(), { initial: null });

/**
 * All that staff enter for a batch. Its schema, labels, defaults, form values, REST fields and spreadsheet columns
 * are made from this table. Customers see a field only if `presentPublicBatch` names it.
 */
const BATCH_FIELDS = {
  sellerName: field('Seller name', 'text', (label) => requiredText(label, 200), {
    headings: 'Seller, Supplier, Supplier name, Vendor, Vendor name',
  }),
  priceCents: field('Price', 'money', cents, { headings: 'Unit price, Unit cost, Cost' }),
  quantity: field('Quantity', 'whole', (label) => wholeNumber(label, 0), {
    headings: 'Qty, Vials, Quantity received, Qty received, Number of vials',
  }),
  manufactureDate: field('Manufacture date', 'date', calendarDate, {
    headings:
      'Manufactured, Manufacturing date, Date of manufacture, Manufactured date, Production date, Mfg date, Mfg',
  }),
  expiryDate: field('Expiry date', 'date', calendarDate, {
    headings:
      'Expiry, Expiration date, Expiration, Expires, Exp date, Exp, Date of expiry, Use by, Best before',
  }),
  status: field('Status', 'status', (label) => oneOf(label, BATCH_STATUSES), {
    initial: 'pending',
    headings: 'Batch status',
  }),
  supplierLot: optionalText('Supplier lot', 'code', 100, 'Supplier lot number'),
  labName: optionalText('Lab name', 'text', 200, 'Lab'),
  labReportNumber: optionalText('Lab report number', 'code', 100, 'Report number'),
  labDispatchDate: optionalDate('Lab dispatch date'),
  labReceiveDate: optionalDate('Lab receive date'),
  labResultsDate: optionalDate('Lab results date', 'Test date'),
  labResultsUrl: optionalLink('Lab results URL', 'Lab results link'),
  labWebsiteUrl: optionalLink('Lab website URL', 'Lab website'),
  shortLink: optionalLink('Short link'),
  purity: test('purity'),
  netContent: test('netContent'),
  endotoxin: test('endotoxin'),
  heavyMetal: test('heavyMetal'),
  coaFile: file('COA'),
  qrFile: file('QR code image'),
};

type Table = typeof BATCH_FIELDS;
type FieldName = keyof Table;

export function mapBatchFields<Value>(
  valueOf: (field: BatchField, name: FieldName) => Value,
): Record<FieldName, Value> {
  const entries = Object.entries(BATCH_FIELDS).map(([name, each]) => [
    name,
    valueOf(each, name as FieldName),
  ]);
  return Object.fromEntries(entries) as Record<FieldName, Value>;
}

export const batchFields = z.object(
  mapBatchFields(({ rule }) => rule) as { [Name in FieldName]: Table[Name]['rule'] },
);
export type BatchFields = z.infer<typeof batchFields>;

export const BATCH_LABELS = mapBatchFields(({ label }) => label);
export const BATCH_DEFAULTS = mapBatchFields(({ initial }) => initial) as Omit<
  BatchFields,
  keyof typeof REQUIRED_BATCH_FIELDS
>;
export const REQUIRED_BATCH_FIELDS = {
  sellerName: true,
  priceCents: true,
  quantity: true,
  manufactureDate: true,
  expiryDate: true,
} as const;

type PlainName = Exclude<FieldName, LabTestName | `${string}File`>;
type KeyOf<Name> = Name extends `${infer Key}Cents` ? Key : Name;

/** The fields that are one value each in REST and in a spreadsheet, by their key there: `priceCents` is `price`. */
export type PlainFields = { [Name in PlainName as KeyOf<Name>]: Table[Name] };
export type PlainField = BatchField<PlainType> & { name: PlainName; key: keyof PlainFields };

const PLAIN_FIELDS = Object.entries(BATCH_FIELDS)
  .filter(([, { type }]) => type !== 'labTest' && type !== 'file')
  .map(([name, each]) => ({ ...each, name, key: name.replace(/Cents$/, '') })) as PlainField[];

export const REQUIRED_KEYS = PLAIN_FIELDS.flatMap(({ key, initial }) => (initial === undefined ? key : []));

export function mapPlainFields<Value>(
  valueOf: (field: PlainField) => Value,
): Record<keyof PlainFields, Value> {
  const entries = PLAIN_FIELDS.map((each) => [each.key, valueOf(each)]);
  return Object.fromEntries(entries) as Record<keyof PlainFields, Value>;
}

/** The plain fields that a request or a spreadsheet row gives, under their stored names. */
export function plainFieldsIn(given: Partial<Record<keyof PlainFields, unknown>>): Partial<BatchFields> {
  return Object.fromEntries(PLAIN_FIELDS.map(({ name, key }) => [name, given[key]]));
}
