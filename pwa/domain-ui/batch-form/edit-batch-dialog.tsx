import { useState, type ReactElement } from 'react';
import { batchFields } from '#shared-types/batches/batch-fields.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { reportsOf } from '#shared-types/lab-reports/batch-view.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { readForm } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { DeletedNotice } from '../deleted-notice.tsx';
import { FileField, newFiles } from '../file-field.tsx';
import { BatchFormFields } from './batch-fields.tsx';
import { batchReaders, batchValuesOf } from './batch-values.ts';
import { editSteps } from './edit-steps.ts';
import { InventoryOffer } from './inventory-offer.tsx';

export function EditBatchDialog({ batch, onClose }: { batch: Batch; onClose(): void }): ReactElement {
  const tablet = useTablet();
  // An edit is measured against what the form showed when it opened, whatever a pull has brought since.
  const [shown] = useState(batch);
  const [shownReports] = useState(() => tablet.view.read((rows) => reportsOf(rows, batch)));
  const form = useForm(() => ({ ...batchValuesOf(shown), withInventory: true }));

  async function save(force: boolean): Promise<void> {
    const { withInventory, ...values } = form.values;
    const wanted = readForm(values, batchFields.shape, batchReaders(values));
    const steps = editSteps(shown, await shownReports, wanted, withInventory);
    await tablet.runAll(steps, { force, files: newFiles(values.coaFile, values.qrFile) });
  }

  return (
    <FormDialog
      title={`Edit Batch ${shown.batchCode}`}
      size="large"
      submitLabel="Update Batch"
      pendingLabel="Updating..."
      success="Batch updated successfully"
      failure="Failed to update batch"
      {...{ form, save, onClose }}
    >
      <DeletedNotice table="batches" id={shown.id} />
      <BatchFormFields
        form={form}
        peptideId={shown.peptideId}
        afterQuantity={<InventoryOffer shown={shown} values={form.values} {...form.bind('withInventory')} />}
        documents={
          <>
            <FileField
              label="Certificate of Analysis (COA)"
              hint="PDF, up to 10MB. For a retest or a second certificate, add a report on the batch’s page."
              rule={FILE_RULES.replacementCoa}
              {...form.bind('coaFile')}
            />
            <FileField
              label="QR Code Image"
              hint="The lab's verification QR code. PNG or JPG, up to 5MB"
              rule={FILE_RULES.qrImage}
              {...form.bind('qrFile')}
            />
          </>
        }
      />
    </FormDialog>
  );
}
