import { useState, type ReactElement } from 'react';
import { countOf, stockCount } from '#shared-types/inventory/count-stock.ts';
import { asWhole } from '#shared-types/values/typed-number.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { DeletedNotice } from '../../domain-ui/deleted-notice.tsx';
import { NumberField, TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import type { ItemDialogProps } from './item-actions.tsx';
import { ItemFacts } from './item-facts.tsx';
import { STOCK_UPDATE_TOASTS } from './item-fields.tsx';
import { saveItemEdit } from './save-item-edit.ts';

/** Unlike Edit, this records a count even when the shelf agrees with the record. */
export function RecountDialog({ entry, onClose }: ItemDialogProps): ReactElement {
  const tablet = useTablet();
  const [shown] = useState(entry);
  const form = useForm({ counted: '', reason: '' });

  async function save(force: boolean): Promise<void> {
    const { counted, reason } = readForm(form.values, stockCount.shape, { counted: required(asWhole) });
    const count = countOf(shown.item, counted, reason || 'Counted');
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
      <DeletedNotice table="inventoryItems" id={shown.item.id} />
      <ItemFacts entry={shown} />
      <NumberField
        label="Vials on the shelf"
        required
        hint="Any difference is booked as an adjustment"
        {...form.bind('counted')}
      />
      <TextField label="Adjustment Reason" {...form.bind('reason')} />
    </FormDialog>
  );
}
