import { useState, type ReactElement } from 'react';
import { editOf } from '#shared-types/commands/edit.ts';
import { editInventoryItem } from '#shared-types/inventory/commands.ts';
import type { InventoryItemFields } from '#shared-types/inventory/inventory-item.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { DeletedNotice } from '../../domain-ui/deleted-notice.tsx';
import { TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import type { ItemDialogProps } from './item-actions.tsx';
import { ItemFacts } from './item-facts.tsx';
import { ITEM_UPDATE_TOASTS } from './item-fields.tsx';

/** The one field of an item that a packer edits. */
export function LocationDialog({ entry, onClose }: ItemDialogProps): ReactElement {
  const tablet = useTablet();
  const [{ item: shown }] = useState(entry);
  const form = useForm({ location: shown.location });

  async function save(force: boolean): Promise<void> {
    const edit = editOf<InventoryItemFields>(shown, { location: form.values.location.trim() });
    await tablet.run(editInventoryItem, edit, { force });
  }

  return (
    <FormDialog
      title="Change Location"
      size="small"
      submitLabel="Save Location"
      pendingLabel="Saving..."
      {...ITEM_UPDATE_TOASTS}
      {...{ form, save, onClose }}
    >
      <DeletedNotice table="inventoryItems" id={shown.id} />
      <ItemFacts entry={entry} />
      <TextField label="Location" hint="Pick lists and the bench show it" {...form.bind('location')} />
    </FormDialog>
  );
}
