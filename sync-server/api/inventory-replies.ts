import { z } from 'zod';
import {
  movementRow,
  STOCK_STATUSES,
  stockStatus,
  type InventoryItem,
  type Movement,
} from '#shared-types/inventory/inventory-item.ts';
import { DOSE_UNITS, type Peptide } from '#shared-types/peptides/peptide.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';

export const inventoryItemReply = z.object({
  id: z.string(),
  peptideId: z.string(),
  peptideName: z.string(),
  peptidePrefix: z.string(),
  peptideDose: z.number(),
  peptideDoseUnit: z.enum(DOSE_UNITS),
  batchNumber: z.string().nullable(),
  stockLevel: z.int().describe('Below zero when more was taken than was on record'),
  minStockLevel: z.int(),
  maxStockLevel: z.int(),
  status: z.enum(STOCK_STATUSES),
  unitCost: z.string().nullable().describe('US dollars, with two decimals. Null for a packer'),
  supplier: z.string().nullable(),
  location: z.string().nullable(),
  notes: z.string().nullable(),
  lastRestockDate: z.iso.datetime().nullable(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type InventoryItemReply = z.infer<typeof inventoryItemReply>;

export const movementReply = z.object({
  id: z.string(),
  movementType: z.enum(['in', 'out']),
  quantity: z.int().describe('Always above zero: movementType gives the direction'),
  previousStock: z.int(),
  newStock: z.int(),
  reason: movementRow.shape.reason,
  notes: z.string().nullable(),
  madeBy: z.string().nullable().describe('The person and the device'),
  createdAt: z.iso.datetime(),
});

export function presentItem(item: InventoryItem, peptide: Peptide | undefined): InventoryItemReply {
  if (!peptide) throw new RangeError(`Inventory item ${item.id} has no peptide`);
  return {
    id: item.id,
    peptideId: item.peptideId,
    peptideName: peptide.name,
    peptidePrefix: peptide.prefix,
    peptideDose: peptide.dose,
    peptideDoseUnit: peptide.doseUnit,
    batchNumber: item.batchNumber || null,
    stockLevel: item.stockLevel,
    minStockLevel: item.minStockLevel,
    maxStockLevel: item.maxStockLevel,
    status: stockStatus(item),
    unitCost: centsToDecimal(item.unitCostCents),
    supplier: item.supplier || null,
    location: item.location || null,
    notes: item.notes || null,
    lastRestockDate: item.lastRestockDate,
    createdAt: item.createdAt,
    updatedAt: item.updatedAt,
  };
}

export function presentMovement(movement: Movement): z.infer<typeof movementReply> {
  return {
    id: movement.id,
    movementType: movement.delta > 0 ? 'in' : 'out',
    quantity: Math.abs(movement.delta),
    previousStock: movement.previousStock,
    newStock: movement.previousStock + movement.delta,
    reason: movement.reason,
    notes: movement.notes || null,
    madeBy: movement.madeBy || null,
    createdAt: movement.createdAt,
  };
}
