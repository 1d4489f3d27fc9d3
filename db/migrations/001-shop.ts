import type { Knex } from 'knex';

/** Keys compare byte by byte: faster than by language, and no upgrade of the system's locales can spoil their indexes. */
const KEY = 'text collate "C"';

/** Checked at commit, because one commit writes each table in a single statement. */
const references = (table: string): string => `references "${table}" deferrable initially deferred`;

/** Columns are named as the rows' fields are, so nothing maps between them. */
const TABLES: Record<string, string> = {
  settings: `
    "shopName" text not null,
    "logoFile" text,
    "supportEmail" text not null,
    "publicUrl" text not null,
    "fixedPublicUrl" text not null,
    "timeZone" text not null,
    "expiringSoonDays" integer not null,
    "orderLookupNeedsProof" boolean not null,
    "completedStatuses" jsonb not null`,
  storedFiles: `
    "contentType" text not null,
    "size" integer not null`,
  peptides: `
    "name" text not null,
    "dose" double precision not null check ("dose" > 0),
    "doseUnit" text not null,
    "prefix" text not null,
    "imageFile" text`,
  productLinks: `
    "productKey" text not null,
    "peptideId" ${KEY} ${references('peptides')}`,
  batches: `
    "peptideId" ${KEY} not null ${references('peptides')},
    "batchCode" text not null,
    "sellerName" text not null,
    "priceCents" bigint not null check ("priceCents" >= 0),
    "quantity" integer not null check ("quantity" >= 0),
    "packedQuantity" bigint not null check ("packedQuantity" >= 0),
    "manufactureDate" date not null,
    "expiryDate" date not null check ("expiryDate" >= "manufactureDate"),
    "status" text not null,
    "supplierLot" text not null,
    "labName" text not null,
    "labReportNumber" text not null,
    "labDispatchDate" date,
    "labReceiveDate" date,
    "labResultsDate" date,
    "labResultsUrl" text not null,
    "labWebsiteUrl" text not null,
    "shortLink" text not null,
    "purity" jsonb not null,
    "netContent" jsonb not null,
    "endotoxin" jsonb not null,
    "heavyMetal" jsonb not null,
    "coaFile" text,
    "qrFile" text`,
  codeClaims: `
    "codeKey" ${KEY} not null,
    "batchId" ${KEY} not null ${references('batches')}`,
  recalls: `
    "batchId" ${KEY} not null ${references('batches')},
    "reason" text not null,
    "publicNotice" text not null,
    "recalledOn" date not null,
    "withdrawnAt" timestamptz`,
  inventoryItems: `
    "peptideId" ${KEY} not null ${references('peptides')},
    "batchNumber" text not null,
    "batchKey" ${KEY} not null,
    "bookedForBatchId" ${KEY} ${references('batches')},
    "stockLevel" bigint not null,
    "minStockLevel" integer not null,
    "maxStockLevel" integer not null,
    "unitCostCents" bigint not null,
    "supplier" text not null,
    "location" text not null,
    "notes" text not null,
    "movementCount" integer not null,
    "lastCountId" text,
    "lastRestockDate" timestamptz,
    "updatedAt" timestamptz not null`,
  orders: `
    "orderNumber" text not null,
    "numberKey" ${KEY} not null,
    "customerName" text not null,
    "customerEmail" text not null,
    "orderDate" date not null,
    "notes" text not null,
    "slipToken" ${KEY} not null,
    "listing" text not null,
    "mergedInto" ${KEY} ${references('orders')} check ("mergedInto" <> "id"),
    "store" jsonb`,
  allocations: `
    "orderId" ${KEY} not null ${references('orders')},
    "batchId" ${KEY} not null ${references('batches')},
    "lineId" bigint,
    "quantity" integer not null check ("quantity" > 0),
    "packedOn" date not null,
    "taken" jsonb not null,
    "isHistoric" boolean not null,
    "isUnreturned" boolean not null`,
  movements: `
    "itemId" ${KEY} not null ${references('inventoryItems')},
    "sequence" integer not null,
    "delta" bigint not null check ("delta" <> 0),
    "previousStock" bigint not null,
    "reason" text not null,
    "notes" text not null,
    "allocationId" ${KEY} ${references('allocations')},
    unique ("itemId", "sequence")`,
  recallContacts: `
    "recallId" ${KEY} not null ${references('recalls')},
    "orderId" ${KEY} not null ${references('orders')}`,
  attentionItems: `
    "kind" text not null,
    "message" text not null,
    "subjectTable" text,
    "subjectId" text,
    "fix" json,
    "refusedCommand" text`,
};

const INDEXES: [table: string, column: string][] = [
  ['batches', 'peptideId'],
  ['codeClaims', 'codeKey'],
  ['recalls', 'batchId'],
  ['inventoryItems', 'peptideId'],
  ['inventoryItems', 'batchKey'],
  ['orders', 'numberKey'],
  ['orders', 'slipToken'],
  ['allocations', 'orderId'],
  ['allocations', 'batchId'],
];

export async function up(db: Knex): Promise<void> {
  for (const [table, columns] of Object.entries(TABLES)) {
    await db.raw(`
      create table "${table}" (
        "id" ${KEY} primary key,
        "version" bigint not null unique,
        "createdAt" timestamptz not null,
        "deletedAt" timestamptz,
        ${columns}
      )`);
  }
  for (const [table, column] of INDEXES) await db.raw('create index on ?? (??)', [table, column]);
  await db.raw(`create index on orders (((store->>'id')::bigint))`);
  await db.raw('create index on orders ("mergedInto") where "mergedInto" is not null');
  await db.raw(`
    create table "fileContents" (
      "id" ${KEY} primary key,
      "bytes" bytea not null,
      "displayBytes" bytea
    )`);
}
