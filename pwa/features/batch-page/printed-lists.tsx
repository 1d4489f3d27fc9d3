import { useCallback, type ReactElement, type ReactNode } from 'react';
import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { isLive, type RowSource } from '#shared-types/commands/row-source.ts';
import { findLive } from '#shared-types/commands/transaction.ts';
import { belongsTo } from '#shared-types/inventory/batch-stock.ts';
import type { InventoryItem, Movement } from '#shared-types/inventory/inventory-item.ts';
import { customerCount, type Recipient } from '#shared-types/recalls/recipients.ts';
import type { HistoryEntry } from '#shared-types/recalls/replies.ts';
import { dateIn, formatDate } from '#shared-types/values/calendar-date.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useLookup } from '../../data/use-lookup.ts';
import { useSettings } from '../../data/use-settings.ts';
import { REASON_LABELS } from '../../domain-ui/reason-labels.ts';
import { useRecentOnly } from '../../domain-ui/recent-only.tsx';
import { PrintedTable, type PrintedColumn } from './printed-table.tsx';
import { describeChange, whenDone, whoDid, type History } from './use-history.ts';

/* The page's tabs on paper. A list that is not whole says so, since an auditor cannot tell otherwise. */

const NOT_LOADED = 'Missing: this had not finished loading. Please print again.';

const ORDER_COLUMNS: PrintedColumn<Recipient>[] = [
  {
    header: 'Order',
    width: 11,
    cell: ({ order, isDeleted, vialsReturned }) =>
      order.orderNumber + (isDeleted ? `\nDeleted, vials ${vialsReturned ? '' : 'not '}returned` : ''),
  },
  { header: 'Customer', width: 18, cell: ({ order }) => order.customerName || '—' },
  { header: 'Email', cell: ({ order }) => order.customerEmail || '—' },
  { header: 'Packed', width: 11, cell: ({ packedOn }) => formatDate(packedOn) },
  { header: 'Vials', width: 6, align: 'end', cell: ({ quantity }) => formatCount(quantity) },
  {
    header: 'Returned',
    width: 10,
    align: 'end',
    cell: ({ returned }) => (returned ? formatCount(returned) : ''),
  },
];

const CONTACTED: PrintedColumn<Recipient> = {
  header: 'Contacted',
  width: 11,
  cell: ({ marks }) => (marks.length > 0 ? 'Yes' : 'No'),
};

export function PrintedOrders({
  recipients,
  isRecalled,
}: {
  recipients: Recipient[] | undefined;
  isRecalled: boolean;
}): ReactElement {
  return (
    <PrintedTable
      title="Orders"
      note={
        recipients
          ? `${counted(recipients.length, 'order')}, ${counted(customerCount(recipients), 'customer')}`
          : NOT_LOADED
      }
      columns={isRecalled ? [...ORDER_COLUMNS, CONTACTED] : ORDER_COLUMNS}
      items={recipients}
    />
  );
}

/** Deleted items too, since the ledger counts what left them. */
async function readStock(
  rows: RowSource,
  id: string,
): Promise<{ item: InventoryItem; movements: Movement[] }[]> {
  const batch = await rows.get('batches', id);
  if (!batch) return [];
  const items = await rows.findBy('inventoryItems', 'batchKey', codeKeyOf(batch.batchCode));
  return Promise.all(
    items
      .filter((item) => belongsTo(item, batch))
      .map(async (item) => ({ item, movements: await findLive(rows, 'movements', 'itemId', item.id) })),
  );
}

/** It reads ahead, since printing waits for nothing, but draws only once `isWanted`. */
export function PrintedStock({ batch: { id }, isWanted }: { batch: Batch; isWanted: boolean }): ReactNode {
  const { timeZone } = useSettings();
  const recentOnly = useRecentOnly('movements');
  const stock = useLookup(useCallback((rows: RowSource) => readStock(rows, id), [id]));
  if (!isWanted) return null;
  const columns: PrintedColumn<Movement>[] = [
    { header: 'Date', width: 12, cell: ({ createdAt }) => formatDate(dateIn(timeZone, createdAt)) },
    {
      header: 'Quantity',
      width: 10,
      align: 'end',
      cell: ({ delta }) => delta.toLocaleString('en-US', { signDisplay: 'always' }),
    },
    { header: 'Stock', width: 9, align: 'end', cell: (each) => formatCount(each.previousStock + each.delta) },
    { header: 'Reason', width: 20, cell: ({ reason }) => REASON_LABELS[reason] },
    { header: 'Notes', cell: ({ notes }) => notes },
    { header: 'By', width: 20, cell: ({ madeBy }) => madeBy },
  ];
  const table = { title: 'Stock movements', columns };
  if (!stock?.length)
    return (
      <PrintedTable {...table} note={stock ? 'This batch is not in inventory.' : NOT_LOADED} items={[]} />
    );
  return stock.map(({ item, movements }) => (
    <PrintedTable
      key={item.id}
      {...table}
      note={[
        counted(movements.length, 'movement'),
        isLive(item) ? `${formatCount(item.stockLevel)} in stock` : 'This inventory item was deleted',
        item.location,
        recentOnly,
      ]
        .filter(Boolean)
        .join(' · ')}
      items={movements.toSorted((a, b) => b.sequence - a.sequence)}
    />
  ));
}

export function PrintedHistory({ history: { lastValue, problem } }: { history: History }): ReactElement {
  const { timeZone } = useSettings();
  const columns: PrintedColumn<HistoryEntry>[] = [
    { header: 'When', width: 21, cell: (entry) => whenDone(entry, timeZone) },
    { header: 'Who', width: 20, cell: whoDid },
    {
      header: 'What',
      cell: ({ event, changes }) =>
        [event, ...changes.map((change) => `${change.field}: ${describeChange(change)}`)].join('\n'),
    },
  ];
  const ifHeld = lastValue && counted(lastValue.length, 'entry', 'entries');
  const ifUnreached = ifHeld
    ? `${ifHeld}. The server could not be reached, so later ones may be missing.`
    : 'Missing: history is kept on the server, which could not be reached. Print again with a connection.';
  return (
    <PrintedTable
      title="History"
      note={problem ? ifUnreached : (ifHeld ?? NOT_LOADED)}
      columns={columns}
      items={lastValue}
    />
  );
}
