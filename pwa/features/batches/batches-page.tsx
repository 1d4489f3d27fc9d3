import { Button, Checkbox, Select } from '@fluentui/react-components';
import { BoxMultipleRegular, DismissRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { DISPLAY_STATUS_LABELS, DISPLAY_STATUSES } from '#shared-types/batches/batch-groups.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { useToday } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { EditBatchDialog } from '../../domain-ui/batch-form/edit-batch-dialog.tsx';
import { LabelDialog } from '../../domain-ui/labels/label-dialog.tsx';
import { StatusBadge } from '../../domain-ui/status-badge.tsx';
import { UnsyncedMark } from '../../domain-ui/unsynced-mark.tsx';
import { ChoiceBar, MAX_CHOSEN } from '../../ui/choice-bar.tsx';
import { DataTable, type Column } from '../../ui/data-table.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page, Row } from '../../ui/page.tsx';
import { RowLink } from '../../ui/row-link.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import { BatchActions, type BatchDialog } from './batch-actions.tsx';
import { ChosenActions } from './chosen-actions.tsx';
import { DeleteBatchDialog } from './delete-batch-dialog.tsx';
import { PageActions } from './page-actions.tsx';
import { QrDialog } from './qr-dialog.tsx';
import { ReportState } from './report-state.tsx';
import { useBatchList } from './use-batch-list.ts';

export function BatchesPage(): ReactElement {
  const list = useBatchList();
  const isOwner = useIsOwner();
  const today = useToday();
  const { chosen, choose } = list;
  const chooseEntries = (entries: BatchEntry[]): void => choose(entries.map(({ batch }) => batch.id));
  const [dialog, setDialog] = useState<{ kind: BatchDialog; entry: BatchEntry }>();
  const recalls = useTable('recalls');
  const unsyncedRecalls = recalls?.rows.filter(({ id }) => recalls.isUnsynced(id)) ?? [];
  /** A label must not carry a code or an expiry date that changed while its dialog was open. */
  const latest = (entry: BatchEntry): BatchEntry =>
    list.entries?.find(({ batch }) => batch.id === entry.batch.id) ?? entry;
  const close = (): void => setDialog(undefined);

  function openDelivery(batchId: string): void {
    list.setFilter('delivery', batchId);
    const { batchIds = [] } = list.deliveries.find((each) => each.batchIds.includes(batchId)) ?? {};
    choose(batchIds.slice(0, MAX_CHOSEN));
  }

  // A packer's fewer columns fit an upright tablet.
  const detailsFoldAt = isOwner ? 'portrait' : 'phone';
  const columns: Column<BatchEntry>[] = [
    {
      header: 'Chosen',
      isHeaderHidden: true,
      width: 44,
      cell: (entry) => (
        <Checkbox
          size="large"
          style={{ marginLeft: -9 }}
          aria-label={`Choose batch ${entry.batch.batchCode}`}
          checked={chosen.includes(entry)}
          disabled={chosen.length >= MAX_CHOSEN && !chosen.includes(entry)}
          onChange={(_, { checked }) =>
            chooseEntries(checked ? [...chosen, entry] : chosen.filter((each) => each !== entry))
          }
        />
      ),
    },
    {
      header: 'Batch Code',
      cell: ({ batch, isUnsynced }) => (
        <>
          <RowLink to={`/batches/${batch.id}`}>
            <Code>{batch.batchCode}</Code>
          </RowLink>
          {isUnsynced && <UnsyncedMark />}
        </>
      ),
    },
    { header: 'Peptide', foldsAt: 'phone', cell: ({ product }) => product },
    { header: 'Seller', isLeftOut: !isOwner, foldsAt: 'portrait', cell: ({ batch }) => batch.sellerName },
    {
      header: 'Price',
      isLeftOut: !isOwner,
      width: 84,
      align: 'end',
      foldsAt: 'portrait',
      cell: ({ batch }) => formatMoney(batch.priceCents),
    },
    {
      header: 'Qty',
      width: 60,
      align: 'end',
      foldsAt: detailsFoldAt,
      cell: ({ batch }) => formatCount(batch.quantity),
    },
    {
      header: 'Left',
      width: 60,
      align: 'end',
      foldsAt: 'phone',
      cell: ({ available }) => formatCount(available),
    },
    {
      header: 'Status',
      width: 120,
      foldsAt: 'phone',
      cell: (entry) => (
        <>
          <StatusBadge entry={entry} />
          {unsyncedRecalls.some(({ batchId }) => batchId === entry.batch.id) && (
            <div>
              <Quiet>Not public yet</Quiet>
            </div>
          )}
        </>
      ),
    },
    {
      header: 'Report',
      width: 100,
      foldsAt: detailsFoldAt,
      cell: (entry) => <ReportState entry={entry} today={today} />,
    },
    { header: 'Expiry', width: 104, foldsAt: 'phone', cell: ({ batch }) => formatDate(batch.expiryDate) },
    {
      header: 'Actions',
      width: isOwner ? 148 : 104,
      align: 'end',
      cell: (entry) => <BatchActions batch={entry.batch} onOpen={(kind) => setDialog({ kind, entry })} />,
    },
  ];

  return (
    <Page
      title="Batch Management"
      subtitle={list.entries && counted(list.entries.length, 'batch', 'batches')}
      actions={isOwner && <PageActions />}
    >
      <Row>
        <SearchField
          label="Search batches"
          placeholder={`Search by batch code${isOwner ? ', peptide name, or seller' : ' or peptide name'}...`}
          value={list.search}
          onChange={list.setSearch}
        />
        <Select
          aria-label="Status filter"
          value={list.status ?? ''}
          onChange={(_, { value }) => list.setFilter('status', value)}
        >
          <option value="">All Statuses</option>
          {DISPLAY_STATUSES.map((status) => (
            <option key={status} value={status}>
              {DISPLAY_STATUS_LABELS[status]}
            </option>
          ))}
        </Select>
        <Select
          aria-label="Delivery filter"
          style={{ flex: '1 1 150px', minWidth: 0, maxWidth: 300 }}
          select={{ style: { width: '100%' } }}
          value={list.delivery?.batchIds[0] ?? ''}
          onChange={(_, { value }) => openDelivery(value)}
        >
          <option value="">All Deliveries</option>
          {list.deliveries.map(({ label, batchIds: [id] }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </Select>
        {list.groupLabel && (
          <Button icon={<DismissRegular />} iconPosition="after" onClick={() => list.setFilter('group', '')}>
            Only: {list.groupLabel}
          </Button>
        )}
      </Row>
      <ChoiceBar shown={list.entries ?? []} chosen={chosen} onChoose={chooseEntries}>
        <ChosenActions chosen={chosen} />
      </ChoiceBar>
      <DataTable
        label="Batches"
        columns={columns}
        items={list.entries}
        keyOf={({ batch }) => batch.id}
        empty={
          <EmptyState
            icon={<BoxMultipleRegular />}
            title="No batches found"
            hint={
              list.isFiltered
                ? 'Try adjusting your search criteria.'
                : `Batches will appear here once ${isOwner ? 'you create them for your peptides' : 'an owner adds them'}.`
            }
          />
        }
      />
      {dialog?.kind === 'edit' && <EditBatchDialog batch={dialog.entry.batch} onClose={close} />}
      {dialog?.kind === 'qr' && <QrDialog entry={dialog.entry} onClose={close} />}
      {dialog?.kind === 'labels' && <LabelDialog entry={latest(dialog.entry)} onClose={close} />}
      {dialog?.kind === 'delete' && <DeleteBatchDialog entry={dialog.entry} onClose={close} />}
    </Page>
  );
}
