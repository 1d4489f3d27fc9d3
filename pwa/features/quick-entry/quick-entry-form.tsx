import { Button, makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { useExistingOrderHint } from '../../domain-ui/existing-order.ts';
import { orderCreated } from '../../domain-ui/new-order/order-created.ts';
import { BLANK_ORDER } from '../../domain-ui/new-order/order-values.ts';
import { useNewOrder } from '../../domain-ui/new-order/use-new-order.ts';
import { VialFields } from '../../domain-ui/new-order/vial-fields.tsx';
import { OrderNoteFields } from '../../domain-ui/order-note-fields.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { DateField, FieldRow, TextField } from '../../ui/forms/fields.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useSubmit, type SubmitState } from '../../ui/forms/use-submit.ts';
import { Row } from '../../ui/page.tsx';

const MISSING = 'Please fill in order number and select a batch';

const useStyles = makeStyles({ form: { display: 'flex', flexDirection: 'column', gap: '14px' } });

export function QuickEntryForm({ onCreated }: { onCreated(orderNumber: string): void }): ReactElement {
  const styles = useStyles();
  const order = useNewOrder({ missing: MISSING, submit: () => state.submit() });
  const { form, numberInput, submission } = order;
  const { orderNumber, orderDate } = form.values;

  const state: SubmitState = useSubmit({
    ...submission,
    form,
    success: orderCreated(order),
    errorTitle: (error) => ((error as Error).message === MISSING ? 'Required Fields Missing' : undefined),
    onSaved() {
      submission.onSaved();
      onCreated(orderNumber.trim());
      form.reset({ ...BLANK_ORDER, orderDate });
      numberInput.current?.focus();
    },
  });

  return (
    <FormElement state={state} isDirty={form.isDirty}>
      <div className={styles.form} onKeyDown={order.onNumberKeyDown}>
        <FieldRow>
          <TextField
            label="Order Number"
            required
            autoFocus
            enterKeyHint="next"
            ref={numberInput}
            warning={useExistingOrderHint(orderNumber)}
            {...form.bind('orderNumber')}
          />
          <DateField label="Order Date" required {...order.orderDate} />
        </FieldRow>
        <VialFields label="Product Batch" order={order} />
        <FieldRow>
          <TextField label="Customer Name" {...form.bind('customerName')} />
          <TextField label="Email" type="email" {...form.bind('customerEmail')} />
        </FieldRow>
        <OrderNoteFields notes={form.bind('notes')} staffNote={form.bind('staffNote')} />
        <SubmitOutcome state={state} />
        <Row>
          <Button type="submit" appearance="primary" disabledFocusable={state.isPending}>
            {state.isPending ? 'Creating...' : 'Create Order'}
          </Button>
          <LinkButton to="/coa-tracking">View All Orders</LinkButton>
        </Row>
      </div>
    </FormElement>
  );
}
