import type { z } from 'zod';
import { batchCodeField } from '../batches/batch-code.ts';
import { mapPlainFields, REQUIRED_KEYS, type PlainFields } from '../batches/batch-fields.ts';
import { LAB_TEST_LABELS, labTest, type LabTestName } from '../batches/lab-tests.ts';
import { inventoryItemFields } from '../inventory/inventory-item.ts';
import { orderFields } from '../orders/order.ts';
import { peptideFields } from '../peptides/peptide.ts';
import { recallFields } from '../recalls/recall.ts';
import { calendarDate, vialCount, wholeNumber } from '../values/fields.ts';

export const SHEET_KINDS = ['peptides', 'batches', 'inventory', 'orders'] as const;
export type SheetKind = (typeof SHEET_KINDS)[number];

/** What a cell of each type is read as. Money is in cents. */
export interface CellValues {
  text: string;
  /** Text that must stay exactly as it is printed. */
  code: string;
  /** An email address or a link. */
  address: string;
  status: string;
  unit: string;
  date: string;
  whole: number;
  dose: number;
  money: number;
  /** `no` is a bare false, which means failed only beside a result. */
  outcome: 'passed' | 'failed' | 'no' | 'untested';
}
type CellType = keyof CellValues;

export interface Column<Type extends CellType = CellType> {
  label: string;
  type: Type;
  /** The record's own rule for the value. */
  rule: z.ZodType | undefined;
  /** Other headings that mean this column, the likeliest first. Their words may come in any order. */
  aliases: string[];
  /** It is read from other programs' files, and is in no export or template. */
  isImportOnly?: true;
}

function column<Type extends CellType>(
  label: string,
  type: Type,
  rule?: z.ZodType,
  aliases = '',
): Column<Type> {
  return { label, type, rule, aliases: aliases === '' ? [] : aliases.split(', ') };
}

const peptide = peptideFields.shape;
const item = inventoryItemFields.shape;
const order = orderFields.shape;
const recall = recallFields.shape;

const CODE_HEADINGS =
  'Batch code, Batch number, Batch, Batch ID, Lot number, Lot code, Lot, Batch lot, Batch lot number, Code';
const peptideName = column(
  'Peptide name',
  'text',
  peptide.name,
  'Peptide, Product, Product name, Compound, Item name, Name, Title, Item',
);
const dose = column('Dose', 'dose', peptide.dose, 'Peptide dose, Dosage, Strength, Vial size, Size');
const doseUnit = column('Dose unit', 'unit', peptide.doseUnit, 'Unit, Peptide dose unit, Dosage unit');
/** Which of the batches that share a code a row is about. An export fills it in only while a code is shared. */
const sharedCodeIndex = column('Shared code index', 'whole', wholeNumber('Shared code index', 1, 99));

const batchColumns = mapPlainFields(({ label, type, rule, headings }) =>
  column(label, type, rule, headings),
) as {
  [Key in keyof PlainFields]: Column<PlainFields[Key]['type']>;
};

function labResult(test: LabTestName): Column<'text'> {
  const label = LAB_TEST_LABELS[test];
  return column(`${label} result`, 'text', labTest.shape.result, `${label}, ${label}s`);
}

function labPass(test: LabTestName): Column<'outcome'> {
  const label = LAB_TEST_LABELS[test];
  return column(`${label} outcome`, 'outcome', undefined, `${label} passed, ${label}s pass`);
}

function namePart(part: 'first' | 'last'): Column<'text'> {
  const aliases = ['', 'Billing', 'Buyer', 'Shipping', 'Recipient'].map((whose) => `${whose} ${part} name`);
  return { ...column(`Customer ${part} name`, 'text', order.customerName), aliases, isImportOnly: true };
}

/** The columns of each kind of file, by field name, in the order of an export. */
const COLUMNS = {
  peptides: {
    name: peptideName,
    dose,
    doseUnit,
    prefix: column('Prefix', 'text', peptide.prefix, 'Peptide prefix'),
  },
  batches: {
    batchCode: column('Batch code', 'code', batchCodeField, `Custom batch code, ${CODE_HEADINGS}`),
    peptideName,
    dose,
    doseUnit,
    ...batchColumns,
    purityResult: labResult('purity'),
    purityPass: labPass('purity'),
    netContentResult: labResult('netContent'),
    netContentPass: labPass('netContent'),
    endotoxinResult: labResult('endotoxin'),
    endotoxinPass: labPass('endotoxin'),
    heavyMetalResult: labResult('heavyMetal'),
    heavyMetalPass: labPass('heavyMetal'),
    recallDate: column('Recall date', 'date', calendarDate('Recall date')),
    recallReason: column('Recall reason', 'text', recall.reason),
    recallNotice: column('Recall notice', 'text', recall.publicNotice, 'Public notice'),
    sharedCodeIndex,
  },
  inventory: {
    peptideName,
    dose,
    doseUnit,
    batchNumber: column('Batch number', 'code', item.batchNumber, CODE_HEADINGS),
    stockLevel: column(
      'Stock level',
      'whole',
      undefined,
      'Stock, Current stock, Stock quantity, On hand, Quantity on hand, Qty on hand, Variant inventory qty, In stock, Quantity, Qty, Vials',
    ),
    minStockLevel: column(
      'Minimum stock',
      'whole',
      item.minStockLevel,
      'Minimum stock level, Min stock, Low stock amount, Reorder point, Reorder level, Minimum, Min',
    ),
    maxStockLevel: column(
      'Maximum stock',
      'whole',
      item.maxStockLevel,
      'Maximum stock level, Max stock, Maximum, Max',
    ),
    unitCost: column(
      'Unit cost',
      'money',
      item.unitCostCents,
      'Cost, Cost per item, Cost of goods, Unit price, Price',
    ),
    supplier: column('Supplier', 'text', item.supplier, 'Seller, Seller name, Vendor'),
    location: column('Location', 'text', item.location, 'Storage location'),
    notes: column('Notes', 'text', item.notes, 'Note, Comments'),
  },
  orders: {
    orderNumber: column(
      'Order number',
      'code',
      order.orderNumber,
      'Order, Order name, Order ID, Order reference',
    ),
    batchCode: column('Batch code', 'code', undefined, `Batch codes, Product batch, ${CODE_HEADINGS}`),
    quantity: column(
      'Quantity',
      'whole',
      vialCount,
      'Qty, Vials, Item quantity, Item qty, Lineitem quantity, Product quantity',
    ),
    customerName: column(
      'Customer name',
      'text',
      order.customerName,
      'Customer, Full name, Billing name, Billing full name, Bill to name, Buyer name, Buyer, Shipping name, Shipping full name, Ship to name, Recipient name, Recipient, Name',
    ),
    customerFirstName: namePart('first'),
    customerLastName: namePart('last'),
    customerEmail: column(
      'Customer email',
      'address',
      order.customerEmail,
      'Email, Email address, Customer email address, Billing email, Billing email address, Buyer email, Recipient email, Ship to email',
    ),
    orderDate: column('Order date', 'date', order.orderDate, 'Date, Date ordered, Created at, Date created'),
    orderStatus: {
      ...column('Order status', 'status', undefined, 'Status, Financial status, Payment status'),
      isImportOnly: true,
    },
    notes: column(
      'Notes',
      'text',
      order.notes,
      'Note, Customer note, Customer notes, Notes to buyer, Note to buyer',
    ),
    // A heading that may hold what staff wrote for each other is never published.
    staffNote: column(
      'Staff note',
      'text',
      order.staffNote,
      'Staff notes, Internal notes, Internal note, Private notes, Private note, Comments, Order notes',
    ),
    sharedCodeIndex,
  },
} satisfies Record<SheetKind, Record<string, Column>>;

export type ColumnName<Kind extends SheetKind> = keyof (typeof COLUMNS)[Kind] & string;

/** One row of a file. A blank cell has no entry. */
export type RowValues<Kind extends SheetKind> = {
  [Name in ColumnName<Kind>]?: (typeof COLUMNS)[Kind][Name] extends Column<infer Type>
    ? CellValues[Type]
    : never;
};

/** What a row must give to make a new record. */
export const NEEDED_COLUMNS: { [Kind in SheetKind]: ColumnName<Kind>[] } = {
  peptides: ['name', 'dose'],
  batches: ['batchCode', 'peptideName', ...REQUIRED_KEYS],
  inventory: ['peptideName'],
  orders: ['orderNumber'],
};

export function columnsFor(kind: SheetKind): Record<string, Column> {
  return COLUMNS[kind];
}

/** The columns of an export and of a template. */
export function ownColumnsOf(kind: SheetKind): [name: string, column: Column][] {
  return Object.entries(columnsFor(kind)).filter(([, { isImportOnly }]) => !isImportOnly);
}
