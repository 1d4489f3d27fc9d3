import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { useRef, type KeyboardEvent, type ReactElement } from 'react';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { formatDose } from '#shared-types/peptides/peptide.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry, Catalogue } from '../../data/use-catalogue.ts';
import { useToday } from '../../data/use-settings.ts';
import { BatchPicker } from '../../domain-ui/batch-picker.tsx';
import { refuseRepeatedBatches, useExistingOrderHint } from '../../domain-ui/existing-order.ts';
import { StatusBadge } from '../../domain-ui/status-badge.tsx';
import { VerdictNotice } from '../../domain-ui/verdict-notice.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { FieldRow, NotesField, TextField } from '../../ui/fields.tsx';
import { FormElement } from '../../ui/form-element.tsx';
import { Row } from '../../ui/page.tsx';
import { SubmitOutcome } from '../../ui/submit-outcome.tsx';
import { Facts } from '../../ui/text.tsx';
import { numberFrom, requireFilled, useForm } from '../../ui/use-form.ts';
import { useSubmit } from '../../ui/use-submit.ts';

const MISSING = 'Please fill in order number and select a batch';
/** Two presses of Enter this close together are a scanner's CR LF. */
const LINE_END_MS = 120;

/** A null date follows the calendar, so that a tablet left open overnight does not enter yesterday's. */
const BLANK = {
  orderNumber: '',
  orderDate: null as string | null,
  batchId: '',
  quantity: '',
  customerName: '',
  customerEmail: '',
  notes: '',
};

const useStyles = makeStyles({
  form: { display: 'flex', flexDirection: 'column', gap: '14px' },
  batchRow: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr) 96px', alignItems: 'start', gap: '16px' },
  summary: {
    padding: '12px 16px',
    background: tokens.colorNeutralBackground2,
    borderRadius: tokens.borderRadiusLarge,
  },
});

export function QuickEntryForm({
  catalogue,
  onCreated,
}: {
  catalogue: Catalogue | undefined;
  onCreated(orderNumber: string): void;
}): ReactElement {
  const styles = useStyles();
  const tablet = useTablet();
  const today = useToday();
  const form = useForm(BLANK);
  const { batchId, quantity, orderDate, ...fields } = form.values;
  const entry = catalogue?.byId.get(batchId);
  const orderNumber = fields.orderNumber.trim();
  const [numberInput, batchInput, quantityInput] = [
    useRef<HTMLInputElement>(null),
    useRef<HTMLInputElement>(null),
    useRef<HTMLInputElement>(null),
  ];
  const lastEnterAt = useRef(-Infinity);

  const state = useSubmit({
    form,
    async save(force) {
      requireFilled({ orderNumber, batchId: entry?.batch.id }, ['orderNumber', 'batchId'], MISSING);
      await tablet.view.read((rows) => refuseRepeatedBatches(rows, fields, entry ? [entry] : []));
      const batches = [{ batchId, quantity: quantity === '' ? undefined : numberFrom(quantity) }];
      await tablet.run(
        recordOrder,
        {
          ...fields,
          id: newId(),
          slipToken: newToken(),
          orderDate: orderDate ?? today,
          packedOn: today,
          batches,
        },
        { force },
      );
    },
    success: {
      title: 'Order Created Successfully',
      body: `Order ${orderNumber} has batch ${entry?.batch.batchCode}`,
    },
    failure: 'Failed to create order',
    errorTitle: (error) => ((error as Error).message === MISSING ? 'Required Fields Missing' : undefined),
    onSaved() {
      onCreated(orderNumber);
      form.reset({ ...BLANK, orderDate });
      numberInput.current?.focus();
    },
  });

  function onKeyDownCapture(event: KeyboardEvent): void {
    if (event.key !== 'Enter') lastEnterAt.current = -Infinity;
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    const isLineEnd = event.timeStamp - lastEnterAt.current < LINE_END_MS;
    lastEnterAt.current = event.timeStamp;
    if (!isLineEnd && event.target !== numberInput.current) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isLineEnd) batchInput.current?.focus();
  }

  return (
    <FormElement state={state} isDirty={form.isDirty}>
      <div className={styles.form} onKeyDownCapture={onKeyDownCapture}>
        <FieldRow>
          <TextField
            label="Order Number"
            required
            autoFocus
            enterKeyHint="next"
            input={{ ref: numberInput }}
            hint={useExistingOrderHint(fields.orderNumber)}
            {...form.bind('orderNumber')}
          />
          <TextField
            label="Order Date"
            required
            type="date"
            {...form.bind('orderDate')}
            value={orderDate ?? today}
          />
        </FieldRow>
        <div className={styles.batchRow}>
          <BatchPicker
            label="Product Batch"
            required
            catalogue={catalogue}
            selected={entry}
            inputRef={batchInput}
            error={form.bind('batchId').error}
            onPick={(picked) => {
              form.update({ batchId: picked?.batch.id ?? '' });
              if (picked) quantityInput.current?.focus();
            }}
          />
          <TextField
            label="Quantity"
            inputMode="numeric"
            placeholder="1"
            enterKeyHint="done"
            input={{ ref: quantityInput }}
            {...form.bind('quantity')}
          />
        </div>
        {entry && <BatchSummary entry={entry} />}
        <FieldRow>
          <TextField label="Customer Name" {...form.bind('customerName')} />
          <TextField label="Email" type="email" {...form.bind('customerEmail')} />
        </FieldRow>
        <NotesField label="Notes" {...form.bind('notes')} />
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

function BatchSummary({ entry }: { entry: BatchEntry }): ReactElement {
  const { batch, peptide, available } = entry;
  return (
    <>
      <div className={useStyles().summary}>
        <Facts
          facts={{
            Peptide: peptide.name,
            Dose: formatDose(peptide),
            Status: <StatusBadge entry={entry} />,
            Quantity: `${available.toLocaleString('en-US')} of ${counted(batch.quantity, 'vial')}`,
            Expiry: formatDate(batch.expiryDate),
          }}
        />
      </div>
      <VerdictNotice entry={entry} />
    </>
  );
}
