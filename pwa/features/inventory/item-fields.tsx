import type { ReactElement, ReactNode } from 'react';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { INVENTORY_DEFAULTS, newItemInput } from '#shared-types/inventory/add-item.ts';
import type { InventoryItem, InventoryItemFields } from '#shared-types/inventory/inventory-item.ts';
import { centsToDecimal, parseCents } from '#shared-types/values/money.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { FieldRow, NotesField, TextField } from '../../ui/fields.tsx';
import type { Form } from '../../ui/use-form.ts';
import { BatchNumberField, batchNumberFrom } from './batch-number-field.tsx';

export const ITEM_UPDATE_TOASTS = {
  success: 'Inventory item updated successfully',
  failure: 'Failed to update inventory item',
};

export const STOCK_UPDATE_TOASTS = {
  success: 'Stock updated successfully',
  failure: 'Failed to update stock',
};

export const WHOLE_NUMBER_INPUT = { type: 'number', inputMode: 'numeric', min: 0, step: 1 } as const;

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
function numberIn(
  values: ItemValues,
  name: keyof typeof INVENTORY_DEFAULTS,
  read: (typed: string) => number = Number,
): number {
  return values[name].trim() === '' ? INVENTORY_DEFAULTS[name] : read(values[name]);
}

/** Judged here, so that a refusal names this field whichever command the level goes to. */
export function stockLevelFrom(values: ItemValues): number {
  const stockLevel = numberIn(values, 'stockLevel');
  parseOrRefuse(newItemInput.pick({ stockLevel: true }), { stockLevel });
  return stockLevel;
}

export async function itemFieldsFrom(
  values: ItemValues,
  catalogue: Catalogue | undefined,
  shown?: InventoryItem,
): Promise<InventoryItemFields> {
  return {
    batchNumber: await batchNumberFrom(values.batchNumber, catalogue, shown),
    minStockLevel: numberIn(values, 'minStockLevel'),
    maxStockLevel: numberIn(values, 'maxStockLevel'),
    unitCostCents: numberIn(values, 'unitCostCents', parseCents),
    supplier: values.supplier.trim(),
    location: values.location.trim(),
    notes: values.notes.trim(),
  };
}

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
        <TextField label="Stock Level" {...WHOLE_NUMBER_INPUT} {...form.bind('stockLevel')} />
        <TextField label="Min Stock Level" {...WHOLE_NUMBER_INPUT} {...form.bind('minStockLevel')} />
        <TextField label="Max Stock Level" {...WHOLE_NUMBER_INPUT} {...form.bind('maxStockLevel')} />
      </FieldRow>
      {afterLevels}
      <FieldRow>
        <TextField
          label="Unit Cost"
          type="number"
          inputMode="decimal"
          min={0}
          step={0.01}
          contentBefore="$"
          {...form.bind('unitCostCents')}
        />
        <TextField label="Supplier" {...form.bind('supplier')} />
        <TextField label="Location" {...form.bind('location')} />
      </FieldRow>
      <NotesField label="Notes" {...form.bind('notes')} />
    </>
  );
}
