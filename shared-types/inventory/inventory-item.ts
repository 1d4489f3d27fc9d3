import { z } from 'zod';
import { cents, instant, MAX_CODE_LENGTH, rowBasics, rowId, text, wholeNumber } from '../values/fields.ts';

export const inventoryItemFields = z.object({
  batchNumber: text('Batch number', MAX_CODE_LENGTH),
  minStockLevel: wholeNumber('Minimum stock', 0),
  maxStockLevel: wholeNumber('Maximum stock', 0),
  unitCostCents: cents('Unit cost'),
  supplier: text('Supplier', 200),
  location: text('Location', 200),
  notes: text('Notes', 2000),
});
export type InventoryItemFields = z.infer<typeof inventoryItemFields>;

export const inventoryItemRow = z.object({
  ...rowBasics,
  peptideId: rowId,
  ...inventoryItemFields.shape,
  /** The batch number as codes are matched: the item belongs to the batch with this code. */
  batchKey: z.string(),
  /** The batch that booked it in. It only matters while two batches share a code. */
  bookedForBatchId: rowId.nullable(),
  /** Always the sum of its movements. It is below zero when more was packed than was recorded. */
  stockLevel: z.number(),
  movementCount: z.number(),
  /** The latest count, which tells whether other work was done with or without sight of it. */
  lastCountId: rowId.nullable(),
  /** When its shelf was last counted, whether or not that changed the level. Release 1.0 did not record it. */
  lastCountedAt: instant.nullable(),
  lastRestockDate: instant.nullable(),
  updatedAt: instant,
});
export type InventoryItem = z.infer<typeof inventoryItemRow>;

export const INVENTORY_LABELS: Record<keyof InventoryItemFields, string> = {
  batchNumber: 'Batch number',
  minStockLevel: 'Minimum stock',
  maxStockLevel: 'Maximum stock',
  unitCostCents: 'Unit cost',
  supplier: 'Supplier',
  location: 'Location',
  notes: 'Notes',
};

export const ADD_REASONS = ['restock', 'purchase', 'return', 'adjustment'] as const;
export const REMOVE_REASONS = [
  'sale',
  'woocommerce_order',
  'damage',
  'expired',
  'adjustment',
  'lab_sample',
  'recall',
] as const;
export type MovementReason = (typeof ADD_REASONS)[number] | (typeof REMOVE_REASONS)[number];

export const movementRow = z.object({
  ...rowBasics,
  itemId: rowId,
  /** Its place among the item's movements, from 1. Device clocks order nothing. */
  sequence: z.number(),
  delta: z.number(),
  previousStock: z.number(),
  reason: z.enum([...ADD_REASONS, ...REMOVE_REASONS]),
  notes: z.string(),
  /** Set when packing, undoing it, or a return moved the stock. */
  allocationId: rowId.nullable(),
  /** The person and the device. Release 1.0 did not record them. */
  madeBy: z.string(),
});
export type Movement = z.infer<typeof movementRow>;

export const STOCK_STATUSES = ['out-of-stock', 'low-stock', 'overstock', 'in-stock'] as const;
export type StockStatus = (typeof STOCK_STATUSES)[number];

export function stockStatus({ stockLevel, minStockLevel, maxStockLevel }: InventoryItem): StockStatus {
  if (stockLevel <= 0) return 'out-of-stock';
  if (stockLevel <= minStockLevel) return 'low-stock';
  return stockLevel > maxStockLevel ? 'overstock' : 'in-stock';
}
