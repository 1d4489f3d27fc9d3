import type { z } from 'zod';
import { revocationRow, staffRow } from '../access/staff.ts';
import { attentionItemRow } from '../attention/attention-item.ts';
import { batchRow, codeClaimRow } from '../batches/batch.ts';
import { storedFileRow } from '../files/stored-file.ts';
import { inventoryItemRow, movementRow } from '../inventory/inventory-item.ts';
import { labReportRow } from '../lab-reports/lab-report.ts';
import { orderRow } from '../orders/order.ts';
import { allocationRow } from '../packing/allocation.ts';
import { peptideRow } from '../peptides/peptide.ts';
import { productLinkRow } from '../product-matching/product-link.ts';
import { recallContactRow, recallRow } from '../recalls/recall.ts';
import { settingsRow } from '../settings/settings.ts';

/** Every table that commands write, parents first. */
export const ROW_SCHEMAS = {
  settings: settingsRow,
  storedFiles: storedFileRow,
  peptides: peptideRow,
  productLinks: productLinkRow,
  batches: batchRow,
  codeClaims: codeClaimRow,
  labReports: labReportRow,
  recalls: recallRow,
  inventoryItems: inventoryItemRow,
  orders: orderRow,
  allocations: allocationRow,
  movements: movementRow,
  recallContacts: recallContactRow,
  attentionItems: attentionItemRow,
  staff: staffRow,
  revocations: revocationRow,
};

/** The fields that `findBy` can search. Tablets keep their hashes, so a new one needs a Dexie upgrade. */
export const LOOKUPS = {
  settings: [],
  storedFiles: [],
  peptides: [],
  productLinks: [],
  batches: ['peptideId'],
  codeClaims: ['codeKey'],
  labReports: ['batchId'],
  recalls: ['batchId'],
  inventoryItems: ['peptideId', 'batchKey'],
  orders: ['numberKey'],
  allocations: ['orderId'],
  movements: ['itemId'],
  recallContacts: [],
  attentionItems: ['kind'],
  staff: [],
  revocations: [],
} as const satisfies { [Table in TableName]: readonly (keyof Row<Table>)[] };

export type TableName = keyof typeof ROW_SCHEMAS;
export type Row<Table extends TableName = TableName> = z.infer<(typeof ROW_SCHEMAS)[Table]>;
export type LookupField<Table extends TableName> = (typeof LOOKUPS)[Table][number];

export const TABLE_NAMES = Object.keys(ROW_SCHEMAS) as TableName[];

/** Those that an owner's tablet holds. */
export const SYNCED_TABLES = TABLE_NAMES.filter((table) => table !== 'staff' && table !== 'revocations');
