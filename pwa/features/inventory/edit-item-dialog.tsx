import { useState, type ReactElement } from 'react';
import { editOf } from '#shared-types/commands/edit.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import type { InventoryItemFields } from '#shared-types/inventory/inventory-item.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { DeletedNotice } from '../../domain-ui/deleted-notice.tsx';
import { TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { Facts } from '../../ui/text.tsx';
import type { ItemDialogProps } from './item-actions.tsx';
import { ITEM_UPDATE_TOASTS, ItemFields, itemFrom, itemValuesOf } from './item-fields.tsx';
import { saveItemEdit } from './save-item-edit.ts';

export function EditItemDialog({ entry, onClose }: ItemDialogProps): ReactElement {
  const tablet = useTablet();
  const catalogue = useCatalogue();
  // An edit is measured against what the form showed when it opened, whatever a pull has brought since.
  const [{ item: shown, recounts }] = useState(entry);
  const form = useForm(() => itemValuesOf(shown));

  async function save(force: boolean): Promise<void> {
    const { stockLevel, reason, ...fields } = await itemFrom(form.values, catalogue, shown);
    const edit = editOf<InventoryItemFields>(shown, fields);
    // A level that was left alone was not counted, and must not undo what other tablets have booked.
    const count = stockLevel === shown.stockLevel ? undefined : countOf(shown, stockLevel, reason);
    await saveItemEdit(tablet, { ...edit, count }, recounts, force);
  }

  return (
    <FormDialog
      title="Edit Inventory Item"
      submitLabel="Update Item"
      pendingLabel="Updating..."
      {...ITEM_UPDATE_TOASTS}
      {...{ form, save, onClose }}
    >
      <DeletedNotice table="inventoryItems" id={shown.id} />
      <Facts facts={{ Peptide: entry.product }} />
      <ItemFields
        form={form}
        catalogue={catalogue}
        afterLevels={
          <TextField
            label="Adjustment Reason"
            hint="Kept with the movement, if you change the stock level"
            {...form.bind('reason')}
          />
        }
      />
    </FormDialog>
  );
}
