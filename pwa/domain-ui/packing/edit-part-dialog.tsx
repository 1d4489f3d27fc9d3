import type { ReactElement } from 'react';
import { returnedOf, type Allocation } from '#shared-types/packing/allocation.ts';
import type { LineProgress } from '#shared-types/packing/order-progress.ts';
import { totalsReplacing } from '#shared-types/packing/packing-totals.ts';
import { vialCount } from '#shared-types/values/fields.ts';
import { asWhole } from '#shared-types/values/typed-number.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { scans } from '../../scanner/scans.ts';
import { CheckboxField, NumberField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { BatchPicker } from '../batch-picker.tsx';
import { unknownCode, useScans, withOneBatch } from '../use-scans.ts';
import { VerdictNotice } from '../verdict-notice.tsx';
import { useShelf } from './shelf.ts';

const SCHEMAS = { quantity: vialCount };

interface EditPartDialogProps {
  orderId: string;
  allocation: Allocation;
  entry: BatchEntry;
  progress?: LineProgress;
  onClose(): void;
}

export function EditPartDialog({
  orderId,
  allocation,
  entry,
  progress,
  onClose,
}: EditPartDialogProps): ReactElement {
  const { catalogue, packer } = useShelf();
  const form = useForm({ batchId: entry.batch.id, quantity: String(allocation.quantity), isRemoved: false });
  const { isRemoved, batchId } = form.values;
  const selected = catalogue.byId.get(batchId);
  const target = { batchId: allocation.batchId, lineId: progress?.line.id ?? allocation.lineId };

  useScans({
    catalogue,
    isInDialog: true,
    onScan: (scan) =>
      scan.entries.length === 0
        ? scans.stop(unknownCode(scan))
        : withOneBatch(scan.entries, ({ batch }) => form.update({ batchId: batch.id, isRemoved: false })),
  });

  async function save(force: boolean): Promise<void> {
    if (isRemoved) return packer.change(orderId, (now) => totalsReplacing(now, target), force);
    const { quantity } = readForm(form.values, SCHEMAS, {
      batchId: required(asText, 'Please select a batch'),
      quantity: required(asWhole),
    });
    const addition = { ...target, batchId, vials: quantity };
    await packer.change(orderId, (now) => totalsReplacing(now, target, addition), force);
  }

  return (
    <FormDialog
      title="Edit Batch Assignment"
      size="small"
      form={form}
      save={save}
      submitLabel={isRemoved ? 'Remove' : 'Save'}
      pendingLabel="Saving..."
      isDestructive={isRemoved}
      failure="Failed to assign batch"
      onClose={onClose}
    >
      {!isRemoved && (
        <>
          <BatchPicker
            label="Batch"
            catalogue={catalogue}
            selected={selected}
            error={form.bind('batchId').error}
            onPick={(picked) => form.update({ batchId: picked?.batch.id ?? '' })}
          />
          {selected && <VerdictNotice entry={selected} />}
          <NumberField label="Quantity" {...form.bind('quantity')} />
        </>
      )}
      <CheckboxField
        label={`Take ${entry.batch.batchCode} out of this order`}
        hint={
          returnedOf(allocation) > 0
            ? 'First undo its return, under Record a return.'
            : 'Its vials go back into stock. For vials that a customer sent back, use Record a return.'
        }
        {...form.bind('isRemoved')}
      />
    </FormDialog>
  );
}
