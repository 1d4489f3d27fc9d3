import type { ReactNode } from 'react';
import { batchFields } from '#shared-types/batches/batch-fields.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { describeValue } from '#shared-types/commands/edit.ts';
import { itemCorrectionsFor, type ItemCorrection } from '#shared-types/inventory/correct-inventory.ts';
import { asCents, asWhole, orNaN } from '#shared-types/values/typed-number.ts';
import { CheckboxField } from '../../ui/forms/fields.tsx';
import type { Binding } from '../../ui/forms/use-form.ts';
import { Quiet } from '../../ui/text.tsx';
import type { BatchValues } from './batch-values.ts';
import { useBatchItems } from './use-batch-items.ts';

const LABELS = { stockLevel: 'Stock level', unitCostCents: 'Unit cost', supplier: 'Supplier' };

interface InventoryOfferProps extends Binding<boolean> {
  shown: Batch;
  values: BatchValues;
}

/** Appears once a correction of the batch would change its inventory item, and says how. */
export function InventoryOffer({ shown, values, ...checkbox }: InventoryOfferProps): ReactNode {
  const items = useBatchItems(shown);
  const { shape } = batchFields;
  const corrected = {
    quantity: shape.quantity.safeParse(orNaN(() => asWhole(values.quantity))).data ?? shown.quantity,
    priceCents: shape.priceCents.safeParse(orNaN(() => asCents(values.priceCents))).data ?? shown.priceCents,
    sellerName: shape.sellerName.safeParse(values.sellerName).data ?? shown.sellerName,
  };
  const corrections = itemCorrectionsFor(shown, corrected, items);
  const keepsLevel =
    items.length > 0 &&
    corrected.quantity !== shown.quantity &&
    corrections.every(({ item, next }) => item.stockLevel === next.stockLevel);
  return (
    <>
      {corrections.length > 0 && (
        <CheckboxField
          label="Update its inventory item too"
          hint={corrections.flatMap(changesOf).join(' · ')}
          {...checkbox}
        />
      )}
      {keepsLevel && (
        <Quiet>
          Its stock has been counted or has moved since, so the level stays. If that is wrong, count it under
          Inventory.
        </Quiet>
      )}
    </>
  );
}

function changesOf({ item, next }: ItemCorrection): string[] {
  return (Object.keys(LABELS) as (keyof typeof LABELS)[])
    .filter((field) => item[field] !== next[field])
    .map(
      (field) =>
        `${LABELS[field]}: ${describeValue(field, item[field])} → ${describeValue(field, next[field])}`,
    );
}
