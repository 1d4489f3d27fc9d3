import { useLayoutEffect, useRef, type RefObject } from 'react';
import { numberKeyOf } from '#shared-types/orders/order.ts';
import { slipTokenIn } from '#shared-types/orders/slip-url.ts';
import { isAllDigits } from '#shared-types/public/lookup.ts';
import { counted } from '#shared-types/values/words.ts';
import type { BatchEntry, Catalogue } from '../../data/use-catalogue.ts';
import { shownCode, type Choice } from '../../scanner/scan-queue.ts';
import { scans } from '../../scanner/scans.ts';
import type { Scan } from '../../scanner/wedge.ts';
import { useRecentOnly } from '../recent-only.tsx';
import { unknownCode, useScans, withOneBatch, type ReadScan } from '../use-scans.ts';
import { isSameSeries, vialsOn, type OrderValues } from './order-values.ts';

/** Typed slowly, fewer digits than these are a quantity, or a search such as 157 for BPC-157. */
const MIN_NUMBER_LENGTH = { inQuantity: 3, inPicker: 4 };

/** What scans can do with the form of a new order. Each change is on the page when its call returns. */
export interface ScannedForm {
  catalogue: Catalogue | undefined;
  values: OrderValues;
  isInDialog: boolean;
  numberInput: RefObject<HTMLInputElement | null>;
  setNumber(orderNumber: string): void;
  addVial(entry: BatchEntry): void;
  setQuantity(batchId: string, quantity: string): void;
  /** How the save that is under way ends, if there is one: true if it is saved. */
  saving(): Promise<boolean> | undefined;
  /** Starts a save. Absent where the form does not go on to the next order. */
  submit?(): void;
}

/**
 * Sends each scan to its place in a new order, wherever the focus is. Vials add up. The next order's number saves
 * this one, and whatever could be either a number or a vial is asked about.
 */
export function useOrderScans(current: ScannedForm): void {
  // An answer may come long after its question.
  const form = useRef(current);
  /** The order of scans was vial, then number, so a later vial may belong to the next number. */
  const isVialFirst = useRef(false);
  const hasMissedSave = useRef(false);
  const recentOnly = useRecentOnly('orders');
  useLayoutEffect(() => {
    form.current = current;
    const { orderNumber, batches } = current.values;
    if (orderNumber.trim() === '') isVialFirst.current = batches.length > 0;
  });

  function notSaved(text: string): void {
    scans.stop({
      kind: 'block',
      title: `Stop: order ${form.current.values.orderNumber.trim()} is not saved`,
      reasons: [`Finish it first. Then scan ${shownCode(text)} again.`],
    });
  }

  async function goOnTo(orderNumber: string): Promise<void> {
    await form.current.saving();
    if (form.current.values.batches.length > 0) {
      form.current.submit?.();
      if (!(await form.current.saving())) return notSaved(orderNumber);
    }
    form.current.setNumber(orderNumber);
    scans.acknowledge();
  }

  function doubtAbout({ isSure, orders }: ReadScan, number: string): string | undefined {
    const { orderNumber, batches } = form.current.values;
    if (orders.length === 0 && !isSameSeries(number, orderNumber))
      return 'Batch code not found. If it is on a vial, set the vial aside.';
    if (batches.length === 0) return `Order ${orderNumber} has no vial yet, and will not be saved.`;
    if (scans.hasUnansweredStop()) return `A scan for order ${orderNumber} was stopped.`;
    const vials = counted(
      batches.reduce((sum, line) => sum + (vialsOn(line) || 0), 0),
      'vial',
    );
    return isVialFirst.current || !isSure ? `Order ${orderNumber} will be saved with ${vials}.` : undefined;
  }

  async function takeNumber(scan: ReadScan, number: string): Promise<void> {
    const { values, numberInput, setNumber, setQuantity, submit } = form.current;
    const isRetyped = scan.target === numberInput.current && values.batches.length === 0;
    const isRepeated = numberKeyOf(values.orderNumber) === numberKeyOf(number);
    if (values.orderNumber.trim() === '' || isRetyped || isRepeated) {
      setNumber(number);
      return scans.acknowledge();
    }
    const doubt = doubtAbout(scan, number);
    if (!submit && values.batches.length > 0) {
      const isOrder = scan.orders.length > 0 || isSameSeries(number, values.orderNumber);
      return isOrder ? notSaved(number) : scans.stop(unknownCode(scan));
    }
    if (!doubt) return goOnTo(number);
    const choices: Choice[] = [{ label: 'Yes, go on to it', run: () => goOnTo(number) }];
    const batchId = quantityOf(scan);
    if (batchId && !scan.isSure && isAllDigits(number))
      choices.push({ label: 'No, it is the quantity', run: () => setQuantity(batchId, number) });
    scans.stop({
      kind: 'question',
      title: `Is ${shownCode(number)} the next order’s number?`,
      reasons: [doubt],
      choices,
      dismissal: 'No, stay here',
    });
  }

  async function onScan(scan: ReadScan): Promise<void> {
    const { text, target, entries, orders, isLabel } = scan;
    const { values, numberInput } = form.current;
    if (hasMissedSave.current) return notSaved(text);
    const isNumberAwaited = target === numberInput.current && values.orderNumber.trim() === '';
    if (entries.length > 0 && !(isNumberAwaited && isAllDigits(text)))
      return withOneBatch(entries, (entry) => form.current.addVial(entry));
    if (orders[0]) return takeNumber(scan, isLabel ? orders[0].orderNumber : text);
    const isFirstVial = isAimedAtBatch(scan) && values.orderNumber.trim() === '' && !isAllDigits(text);
    if (!isLabel && !isFirstVial) return takeNumber(scan, text);
    if (!slipTokenIn(text)) return scans.stop(unknownCode(scan));
    scans.stop({
      kind: 'block',
      title: 'Stop: unknown order',
      reasons: ['No order on this device has this slip.', ...(recentOnly ? [recentOnly] : [])],
    });
  }

  /** A slow scanner's keys land in the field that has the focus, which after a vial is its quantity. */
  function recognises(scan: Scan): boolean {
    const { text } = scan;
    // The form is about to be cleared, and its text with it.
    if (current.saving()) return true;
    const isNumber = isSameSeries(text, current.values.orderNumber);
    if (quantityOf(scan))
      return text.length >= MIN_NUMBER_LENGTH.inQuantity && (isNumber || /^[a-z#\]]/i.test(text));
    return text.length >= MIN_NUMBER_LENGTH.inPicker && isNumber && isAimedAtBatch(scan);
  }

  useScans({
    catalogue: current.catalogue,
    isInDialog: current.isInDialog,
    recognises,
    // A scan that was made during a save is for the next order, if there is to be one.
    async whenReady() {
      hasMissedSave.current = (await form.current.saving()) === false;
    },
    onScan,
  });
}

/** Into the picker, or through its camera. */
function isAimedAtBatch({ target }: Scan): boolean {
  return target === null || (target instanceof HTMLElement && target.role === 'combobox');
}

/** The batch whose quantity had the focus. */
function quantityOf({ target }: Scan): string | undefined {
  return target instanceof HTMLElement ? target.dataset.quantityOf : undefined;
}
