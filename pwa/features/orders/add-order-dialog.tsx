import type { ReactElement } from 'react';
import { useExistingOrderHint } from '../../domain-ui/existing-order.ts';
import { orderCreated } from '../../domain-ui/new-order/order-created.ts';
import { useNewOrder } from '../../domain-ui/new-order/use-new-order.ts';
import { VialFields } from '../../domain-ui/new-order/vial-fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { OrderFormFields } from './order-fields.tsx';

const MISSING = 'Please fill in order number and select at least one batch code';

export function AddOrderDialog({ onClose }: { onClose(): void }): ReactElement {
  const order = useNewOrder({ missing: MISSING });
  const { form } = order;
  return (
    <FormDialog
      title="Add Order"
      submitLabel="Create Order"
      pendingLabel="Creating..."
      success={orderCreated(order)}
      {...order.submission}
      {...{ form, onClose }}
    >
      <OrderFormFields
        form={form}
        orderDate={order.orderDate}
        numberHint={useExistingOrderHint(form.values.orderNumber)}
        numberInput={order.numberInput}
        onNumberKeyDown={order.onNumberKeyDown}
      >
        <VialFields label="Batch Codes" order={order} />
      </OrderFormFields>
    </FormDialog>
  );
}
