import type { ReactElement } from 'react';
import { z } from 'zod';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import type { Allocation } from '#shared-types/orders/allocation.ts';
import type { LineProgress } from '#shared-types/orders/order-progress.ts';
import { totalsReplacing } from '#shared-types/orders/packing-totals.ts';
import { wholeNumber } from '#shared-types/values/fields.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { BatchPicker } from '../../domain-ui/batch-picker.tsx';
import { VerdictNotice } from '../../domain-ui/verdict-notice.tsx';
import { CheckboxField, TextField } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { numberFrom, useForm } from '../../ui/use-form.ts';
import { useShelf } from './shelf.ts';

const typedQuantity = z.object({ quantity: wholeNumber('Quantity', 1) });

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
  const place = { batchId: allocation.batchId, lineId: progress?.line.id ?? allocation.lineId };

  async function save(force: boolean): Promise<void> {
    if (isRemoved) return packer.change(orderId, (now) => totalsReplacing(now, place), force);
    if (!selected) throw new Refusal('invalid', 'Please select a batch', 'batchId');
    const { quantity } = parseOrRefuse(typedQuantity, { quantity: numberFrom(form.values.quantity) });
    const addition = { ...place, batchId, vials: quantity };
    await packer.change(orderId, (now) => totalsReplacing(now, place, addition), force);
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
          <TextField label="Quantity" type="number" inputMode="numeric" min={1} {...form.bind('quantity')} />
        </>
      )}
      <CheckboxField
        label={`Take ${entry.batch.batchCode} out of this order`}
        hint="Its vials go back into stock."
        {...form.bind('isRemoved')}
      />
    </FormDialog>
  );
}
