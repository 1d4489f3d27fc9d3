import { useState, type ReactElement } from 'react';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { TextField } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { numberFrom, requireFilled, useForm } from '../../ui/use-form.ts';
import type { ItemDialogProps } from './item-actions.tsx';
import { ItemFacts } from './item-facts.tsx';
import { STOCK_UPDATE_TOASTS, WHOLE_NUMBER_INPUT } from './item-fields.tsx';
import { saveItemEdit } from './save-item-edit.ts';

/** Unlike Edit, this records a count even when the shelf agrees with the record. */
export function RecountDialog({ entry, onClose }: ItemDialogProps): ReactElement {
  const tablet = useTablet();
  const [shown] = useState(entry);
  const form = useForm({ counted: '', reason: '' });

  async function save(force: boolean): Promise<void> {
    requireFilled(form.values, ['counted']);
    const count = countOf(shown.item, numberFrom(form.values.counted), form.values.reason || 'Counted');
    await saveItemEdit(tablet, { id: shown.item.id, changes: {}, base: {}, count }, shown.recounts, force);
  }

  return (
    <FormDialog
      title="Count Stock"
      size="small"
      submitLabel="Record Count"
      pendingLabel="Recording..."
      {...STOCK_UPDATE_TOASTS}
      {...{ form, save, onClose }}
    >
      <ItemFacts entry={shown} />
      <TextField
        label="Vials on the shelf"
        required
        hint="Any difference is booked as an adjustment"
        {...WHOLE_NUMBER_INPUT}
        {...form.bind('counted')}
      />
      <TextField label="Adjustment Reason" {...form.bind('reason')} />
    </FormDialog>
  );
}
