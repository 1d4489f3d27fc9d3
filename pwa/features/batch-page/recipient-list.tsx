import { Button, Checkbox } from '@fluentui/react-components';
import { ArrowDownloadRegular, PeopleRegular } from '@fluentui/react-icons';
import { useMemo, useState, type ReactElement } from 'react';
import type { Recall } from '#shared-types/recalls/recall.ts';
import { customerCount, type Recipient } from '#shared-types/recalls/recipients.ts';
import { orderSearchText } from '#shared-types/search/order-text.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useSearch } from '../../data/use-search.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { DataTable, type Column } from '../../ui/data-table.tsx';
import { download } from '../../ui/download.ts';
import { EmptyState } from '../../ui/empty-state.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Row } from '../../ui/page.tsx';
import { RowLink } from '../../ui/row-link.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';
import { markAll, recipientsCsv, uncontacted, unmark } from './contact-customers.ts';

const COLUMNS: Column<Recipient>[] = [
  {
    header: 'Order',
    cell: ({ order, isDeleted, vialsReturned }) =>
      isDeleted ? (
        <>
          <strong>{order.orderNumber}</strong> <Tag tone="caution">Deleted</Tag>
          <div>
            <Quiet>{vialsReturned ? 'Vials returned' : 'Vials not returned'}</Quiet>
          </div>
        </>
      ) : (
        <RowLink to={`/coa-tracking?order=${order.id}`}>
          <strong>{order.orderNumber}</strong>
        </RowLink>
      ),
  },
  { header: 'Customer', cell: ({ order }) => order.customerName || '—' },
  { header: 'Email', width: 300, foldsAt: 'portrait', cell: ({ order }) => order.customerEmail || '—' },
  { header: 'Packed', width: 116, foldsAt: 'phone', cell: ({ packedOn }) => formatDate(packedOn) },
  {
    header: 'Vials',
    width: 110,
    align: 'end',
    foldsAt: 'phone',
    cell: ({ quantity, returned }) => (
      <>
        {formatCount(quantity)}
        {returned > 0 && (
          <div>
            <Quiet>{formatCount(returned)} returned</Quiet>
          </div>
        )}
      </>
    ),
  },
];

interface RecipientListProps {
  entry: BatchEntry;
  recipients: Recipient[] | undefined;
  recall: Recall | undefined;
}

export function RecipientList({ entry, recipients, recall }: RecipientListProps): ReactElement {
  const { connection, isReady } = useSyncStatus();
  const [search, setSearch] = useState('');
  const [hidesContacted, setHidesContacted] = useState(false);
  const { isEmpty, matches, slipOrderId } = useSearch(search, undefined);
  const shown = useMemo(() => {
    return (recipients && recall && hidesContacted ? uncontacted(recipients) : recipients)?.filter(
      ({ order }) => isEmpty || order.id === slipOrderId || matches(orderSearchText(order)),
    );
  }, [recipients, recall, hidesContacted, isEmpty, matches, slipOrderId]);
  const hasAny = recipients !== undefined && recipients.length > 0;
  const marks: Column<Recipient>[] = recall
    ? [
        {
          header: 'Contacted',
          width: 100,
          align: 'end',
          cell: (each) => <ContactedMark recipient={each} recall={recall} />,
        },
      ]
    : [];

  function saveCsv(all: Recipient[]): void {
    const csv = recipientsCsv(entry, all, recall !== undefined);
    download(`customers-${entry.batch.batchCode}.csv`, new Blob([csv], { type: 'text/csv' }));
  }

  return (
    <>
      {(!isReady || (recall && connection !== 'online' && connection !== 'unknown')) && (
        <Notice intent="warning">This list may lack orders that have not reached this device yet.</Notice>
      )}
      {hasAny && (
        <>
          <Row>
            <SearchField
              label="Search orders"
              placeholder="Search by order, name or email..."
              value={search}
              onChange={setSearch}
            />
            {recall && (
              <Checkbox
                size="large"
                label="Hide contacted"
                checked={hidesContacted}
                onChange={(_, { checked }) => setHidesContacted(checked === true)}
              />
            )}
            <Button icon={<ArrowDownloadRegular />} onClick={() => saveCsv(recipients)}>
              Download CSV
            </Button>
          </Row>
          <Quiet>
            {counted(recipients.length, 'order')}, {counted(customerCount(recipients), 'customer')}
          </Quiet>
        </>
      )}
      <DataTable
        label="Orders with this batch"
        columns={[...COLUMNS, ...marks]}
        items={shown}
        keyOf={({ order }) => order.id}
        empty={
          <EmptyState
            icon={<PeopleRegular />}
            title={hasAny ? 'No orders match' : 'No order has this batch'}
          />
        }
      />
    </>
  );
}

function ContactedMark({ recipient, recall }: { recipient: Recipient; recall: Recall }): ReactElement {
  const tablet = useTablet();
  const isContacted = recipient.marks.length > 0;
  const toggle = useSubmit({
    save: () => (isContacted ? unmark(tablet, recipient) : markAll(tablet, recall, [recipient])),
    failure: 'Failed to save the mark',
  });
  return (
    <Checkbox
      size="large"
      aria-label={`Order ${recipient.order.orderNumber} contacted`}
      input={{ style: { width: '100%' } }}
      style={{ minWidth: 44 }}
      checked={isContacted}
      onChange={() => toggle.submit()}
    />
  );
}
