import { Button, makeStyles } from '@fluentui/react-components';
import { useCallback, useMemo, useRef, type KeyboardEvent, type ReactElement } from 'react';
import type { InputOf } from '#shared-types/commands/command.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { useRehearsal } from '../../data/use-rehearsal.ts';
import { useToday } from '../../data/use-settings.ts';
import { BatchPicker, type BatchScanTarget } from '../../domain-ui/batch-picker.tsx';
import { refuseRepeatedBatches, useExistingOrderHint } from '../../domain-ui/existing-order.ts';
import { orderCreated } from '../../domain-ui/order-created.ts';
import { OrderNoteFields } from '../../domain-ui/order-note-fields.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { FieldRow, TextField } from '../../ui/fields.tsx';
import { FormElement } from '../../ui/form-element.tsx';
import { Row } from '../../ui/page.tsx';
import { PHONE } from '../../ui/screen-size.ts';
import { SubmitOutcome } from '../../ui/submit-outcome.tsx';
import { numberFrom, requireFilled, useForm } from '../../ui/use-form.ts';
import { useSubmit } from '../../ui/use-submit.ts';
import { BatchSummary } from './batch-summary.tsx';
import { useEntryScans } from './use-entry-scans.ts';

const MISSING = 'Please fill in order number and select a batch';

/** A null date follows the calendar, so that a tablet left open overnight does not enter yesterday's. */
const BLANK = {
  orderNumber: '',
  orderDate: null as string | null,
  batchId: '',
  quantity: '',
  customerName: '',
  customerEmail: '',
  notes: '',
  staffNote: '',
};

const useStyles = makeStyles({
  form: { display: 'flex', flexDirection: 'column', gap: '14px' },
  batchRow: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) 96px',
    alignItems: 'start',
    gap: '16px',
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
});

function orderOf(
  { batchId, quantity, orderDate, ...fields }: typeof BLANK,
  today: CalendarDate,
): InputOf<typeof recordOrder> {
  return {
    ...fields,
    id: newId(),
    slipToken: newToken(),
    orderDate: orderDate ?? today,
    packedOn: today,
    batches: [{ batchId, quantity: quantity === '' ? undefined : numberFrom(quantity) }],
  };
}

export function QuickEntryForm({ onCreated }: { onCreated(orderNumber: string): void }): ReactElement {
  const styles = useStyles();
  const tablet = useTablet();
  const catalogue = useCatalogue();
  const today = useToday();
  const form = useForm(BLANK);
  const { batchId, orderDate, ...fields } = form.values;
  const entry = catalogue?.byId.get(batchId);
  const orderNumber = fields.orderNumber.trim();
  const [numberInput, batchInput, quantityInput] = [
    useRef<HTMLInputElement>(null),
    useRef<HTMLInputElement>(null),
    useRef<HTMLInputElement>(null),
  ];
  const picker = useRef<BatchScanTarget>(null);

  const { update } = form;
  const changeDate = useCallback(
    (date: string) => update({ orderDate: date === today ? null : date }),
    [update, today],
  );

  useRehearsal(
    recordOrder,
    useMemo(
      () => (batchId ? orderOf({ ...BLANK, orderNumber: newToken(), batchId }, today) : undefined),
      [batchId, today],
    ),
  );

  const state = useSubmit({
    form,
    async save(force) {
      requireFilled({ orderNumber, batchId: entry?.batch.id }, ['orderNumber', 'batchId'], MISSING);
      await tablet.run(recordOrder, orderOf(form.values, today), {
        force,
        check: (rows) => refuseRepeatedBatches(rows, fields, entry ? [entry] : []),
      });
    },
    success: orderCreated(`Order ${orderNumber} has batch ${entry?.batch.batchCode}`, entry ? [entry] : []),
    failure: 'Failed to create order',
    // They were meant for the next order, and would replace this one's batch and clear the reason.
    onFailed: () => scans.dropWaiting(),
    errorTitle: (error) => ((error as Error).message === MISSING ? 'Required Fields Missing' : undefined),
    onSaved() {
      onCreated(orderNumber);
      form.reset({ ...BLANK, orderDate });
      numberInput.current?.focus();
    },
  });

  /** To the first of the two required fields that is still empty, and from there to where Enter saves. */
  function moveOn({ hasNumber, hasBatch }: { hasNumber: boolean; hasBatch: boolean }): void {
    if (!hasNumber) numberInput.current?.focus();
    else (hasBatch ? quantityInput : batchInput).current?.focus();
  }

  const scans = useEntryScans({
    catalogue,
    isSaving: state.isBusy,
    numberInput,
    batchInput,
    onOrderNumber(scanned) {
      form.update({ orderNumber: scanned });
      moveOn({ hasNumber: true, hasBatch: entry !== undefined });
    },
    onBatch: (scanned) => picker.current?.takeScan(scanned),
  });

  function moveOnAtEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.target !== numberInput.current) return;
    event.preventDefault();
    moveOn({ hasNumber: orderNumber !== '', hasBatch: entry !== undefined });
  }

  return (
    <FormElement state={state} isDirty={form.isDirty}>
      <div className={styles.form} onKeyDown={moveOnAtEnter}>
        <FieldRow>
          <TextField
            label="Order Number"
            required
            autoFocus
            enterKeyHint="next"
            ref={numberInput}
            warning={useExistingOrderHint(fields.orderNumber)}
            {...form.bind('orderNumber')}
          />
          <TextField
            label="Order Date"
            required
            type="date"
            {...form.bind('orderDate')}
            value={orderDate ?? today}
            onChange={changeDate}
          />
        </FieldRow>
        <div className={styles.batchRow}>
          <BatchPicker
            label="Product Batch"
            required
            catalogue={catalogue}
            selected={entry}
            inputRef={batchInput}
            scanRef={picker}
            error={form.bind('batchId').error}
            onPick={(picked, hasLeft) => {
              form.update({ batchId: picked?.batch.id ?? '' });
              if (picked && !hasLeft) moveOn({ hasNumber: orderNumber !== '', hasBatch: true });
            }}
          />
          <TextField
            label="Quantity"
            inputMode="numeric"
            placeholder="1"
            enterKeyHint="done"
            ref={quantityInput}
            {...form.bind('quantity')}
          />
        </div>
        {entry && <BatchSummary entry={entry} />}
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
