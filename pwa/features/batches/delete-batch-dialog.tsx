import { useState, type ReactElement } from 'react';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { availableOf } from '#shared-types/inventory/batch-stock.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useBatchItems } from '../../domain-ui/batch-form/use-batch-items.ts';
import { CheckboxField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { Code, Facts, Quiet } from '../../ui/text.tsx';

export function DeleteBatchDialog({
  entry: { batch, product },
  onClose,
}: {
  entry: BatchEntry;
  onClose(): void;
}): ReactElement {
  const tablet = useTablet();
  const items = useBatchItems(batch);
  const [isWanted, setWanted] = useState(true);
  return (
    <FormDialog
      title="Delete Batch"
      size="small"
      isDestructive
      submitLabel="Delete Batch"
      pendingLabel="Deleting..."
      success="Batch deleted successfully"
      failure="Failed to delete batch"
      save={() => tablet.run(deleteBatch, { id: batch.id, withInventory: isWanted && items.length > 0 })}
      onClose={onClose}
    >
      <strong>Are you sure you want to delete this batch?</strong>
      <Facts
        facts={{ 'Batch Code': <Code>{batch.batchCode}</Code>, Peptide: product, Seller: batch.sellerName }}
      />
      {items.length > 0 && (
        <CheckboxField
          label={`Delete its inventory item${items.length > 1 ? 's' : ''} too`}
          hint={`${counted(availableOf(batch, items), 'vial')} in stock`}
          name="withInventory"
          value={isWanted}
          error={undefined}
          onChange={setWanted}
        />
      )}
      <Quiet>
        This action cannot be undone. Labels with this code will no longer verify, and the code cannot be used
        again.
      </Quiet>
    </FormDialog>
  );
}
