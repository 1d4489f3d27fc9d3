import type { ReactElement } from 'react';
import { deleteInventoryItem, restoreInventoryItem } from '#shared-types/inventory/commands.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Quiet } from '../../ui/text.tsx';
import type { ItemDialogProps } from './item-actions.tsx';
import { ItemFacts } from './item-facts.tsx';

export function DeleteItemDialog({ entry, onClose }: ItemDialogProps): ReactElement {
  const tablet = useTablet();
  const { id } = entry.item;
  const undo = useSubmit({
    save: () => tablet.run(restoreInventoryItem, { id }),
    success: 'Inventory item restored',
    failure: 'Failed to restore inventory item',
  });
  return (
    <FormDialog
      title="Delete Inventory Item"
      size="small"
      isDestructive
      submitLabel="Delete Item"
      pendingLabel="Deleting..."
      failure="Failed to delete inventory item"
      save={() => tablet.run(deleteInventoryItem, { id })}
      success={{
        body: 'Inventory item deleted successfully',
        action: { label: 'Undo', run: () => undo.submit() },
      }}
      onClose={onClose}
    >
      <strong>Are you sure you want to delete inventory for {entry.peptide.name}?</strong>
      <ItemFacts entry={entry} />
      {entry.batchEntry && (
        <Quiet>
          The batch and its orders stay. A batch with no inventory item counts as having its quantity, less
          what was packed. To write vials off, use Remove stock instead.
        </Quiet>
      )}
    </FormDialog>
  );
}
