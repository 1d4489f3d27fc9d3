import type { ReactElement, ReactNode } from 'react';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { INVENTORY_DEFAULTS, newItemInput } from '#shared-types/inventory/add-item.ts';
import { stockCount } from '#shared-types/inventory/count-stock.ts';
import type { InventoryItem, InventoryItemFields } from '#shared-types/inventory/inventory-item.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';
import { asCents, asWhole } from '#shared-types/values/typed-number.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { FieldRow, NotesField, NumberField, TextField } from '../../ui/forms/fields.tsx';
import { asText, optional, readForm, required } from '../../ui/forms/read-form.ts';
import type { Form } from '../../ui/forms/use-form.ts';
import { BatchNumberField, batchNumberFrom } from './batch-number-field.tsx';

export const ITEM_UPDATE_TOASTS = {
  success: 'Inventory item updated successfully',
  failure: 'Failed to update inventory item',
};

export const STOCK_UPDATE_TOASTS = {
  success: 'Stock updated successfully',
  failure: 'Failed to update stock',
};

/** What Add and Edit hold, as typed. `reason` is Edit's Adjustment Reason. */
export type ItemValues = Record<keyof InventoryItemFields | 'peptideId' | 'stockLevel' | 'reason', string>;

export function itemValuesOf(item?: InventoryItem): ItemValues {
  const numbers = item ?? INVENTORY_DEFAULTS;
  return {
    peptideId: item?.peptideId ?? '',
    batchNumber: item?.batchNumber ?? '',
    stockLevel: String(numbers.stockLevel),
    minStockLevel: String(numbers.minStockLevel),
    maxStockLevel: String(numbers.maxStockLevel),
    unitCostCents: centsToDecimal(numbers.unitCostCents),
    supplier: item?.supplier ?? '',
    location: item?.location ?? '',
    notes: item?.notes ?? '',
    reason: '',
  };
}

/** A number that was left empty falls back to its default. */
export async function itemFrom(
  values: ItemValues,
  catalogue: Catalogue | undefined,
  shown?: InventoryItem,
): Promise<InventoryItemFields & { peptideId: string; stockLevel: number; reason: string }> {
  const batchNumber = await batchNumberFrom(values.batchNumber, catalogue, shown);
  return readForm(
    { ...values, batchNumber },
    { ...newItemInput.shape, reason: stockCount.shape.reason, stockLevel: undefined },
    {
      peptideId: required(asText),
      stockLevel(typed) {
        // Overselling leaves a level below zero, which is no fault of the person who edits the location.
        if (shown && typed === String(shown.stockLevel)) return shown.stockLevel;
        const read = optional(asWhole, INVENTORY_DEFAULTS.stockLevel);
        return parseOrRefuse(stockCount.shape.counted, read(typed));
      },
      minStockLevel: optional(asWhole, INVENTORY_DEFAULTS.minStockLevel),
      maxStockLevel: optional(asWhole, INVENTORY_DEFAULTS.maxStockLevel),
      unitCostCents: optional(asCents, INVENTORY_DEFAULTS.unitCostCents),
      supplier: trimmed,
      location: trimmed,
      notes: trimmed,
    },
  );
}

const trimmed = (typed: string): string => typed.trim();

interface ItemFieldsProps {
  form: Form<ItemValues>;
  catalogue: Catalogue | undefined;
  afterLevels?: ReactNode;
}

export function ItemFields({ form, catalogue, afterLevels }: ItemFieldsProps): ReactElement {
  return (
    <>
      <BatchNumberField
        catalogue={catalogue}
        peptideId={form.values.peptideId}
        {...form.bind('batchNumber')}
      />
      <FieldRow>
        <NumberField label="Stock Level" {...form.bind('stockLevel')} />
        <NumberField label="Min Stock Level" {...form.bind('minStockLevel')} />
        <NumberField label="Max Stock Level" {...form.bind('maxStockLevel')} />
      </FieldRow>
      {afterLevels}
      <FieldRow>
        <NumberField label="Unit Cost" hasDecimals contentBefore="$" {...form.bind('unitCostCents')} />
        <TextField label="Supplier" {...form.bind('supplier')} />
        <TextField label="Location" {...form.bind('location')} />
      </FieldRow>
      <NotesField label="Notes" {...form.bind('notes')} />
    </>
  );
}
