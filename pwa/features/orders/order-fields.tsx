import { makeStyles } from '@fluentui/react-components';
import type { KeyboardEvent, ReactElement, ReactNode, Ref } from 'react';
import type { OrderFields } from '#shared-types/orders/order.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { OrderNoteFields, StaffNoteField } from '../../domain-ui/order-note-fields.tsx';
import { DateField, FieldRow, TextField } from '../../ui/forms/fields.tsx';
import type { Binding, Form } from '../../ui/forms/use-form.ts';
import { Facts } from '../../ui/text.tsx';

const useStyles = makeStyles({ batches: { display: 'flex', flexDirection: 'column', gap: '12px' } });

interface OrderFormFieldsProps {
  form: Pick<Form<Omit<OrderFields, 'orderDate'>>, 'bind'>;
  orderDate: Binding<string>;
  numberInput?: Ref<HTMLInputElement>;
  numberHint: string | undefined;
  isNumberFixed?: boolean;
  onNumberKeyDown?(event: KeyboardEvent): void;
  /** The controls for its batches. */
  children: ReactNode;
}

export function OrderFormFields({
  form,
  orderDate,
  numberInput,
  numberHint,
  isNumberFixed,
  onNumberKeyDown,
  children,
}: OrderFormFieldsProps): ReactElement {
  return (
    <>
      <FieldRow>
        <TextField
          label="Order Number"
          required
          ref={numberInput}
          warning={numberHint}
          readOnly={isNumberFixed}
          onKeyDown={onNumberKeyDown}
          {...form.bind('orderNumber')}
        />
        <DateField label="Order Date" required {...orderDate} />
      </FieldRow>
      <div className={useStyles().batches}>{children}</div>
      <FieldRow>
        <TextField label="Customer Name" {...form.bind('customerName')} />
        <TextField label="Customer Email" type="email" {...form.bind('customerEmail')} />
      </FieldRow>
      <OrderNoteFields notes={form.bind('notes')} staffNote={form.bind('staffNote')} />
    </>
  );
}

interface PackersOrderFieldsProps {
  order: OrderFields;
  staffNote: Binding<string>;
  /** The controls for its batches. */
  children: ReactNode;
}

/** Once an order is saved, a packer corrects only its batches and its staff note. */
export function PackersOrderFields({ order, staffNote, children }: PackersOrderFieldsProps): ReactElement {
  return (
    <>
      <Facts
        facts={{
          'Order Number': order.orderNumber,
          'Order Date': formatDate(order.orderDate),
          Customer: order.customerName || '—',
        }}
      />
      <div className={useStyles().batches}>{children}</div>
      <StaffNoteField {...staffNote} />
    </>
  );
}
