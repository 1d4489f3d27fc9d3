import type { Row, TableName } from '#shared-types/commands/tables.ts';
import { packerMay } from '#shared-types/attention/packer-items.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { SOME_REFUND, withoutAmounts } from '#shared-types/store/refunds.ts';
import type { StoreDetails } from '#shared-types/store/store-order.ts';
import { pick } from '#shared-types/values/objects.ts';

/* All that a packer is sent. A row that holds anything private is built field by field, so a new field does not compile until it is placed here. */

const BASICS = ['id', 'createdAt', 'deletedAt'] as const;
const whole = <Given>(row: Given): Given => row;

/** A table with no entry, and a row that gives undefined, stay on the server. */
export const PACKER_ROWS = {
  settings: whole,
  storedFiles: whole,
  peptides: whole,
  productLinks: whole,
  codeClaims: whole,
  allocations: whole,
  movements: whole,
  batches: (batch: Row<'batches'>): Row<'batches'> => ({
    ...pick(batch, ...BASICS, 'peptideId', 'batchCode', 'manufactureDate', 'expiryDate', 'status', 'stamps'),
    ...pick(
      batch,
      'quantity',
      'packedQuantity',
      'returnedQuantity',
      'writtenOffQuantity',
      'unreturnedQuantity',
    ),
    ...pick(batch, 'labName', 'labReportNumber', 'labDispatchDate', 'labReceiveDate', 'labResultsDate'),
    ...pick(batch, 'purity', 'netContent', 'endotoxin', 'heavyMetal', 'wasReleased'),
    ...pick(batch, 'labResultsUrl', 'labWebsiteUrl', 'shortLink', 'coaFile', 'qrFile'),
    sellerName: '',
    supplierLot: '',
    priceCents: 0,
  }),
  recalls: (recall: Row<'recalls'>): Row<'recalls'> => ({
    ...pick(recall, ...BASICS, 'batchId', 'publicNotice', 'recalledOn', 'withdrawnAt'),
    // The real reason often names the supplier.
    reason: recall.publicNotice,
  }),
  inventoryItems: (item: Row<'inventoryItems'>): Row<'inventoryItems'> => ({
    ...pick(item, ...BASICS, 'peptideId', 'batchNumber', 'batchKey', 'bookedForBatchId', 'location', 'notes'),
    ...pick(item, 'stockLevel', 'minStockLevel', 'maxStockLevel', 'movementCount'),
    ...pick(item, 'lastCountId', 'lastCountedAt', 'lastRestockDate', 'updatedAt'),
    supplier: '',
    unitCostCents: 0,
  }),
  orders: (order: Order): Order => ({
    ...pick(order, ...BASICS, 'orderNumber', 'numberKey', 'customerName', 'orderDate', 'notes', 'staffNote'),
    ...pick(order, 'slipToken', 'listing', 'mergedInto', 'stamps', 'clash', 'writeBack'),
    customerEmail: '',
    store: order.store && storeDetailsForPacker(order.store),
    packedFor: packedForOf(order),
  }),
  attentionItems: (item: Row<'attentionItems'>): Row<'attentionItems'> | undefined =>
    packerMay(item) && { ...item, message: withoutAmounts(item.message), refusedCommand: null },
} satisfies { [Table in TableName]?: (row: Row<Table>) => Row<Table> | undefined };

export type PackerTable = keyof typeof PACKER_ROWS;

function storeDetailsForPacker(store: StoreDetails): StoreDetails {
  return {
    ...pick(store, 'id', 'status', 'placedAt', 'modifiedAt', 'customerNote', 'shipping', 'lines', 'isErased'),
    currency: '',
    totalCents: 0,
    refundedCents: store.refundedCents > 0 ? SOME_REFUND : 0,
    paymentMethod: '',
    billing: { ...store.billing, email: '' },
    shippingLines: store.shippingLines.map(({ method }) => ({ method, totalCents: 0 })),
  };
}

/** It still shows whether a refund came after the packing. */
function packedForOf({ packedFor, store }: Order): Order['packedFor'] {
  if (!packedFor) return null;
  const hadSeenRefund =
    store !== null && store.refundedCents > 0 && packedFor.refundedCents >= store.refundedCents;
  return { ...pick(packedFor, 'status', 'shipTo', 'lines'), refundedCents: hadSeenRefund ? SOME_REFUND : 0 };
}

/** The same private values, under their names in the REST routes that a packer may call. */
const PRIVATE_KEYS = new Set(['price', 'sellerName', 'supplierLot', 'unitCost', 'supplier', 'customerEmail']);

export function replyForPacker(reply: unknown): unknown {
  return JSON.parse(
    JSON.stringify(reply, (key, value: unknown) =>
      typeof value === 'string' && PRIVATE_KEYS.has(key) ? null : value,
    ),
  );
}
