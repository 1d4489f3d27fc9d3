import type { ReactElement } from 'react';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { addStock, removeStock } from '#shared-types/inventory/commands.ts';
import { ADD_REASONS, REMOVE_REASONS, type MovementReason } from '#shared-types/inventory/inventory-item.ts';
import { asWhole, orNaN } from '#shared-types/values/typed-number.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { DeletedNotice } from '../../domain-ui/deleted-notice.tsx';
import { REASON_LABELS } from '../../domain-ui/reason-labels.ts';
import { FieldRow, NotesField, NumberField, SelectField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import type { ItemDialogProps } from './item-actions.tsx';
import { ItemFacts } from './item-facts.tsx';
import { STOCK_UPDATE_TOASTS } from './item-fields.tsx';

const DIRECTIONS = {
  in: { title: 'Add Stock', command: addStock, reasons: ADD_REASONS, sign: 1 },
  out: { title: 'Remove Stock', command: removeStock, reasons: REMOVE_REASONS, sign: -1 },
};

export function StockChangeDialog({
  direction,
  entry,
  onClose,
}: ItemDialogProps & { direction: keyof typeof DIRECTIONS }): ReactElement {
  const tablet = useTablet();
  const { title, command, reasons, sign } = DIRECTIONS[direction];
  const form = useForm({ quantity: '', reason: '' as MovementReason | '', notes: '' });
  const quantity = orNaN(() => asWhole(form.values.quantity));
  const levelAfter = entry.item.stockLevel + sign * quantity;

  async function save(force: boolean): Promise<void> {
    const change = readForm(form.values, command.input.shape, {
      quantity: required(asWhole),
      reason: required(asText),
    });
    await tablet.run(command, parseOrRefuse(command.input, { ...change, id: entry.item.id }), { force });
  }

  return (
    <FormDialog
      title={title}
      size="small"
      submitLabel={title}
      pendingLabel="Updating..."
      {...STOCK_UPDATE_TOASTS}
      {...{ form, save, onClose }}
    >
      <DeletedNotice table="inventoryItems" id={entry.item.id} />
      <ItemFacts entry={entry} />
      <FieldRow>
        <NumberField
          label="Quantity"
          required
          hint={
            Number.isInteger(quantity) && quantity > 0 ? `New level: ${formatCount(levelAfter)}` : undefined
          }
          {...form.bind('quantity')}
        />
        <SelectField<MovementReason | ''>
          label="Reason"
          required
          options={['', ...reasons]}
          labelOf={(reason) => (reason === '' ? 'Select a reason' : REASON_LABELS[reason])}
          {...form.bind('reason')}
        />
      </FieldRow>
      <NotesField label="Notes" {...form.bind('notes')} />
    </FormDialog>
  );
}
