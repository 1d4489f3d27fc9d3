import type { ReactElement } from 'react';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Code, Facts, Quiet } from '../../ui/text.tsx';

export function DeleteBatchDialog({
  entry: { batch, product },
  onClose,
}: {
  entry: BatchEntry;
  onClose(): void;
}): ReactElement {
  const tablet = useTablet();
  return (
    <FormDialog
      title="Delete Batch"
      size="small"
      isDestructive
      submitLabel="Delete Batch"
      pendingLabel="Deleting..."
      success="Batch deleted successfully"
      failure="Failed to delete batch"
      save={() => tablet.run(deleteBatch, { id: batch.id })}
      onClose={onClose}
    >
      <strong>Are you sure you want to delete this batch?</strong>
      <Facts
        facts={{ 'Batch Code': <Code>{batch.batchCode}</Code>, Peptide: product, Seller: batch.sellerName }}
      />
      <Quiet>
        This action cannot be undone. Labels with this code will no longer verify, and the code cannot be used
        again.
      </Quiet>
    </FormDialog>
  );
}
