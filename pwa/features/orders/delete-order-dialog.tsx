import { Radio, RadioGroup } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { LabelledField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { Quiet } from '../../ui/text.tsx';
import { vialsByBatch, type OrderEntry } from './order-entry.ts';

export function DeleteOrderDialog({ entry, onClose }: { entry: OrderEntry; onClose(): void }): ReactElement {
  const tablet = useTablet();
  const form = useForm({ vials: '' });
  const { order, allocations } = entry;
  const batchIds = [...vialsByBatch(entry).keys()];
  const vialsTaken = allocations.flatMap(({ taken }) => taken).reduce((sum, part) => sum + part.quantity, 0);
  const { name, value: vials, error, onChange } = form.bind('vials');
  const stock =
    vials !== '' && vialsTaken > 0
      ? `${counted(vialsTaken, 'vial')} will ${vials === 'here' ? 'go back into' : 'stay out of'} stock. `
      : '';

  async function save(): Promise<void> {
    if (allocations.length > 0)
      readForm(form.values, {}, { vials: required(asText, 'Choose where the vials are') });
    await tablet.run(deleteOrder, {
      id: order.id,
      vialsReturned: vials === '' ? undefined : vials === 'here',
    });
  }

  return (
    <FormDialog
      title="Delete Order"
      size="small"
      isDestructive
      submitLabel="Delete Order"
      pendingLabel="Deleting..."
      success="Order deleted successfully"
      failure="Failed to delete order"
      form={form}
      save={save}
      onClose={onClose}
    >
      <strong>
        Are you sure you want to delete the entire order {order.orderNumber} with {batchIds.length} batch(es)?
      </strong>
      <Quiet>
        The customer will no longer find its COAs by the order number.
        {order.store && ' The order stays in WooCommerce, and imports will skip it.'}
      </Quiet>
      {allocations.length > 0 && (
        <LabelledField
          label="Where are its vials?"
          required
          hint={`${stock}A recall will still list this customer.`}
          error={error}
        >
          <RadioGroup name={name} value={vials} onChange={(_, { value }) => onChange(value)}>
            <Radio value="here" label="The vials came back, or never left" />
            <Radio value="gone" label="The vials did not return" />
          </RadioGroup>
        </LabelledField>
      )}
    </FormDialog>
  );
}
