import type { SheetKind } from '#shared-types/spreadsheets/columns.ts';
import { splitProductName } from '../cells/doses.ts';
import { wordsOf, type Meaning } from './headings.ts';

/** A column of the file, and what it is so far taken for. */
export interface FileColumn {
  index: number;
  /** As the file writes it, with its unit if that has a row of its own. */
  heading: string;
  /** What its first filled cells show. */
  samples: string[];
  meaning: Meaning | undefined;
  /** The person said what it is. */
  isChosen: boolean;
  remark?: string;
}

const FLAG = /^([01]|yes|no|y|n|true|false)$/i;
const NUMBER_OF_AN_ORDER = /^#?[\w-]*\d[\w-]*$/;

function isHeaded({ heading }: FileColumn, words: RegExp): boolean {
  return words.test(wordsOf(heading).join(' '));
}

function anyMeans(columns: FileColumn[], ...names: string[]): boolean {
  return columns.some(({ meaning }) => names.includes(meaning?.name ?? ''));
}

/** Returns a correction for the column, or undefined to leave it as matched. */
type ColumnCheck = (column: FileColumn, others: FileColumn[]) => Partial<FileColumn> | false;

function leftOut(remark: string): Partial<FileColumn> {
  return { meaning: undefined, remark };
}

const stockOrFlag: ColumnCheck = (column) =>
  (column.heading.includes('?') ||
    (isHeaded(column, /^in stock$/) && column.samples.every((text) => FLAG.test(text)))) &&
  leftOut('It says whether there is any stock, and not how much.');

/** "Name" is the order's in Shopify, and the product's in WooCommerce. */
const whoseName: ColumnCheck = (column, others) => {
  const { samples } = column;
  if (!isHeaded(column, /^name$/)) return false;
  if (samples.length > 0 && samples.every((text) => NUMBER_OF_AN_ORDER.test(text)))
    return anyMeans(others, 'orderNumber')
      ? leftOut('It holds numbers or codes, and not names of customers.')
      : { meaning: { name: 'orderNumber', rank: 0 }, remark: 'It holds order numbers, as in Shopify.' };
  const mayBeProduct =
    samples.some(splitProductName) ||
    anyMeans(others, 'customerFirstName', 'customerLastName') ||
    others.some((other) => isHeaded(other, /^(sku|item (number|cost))$/));
  return mayBeProduct && leftOut('It may name the product, and not the customer.');
};

const whoseNotes: ColumnCheck = ({ meaning }) =>
  meaning?.isQualified === true &&
  leftOut('Customers can read an order’s notes, and these may not be for them.');

const whichBatch: ColumnCheck = (column, others) =>
  isHeaded(column, /^batch( number| id)?$/) &&
  others.some((other) => isHeaded(other, /^shipment (number|id)$/)) &&
  leftOut('A shipping service numbers its batches of labels, which are not batches of vials.');

/** A store counts the products of a line, of which a refund can leave none. */
const quantityOfWhat: ColumnCheck = (column, others) =>
  !isHeaded(column, /^(quantity|qty|vials)$/) &&
  !anyMeans(others, 'batchCode') &&
  leftOut('A quantity is of a batch, and no column gives one.');

/** By field, in the order in which they are taken. */
const COLUMN_CHECKS: Partial<Record<SheetKind, Record<string, ColumnCheck>>> = {
  inventory: { stockLevel: stockOrFlag },
  orders: { customerName: whoseName, notes: whoseNotes, batchCode: whichBatch, quantity: quantityOfWhat },
};

/** A heading can mean one thing here and another in the program that wrote it. The rest of the file tells which. */
export function reconsiderColumns(kind: SheetKind, columns: FileColumn[]): void {
  for (const [name, look] of Object.entries(COLUMN_CHECKS[kind] ?? {})) {
    for (const column of columns.filter(({ meaning, isChosen }) => meaning?.name === name && !isChosen)) {
      const others = columns.filter((other) => other !== column);
      Object.assign(column, look(column, others));
    }
  }
}
