import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import type { Order } from '#shared-types/orders/order.ts';
import { isReplacement, returnedIn } from '#shared-types/packing/allocation.ts';
import { dateIn, formatDate } from '#shared-types/values/calendar-date.ts';
import { counted } from '#shared-types/values/words.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { UnsyncedMark } from '../../domain-ui/unsynced-mark.tsx';
import { DataTable, type Column } from '../../ui/data-table.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import { OrderActions, type OrderDialog } from './order-actions.tsx';
import { vialsByBatch, type OrderEntry } from './order-entry.ts';
import type { OrderList } from './use-order-list.ts';

/** The rest are counted, and View COAs lists them all. */
const MAX_BADGES = 4;

const useStyles = makeStyles({
  badges: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '4px 6px', fontSize: '13px' },
  badge: { padding: '2px 8px', borderRadius: '12px', background: tokens.colorNeutralBackground4 },
  lines: { minWidth: 0 },
  line: { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
  small: { fontSize: '13px' },
});

interface OrderTableProps {
  list: OrderList;
  catalogue: Catalogue | undefined;
  empty: ReactNode;
  onOpen(dialog: OrderDialog, entry: OrderEntry): void;
}

export function OrderTable({ list, catalogue, empty, onOpen }: OrderTableProps): ReactElement {
  const styles = useStyles();
  const { timeZone } = useSettings();
  const [orders, allocations] = [useTable('orders'), useTable('allocations')];

  const columns: Column<OrderEntry>[] = [
    {
      header: 'Order #',
      sort: list.sortBy('orderNumber'),
      width: 124,
      cell: (entry) => (
        <>
          <strong>{entry.order.orderNumber}</strong>
          {list.all?.sharedNumbers.has(entry.order.numberKey) && (
            <div>
              <Tag tone="caution">Duplicate</Tag>
            </div>
          )}
          {(orders?.isUnsynced(entry.order.id) ||
            entry.allocations.some(({ id }) => allocations?.isUnsynced(id))) && <UnsyncedMark />}
        </>
      ),
    },
    {
      header: 'Batch Codes',
      foldsAt: 'phone',
      cell: (entry) => <BatchBadges entry={entry} catalogue={catalogue} />,
    },
    { header: 'Customer', foldsAt: 'portrait', cell: ({ order }) => <Customer order={order} /> },
    {
      header: 'Order Date',
      sort: list.sortBy('orderDate'),
      width: 112,
      foldsAt: 'phone',
      cell: ({ order }) => formatDate(order.orderDate),
    },
    {
      header: 'Entry Date',
      sort: list.sortBy('entryDate'),
      width: 112,
      foldsAt: 'phone',
      cell: ({ order }) => formatDate(dateIn(timeZone, order.createdAt)),
    },
    {
      header: 'Notes',
      width: 150,
      foldsAt: 'portrait',
      cell: ({ order: { notes, staffNote } }) => (
        <>
          {(notes || !staffNote) && (
            <div className={styles.line} title={notes}>
              {notes || <Quiet>—</Quiet>}
            </div>
          )}
          {staffNote && (
            <div className={styles.line} title={staffNote}>
              <Quiet>Staff:</Quiet> {staffNote}
            </div>
          )}
        </>
      ),
    },
    {
      header: 'Actions',
      width: 148,
      align: 'end',
      cell: (entry) => <OrderActions entry={entry} onOpen={onOpen} />,
    },
  ];
  return (
    <DataTable
      label="Orders"
      columns={columns}
      items={list.shown}
      keyOf={({ order }) => order.id}
      empty={empty}
    />
  );
}

function BatchBadges({
  entry,
  catalogue,
}: {
  entry: OrderEntry;
  catalogue: Catalogue | undefined;
}): ReactElement {
  const styles = useStyles();
  const packed = [...vialsByBatch(entry)];
  if (packed.length === 0) return <Quiet>No Batch Assigned</Quiet>;
  const returned = returnedIn(entry.allocations);
  const isRecalled = packed.some(([batchId]) => catalogue?.byId.get(batchId)?.verdict === 'recalled');
  return (
    <div className={styles.badges}>
      {packed.slice(0, MAX_BADGES).map(([batchId, vials]) => (
        <span key={batchId} className={styles.badge}>
          <Code>{catalogue?.byId.get(batchId)?.batch.batchCode ?? '…'}</Code>
          {vials > 1 && ` ×${vials}`}
        </span>
      ))}
      {packed.length > MAX_BADGES && <Quiet>…</Quiet>}
      <Quiet>{counted(packed.length, 'batch', 'batches')}</Quiet>
      {entry.allocations.some(isReplacement) && <Tag>Replacement sent</Tag>}
      {returned > 0 && <Tag>{`${returned} returned`}</Tag>}
      {isRecalled && <Tag tone="bad">Has a recalled batch</Tag>}
    </div>
  );
}

function Customer({ order: { customerName, customerEmail } }: { order: Order }): ReactElement {
  const styles = useStyles();
  if (!customerName && !customerEmail) return <Quiet>—</Quiet>;
  return (
    <div className={styles.lines}>
      <div>{customerName}</div>
      <div className={styles.small}>
        <Quiet>{customerEmail}</Quiet>
      </div>
    </div>
  );
}
