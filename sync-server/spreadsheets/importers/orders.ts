import { createHash } from 'node:crypto';
import { isLive } from '#shared-types/commands/row-source.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import {
  couldBeOneOrder,
  isSameEmail,
  numberKeyOf,
  ORDER_LABELS,
  type Order,
  type OrderFields,
} from '#shared-types/orders/order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { shopToday } from '#shared-types/settings/read-settings.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { newToken } from '#shared-types/values/random.ts';
import { spellDate } from '../cells/dates.ts';
import { saysNothing } from '../cells/read-cell.ts';
import type { FileRow } from '../reading/read-rows.ts';
import { prefetchBatches } from './batches.ts';
import {
  combined,
  hasValues,
  leaveAlone,
  runForRow,
  type Group,
  type Importer,
  type ImportJob,
} from './importer.ts';
import { describePacked, listedCodes, packedIn, type Packed } from './order-batches.ts';
import { calledOffStatusOf, completeOrderRows } from './order-rows.ts';
import { countUpdate, editFor, formerValuesOf, type FormerValues } from './updates.ts';

/** The rows of one order, as one. */
type Entry = FileRow<'orders'> & { orderNumber: string; packed: Packed[] };
type DatedEntry = Entry & { orderDate: string };

export const orderImporter: Importer<'orders'> = {
  complete: completeOrderRows,

  keyOf(values, findings) {
    const { row, orderNumber = '' } = values;
    if (!hasValues<'orders'>(findings, values, ['orderNumber'])) return undefined;
    if (!saysNothing(orderNumber)) return numberKeyOf(orderNumber);
    // All such rows would become one order.
    const message = `Order number is required (found “${orderNumber}”). If that is the number, put # before it.`;
    findings.problem({ row, column: 'orderNumber', message });
    return undefined;
  },

  sharedRowOf: ([{ batchCode }]) => batchCode,

  async prepare(job, groups) {
    const { writer, findings } = job;
    const { stored } = writer;
    const cells = groups.flat().flatMap(({ batchCode }) => batchCode ?? []);
    await prefetchBatches(writer, [...cells, ...cells.flatMap(listedCodes)]);
    const known = await stored.prefetch(
      'orders',
      'numberKey',
      groups.map(([{ orderNumber = '' }]) => numberKeyOf(orderNumber)),
    );
    const importIds = new Map(groups.map((group) => [group, importIdOf(group[0])]));
    const earlier = await stored.prefetch('orders', 'id', [...importIds.values()]);
    const storedIds = new Set([...known, ...earlier].map(({ id }) => id));
    for (const id of importIds.values()) if (!storedIds.has(id)) stored.noteNewId(id);
    await stored.prefetch('allocations', 'orderId', [...storedIds]);
    const formerValues = await formerValuesOf(writer.trx, known);
    const today = await shopToday(writer.rows, writer.now);

    return async (group) => {
      const numbered = await writer.rows.findBy(
        'orders',
        'numberKey',
        numberKeyOf(group[0].orderNumber ?? ''),
      );
      const importId = importIds.get(group) ?? '';
      const imported = await followOrder(writer.rows, importId);
      const customers = byCustomer(group);
      for (const rows of customers) {
        const entry = await entryOf(job, rows);
        const { row, orderNumber } = entry;
        const calledOff = calledOffStatusOf(rows);
        const [order, another] = ordersMeantBy(entry, numbered.filter(isLive), formerValues);
        if (another)
          leaveAlone(job, row, `Several orders have the number ${orderNumber}, so none was changed.`);
        else if (order ? order.listing === 'removed' : numbered.some((each) => isDeletedCopy(each, entry)))
          leaveAlone(job, row, `Order ${orderNumber} was deleted, and stays so.`);
        else if (order) await update(job, formerValues, entry, order, numbered.filter(isLive));
        else if (imported && imported.numberKey !== numberKeyOf(orderNumber))
          leaveAlone(job, row, `Order ${orderNumber} has since been renumbered to ${imported.orderNumber}.`);
        else if (calledOff && entry.packed.length === 0)
          leaveAlone(job, row, `Order ${orderNumber} is not imported: its status is “${calledOff}”.`);
        else {
          if (calledOff) {
            const message = `Order ${orderNumber} is imported although its status is “${calledOff}”: it names a batch, and a recall must reach whoever may have those vials.`;
            findings.note({ row, message });
          }
          if (!entry.orderDate)
            findings.noteOnce({ message: `Orders with no date are dated today, ${spellDate(today)}.` });
          const id = (await writer.rows.get('orders', importId)) ? stored.newId() : importId;
          entry.orderDate ??= today;
          await create(job, id, entry as DatedEntry, numbered.length === 0 && customers.length === 1);
        }
      }
    };
  },
};

/** The same in every run, so that an order is still known after it has been renumbered. */
function importIdOf({ orderNumber = '', orderDate }: FileRow<'orders'>): string {
  return createHash('sha256')
    .update(`${numberKeyOf(orderNumber)} ${orderDate}`)
    .digest('hex')
    .slice(0, 32);
}

/** One number with two emails is two orders. */
function byCustomer(group: Group<'orders'>): Group<'orders'>[] {
  const byEmail = groupBy(group, ({ customerEmail }) => customerEmail?.toLowerCase());
  byEmail.delete(undefined);
  if (byEmail.size < 2) return [group];
  // A row with no email continues the order above it.
  let email = [...byEmail.keys()][0];
  return [
    ...groupBy(group, ({ customerEmail }) => (email = customerEmail?.toLowerCase() ?? email)).values(),
  ] as Group<'orders'>[];
}

async function entryOf(job: ImportJob, rows: Group<'orders'>): Promise<Entry> {
  const [{ orderNumber = '' }] = rows;
  const values = combined(job.findings, `Order ${orderNumber}`, rows, [
    'orderNumber',
    'customerFirstName',
    'customerLastName',
    'customerEmail',
    'orderStatus',
    'batchCode',
    'sharedCodeIndex',
    'quantity',
    'notes',
    'staffNote',
  ]);
  const joined = (field: 'notes' | 'staffNote'): string | undefined =>
    [...new Set(rows.flatMap((row) => row[field] ?? []))].join('\n') || undefined;
  const packed = await packedIn(job, rows);
  return Object.assign(values, {
    orderNumber,
    notes: joined('notes'),
    staffNote: joined('staffNote'),
    packed,
  });
}

function ordersMeantBy({ customerEmail = '' }: Entry, orders: Order[], formerValues: FormerValues): Order[] {
  const exact = orders.filter((order) => isSameEmail(order.customerEmail, customerEmail));
  if (exact.length > 0) return exact;
  return orders.filter(
    (order) =>
      couldBeOneOrder(order, { customerEmail }) ||
      formerValues(order.id, 'customerEmail').some((former) => isSameEmail(String(former), customerEmail)),
  );
}

function isDeletedCopy(order: Order, { customerEmail = '', orderDate = order.orderDate }: Entry): boolean {
  return (
    !isLive(order) &&
    !order.mergedInto &&
    order.orderDate === orderDate &&
    couldBeOneOrder(order, { customerEmail })
  );
}

function record(job: ImportJob, id: string, entry: DatedEntry, standsAlone = false): Promise<void> {
  const { row, orderNumber, customerName, customerEmail, orderDate, notes, staffNote, packed } = entry;
  const input = {
    id,
    orderNumber,
    customerName,
    customerEmail,
    orderDate,
    notes,
    staffNote,
    slipToken: newToken(),
    packedOn: orderDate,
    batches: packed.map(({ batch, quantity }) => ({ batchId: batch.id, quantity })),
    isHistoric: true,
  };
  return runForRow(job, row, recordOrder, input, { standsAlone });
}

/** A past order takes no stock and has no problems, so only another with its number could matter to it. */
async function create(job: ImportJob, id: string, entry: DatedEntry, hasOwnNumber: boolean): Promise<void> {
  await record(job, id, entry, hasOwnNumber);
  const details = [
    entry.customerName,
    spellDate(entry.orderDate),
    describePacked(entry.packed) || 'no batch',
  ];
  job.findings.change({
    row: entry.row,
    action: 'create',
    record: `Order ${entry.orderNumber}`,
    details: details.filter(Boolean).join('; '),
  });
}

async function update(
  job: ImportJob,
  formerValues: FormerValues,
  entry: Entry,
  stored: Order,
  numbered: Order[],
): Promise<void> {
  const { row, customerName, orderDate, notes, staffNote } = entry;
  const title = `Order ${stored.orderNumber}`;
  const customerEmail = isSameEmail(entry.customerEmail ?? '', stored.customerEmail)
    ? undefined
    : entry.customerEmail;
  const { edit, details } = editFor<OrderFields>(job, {
    row,
    record: title,
    stored,
    wanted: { customerName, customerEmail, orderDate, notes, staffNote },
    labels: ORDER_LABELS,
    formerValues,
    forbids: (field) =>
      stored.store && field !== 'notes' && field !== 'staffNote' ? 'the store sets it' : undefined,
  });
  if (details.length > 0) await runForRow(job, row, editOrder, edit);

  const packed = await notYetPacked(job, stored, entry.packed);
  const isOnlyFit = numbered.filter((order) => couldBeOneOrder(order, stored)).length === 1;
  if (packed.length > 0 && !isOnlyFit)
    job.findings.note({
      row,
      message: `Several orders have the number ${stored.orderNumber}, so no batch was added.`,
    });
  else if (packed.length > 0) {
    // Recording a number that is already there adds the batches to that order.
    const { orderNumber, customerEmail: email } = stored;
    await record(job, job.writer.stored.newId(), {
      row,
      orderNumber,
      customerEmail: email,
      orderDate: stored.orderDate,
      packed,
    });
    details.push(`Gains ${describePacked(packed)}`);
  }
  countUpdate(job, row, title, details);
}

/** A file adds batches to an order. It never changes or brings back what was recorded for one. */
async function notYetPacked(
  { writer, findings }: ImportJob,
  order: Order,
  packed: Packed[],
): Promise<Packed[]> {
  const allocations = groupBy(
    await writer.rows.findBy('allocations', 'orderId', order.id),
    ({ batchId }) => batchId,
  );
  return packed.filter(({ row, batch, quantity }) => {
    const recorded = allocations.get(batch.id);
    if (!recorded) return true;
    const total = recorded.filter(isLive).reduce((sum, each) => sum + each.quantity, 0);
    const subject = `Order ${order.orderNumber}: batch ${batch.batchCode}`;
    if (total === 0) findings.note({ row, message: `${subject} was taken off the order, and stays off.` });
    else if (total !== (quantity ?? total))
      findings.note({
        row,
        message: `${subject} stays at ${total}, not ${quantity}. Change a packed quantity under Orders.`,
      });
    return false;
  });
}
