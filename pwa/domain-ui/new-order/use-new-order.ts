import { useCallback, useMemo, useRef, type KeyboardEvent, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { orderFields } from '#shared-types/orders/order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useCatalogue, type BatchEntry, type Catalogue } from '../../data/use-catalogue.ts';
import { useDryRun } from '../../data/use-dry-run.ts';
import { useToday } from '../../data/use-settings.ts';
import { scans } from '../../scanner/scans.ts';
import { asDate, asText, eachLine, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm, type Binding, type Form } from '../../ui/forms/use-form.ts';
import type { Submission } from '../../ui/forms/use-submit.ts';
import { refuseRepeatedBatches } from '../existing-order.ts';
import {
  BLANK_ORDER,
  readLine,
  refuseUnchosen,
  withOneMore,
  type OrderValues,
  type VialLine,
} from './order-values.ts';
import { useOrderScans } from './use-order-scans.ts';

interface NewOrderOptions {
  /** The toast for a missing number or batch. */
  missing: string;
  /** Starts a save. A form that has it goes on to the next order. One that has not is a dialog. */
  submit?(): void;
}

export interface NewOrder {
  form: Form<OrderValues>;
  catalogue: Catalogue | undefined;
  entries: BatchEntry[];
  orderDate: Binding<string>;
  numberInput: RefObject<HTMLInputElement | null>;
  batchInput: RefObject<HTMLInputElement | null>;
  /** For the number's field: Enter moves on, and saves nothing. */
  onNumberKeyDown(event: KeyboardEvent): void;
  /** `hasLeft` if the person has already moved to another field. */
  addVial(entry: BatchEntry, hasLeft?: boolean): void;
  setQuantity(batchId: string, quantity: string): void;
  remove(batchId: string): void;
  submission: Required<Pick<Submission, 'save' | 'failure' | 'onSaved' | 'onFailed'>>;
}

/** All that Quick Entry and Add Order do, without how they look. */
export function useNewOrder({ missing, submit }: NewOrderOptions): NewOrder {
  const tablet = useTablet();
  const catalogue = useCatalogue();
  const today = useToday();
  const form = useForm(BLANK_ORDER);
  const { values, update } = form;
  const numberInput = useRef<HTMLInputElement>(null);
  const batchInput = useRef<HTMLInputElement>(null);
  const saving = useRef<{ end: Promise<boolean>; settle(isSaved: boolean): void }>(undefined);
  const entries = values.batches.flatMap(({ key }) => catalogue?.byId.get(key) ?? []);

  const batchId = values.batches.at(-1)?.key;
  useDryRun(
    recordOrder,
    useMemo(() => {
      const order = { id: newId(), slipToken: newToken(), orderNumber: newToken(), orderDate: today };
      return batchId ? { ...order, packedOn: today, batches: [{ batchId }] } : undefined;
    }, [batchId, today]),
  );

  async function save(force: boolean): Promise<void> {
    let settle = (_: boolean): void => {};
    saving.current = { end: new Promise((resolve) => (settle = resolve)), settle };
    const order = readForm({ ...values, orderDate: values.orderDate ?? today }, orderFields.shape, {
      orderNumber: required(asText, missing),
      orderDate: required(asDate),
      batches(lines: VialLine[]) {
        refuseUnchosen(batchInput.current);
        return required(eachLine(readLine), missing)(lines);
      },
    });
    await tablet.run(
      recordOrder,
      { ...order, id: newId(), slipToken: newToken(), packedOn: today },
      { force, check: (rows) => refuseRepeatedBatches(rows, order, entries) },
    );
  }

  function endSave(isSaved: boolean): void {
    const ended = saving.current;
    ended?.settle(isSaved);
    // The caller awaits this save straight after starting it, and it may have failed by then.
    queueMicrotask(() => {
      if (saving.current === ended) saving.current = undefined;
    });
  }

  /** Moves the focus to the first empty required field or, if there is none, to a field where Enter saves. */
  function moveOn(lastBatchId: string | undefined): void {
    const number = numberInput.current;
    const quantity = submit && number?.form?.querySelector(`[data-quantity-of="${lastBatchId}"]`);
    if (number?.value.trim() === '') number.focus();
    else if (quantity instanceof HTMLInputElement) {
      quantity.focus();
      quantity.select();
    } else batchInput.current?.focus();
  }

  function addVial({ batch }: BatchEntry, hasLeft = false): void {
    const batches = withOneMore(values.batches, batch.id);
    if (!batches) {
      const reasons = [`Correct the quantity of ${batch.batchCode}, then scan the vial again.`];
      return scans.stop({ kind: 'stop', title: 'Stop: not counted', reasons, dismissal: 'OK' });
    }
    if (hasLeft) return update({ batches });
    flushSync(() => update({ batches }));
    moveOn(batch.id);
    scans.confirm();
  }

  function setQuantity(id: string, quantity: string): void {
    update({ batches: values.batches.map((line) => (line.key === id ? { ...line, quantity } : line)) });
  }

  useOrderScans({
    catalogue,
    values,
    numberInput,
    addVial,
    setQuantity,
    submit,
    isInDialog: !submit,
    saving: () => saving.current?.end,
    setNumber(orderNumber) {
      flushSync(() => update({ orderNumber }));
      moveOn(batchId);
    },
  });

  const changeDate = useCallback(
    (date: string) => update({ orderDate: date === today ? null : date }),
    [update, today],
  );
  return {
    form,
    catalogue,
    entries,
    numberInput,
    batchInput,
    addVial,
    setQuantity,
    orderDate: { ...form.bind('orderDate'), value: values.orderDate ?? today, onChange: changeDate },
    onNumberKeyDown(event) {
      if (event.key !== 'Enter' || event.target !== numberInput.current) return;
      event.preventDefault();
      moveOn(batchId);
    },
    remove(id) {
      update({ batches: values.batches.filter(({ key }) => key !== id) });
      batchInput.current?.focus();
    },
    submission: {
      save,
      failure: 'Failed to create order',
      onSaved: () => endSave(true),
      onFailed: () => endSave(false),
    },
  };
}
