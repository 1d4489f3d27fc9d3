import type { ReactElement } from 'react';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { CheckboxField } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Quiet } from '../../ui/text.tsx';
import { useForm } from '../../ui/use-form.ts';
import { vialsByBatch, type OrderEntry } from './order-entry.ts';

export function DeleteOrderDialog({
  entry,
  catalogue,
  onClose,
}: {
  entry: OrderEntry;
  catalogue: Catalogue;
  onClose(): void;
}): ReactElement {
  const tablet = useTablet();
  const form = useForm({ vialsAreGone: false });
  const { order, allocations } = entry;
  const batchIds = [...vialsByBatch(entry).keys()];
  const vialsTaken = allocations.flatMap(({ taken }) => taken).reduce((sum, part) => sum + part.quantity, 0);
  const { vialsAreGone } = form.values;
  const hasRecalled = batchIds.some((id) => catalogue.byId.get(id)?.verdict === 'recalled');
  return (
    <FormDialog
      title="Delete Order"
      size="small"
      isDestructive
      submitLabel="Delete Order"
      pendingLabel="Deleting..."
      success="Order deleted successfully"
      failure="Failed to delete order"
      save={() => tablet.run(deleteOrder, { id: order.id, vialsReturned: !vialsAreGone })}
      onClose={onClose}
    >
      <strong>
        Are you sure you want to delete the entire order {order.orderNumber} with {batchIds.length} batch(es)?
      </strong>
      <Quiet>
        The customer will no longer find its COAs by the order number.
        {order.store && ' The order stays in WooCommerce, and imports will skip it.'}
      </Quiet>
      {hasRecalled && !vialsAreGone && (
        <Notice intent="warning">
          It has a recalled batch. Deleting it takes this customer off the recall's list.
        </Notice>
      )}
      {allocations.length > 0 && (
        <CheckboxField
          label="The vials did not return"
          hint={consequenceOf(vialsAreGone, vialsTaken)}
          {...form.bind('vialsAreGone')}
        />
      )}
    </FormDialog>
  );
}

function consequenceOf(vialsAreGone: boolean, vialsTaken: number): string {
  const stock =
    vialsTaken > 0
      ? `${counted(vialsTaken, 'vial')} will ${vialsAreGone ? 'stay out of' : 'go back into'} stock.`
      : 'No inventory item changes.';
  return `${stock} A recall will ${vialsAreGone ? 'still' : 'no longer'} list this customer.`;
}
