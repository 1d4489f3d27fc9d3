import { Button } from '@fluentui/react-components';
import { ChevronDownRegular, ChevronRightRegular } from '@fluentui/react-icons';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import { stockValueCents } from '#shared-types/inventory/stock-figures.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { DataTable, type Column } from '../../ui/data-table.tsx';
import { useIsAtMost } from '../../ui/screen-size.ts';
import { ItemActions, type ItemDialog } from './item-actions.tsx';
import { BatchNumberCell, PeptideCell, StatusCell, StockLevelCell, TextCell } from './item-cells.tsx';
import { ItemDetail } from './item-detail.tsx';
import type { StockEntry } from './use-stock-entries.ts';

interface InventoryTableProps {
  entries: StockEntry[] | undefined;
  /** The item that a link led to, which starts expanded. */
  linkedId: string | null;
  empty: ReactNode;
  onOpen(dialog: ItemDialog, entry: StockEntry): void;
}

export function InventoryTable({ entries, linkedId, empty, onOpen }: InventoryTableProps): ReactElement {
  const isPortrait = useIsAtMost('portrait');
  const isOwner = useIsOwner();
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  const setExpanded = (id: string, isOn: boolean): void => setChosen((others) => ({ ...others, [id]: isOn }));
  const isExpanded = ({ id, batchNumber }: InventoryItem): boolean =>
    batchNumber === '' || (chosen[id] ?? id === linkedId);

  const columns: Column<StockEntry>[] = [
    {
      header: 'Details',
      isHeaderHidden: true,
      width: 44,
      cell: ({ item, product }) => (
        <Button
          appearance="subtle"
          style={{ marginLeft: -12 }}
          aria-label={`Details of ${product} ${item.batchNumber}`.trim()}
          aria-expanded={isExpanded(item)}
          disabled={item.batchNumber === ''}
          icon={isExpanded(item) ? <ChevronDownRegular /> : <ChevronRightRegular />}
          onClick={() => setExpanded(item.id, !isExpanded(item))}
        />
      ),
    },
    {
      header: 'Peptide',
      width: isPortrait || !isOwner ? undefined : 126,
      cell: (entry) => <PeptideCell entry={entry} />,
    },
    {
      header: 'Batch Number',
      width: 124,
      foldsAt: 'phone',
      cell: (entry) => <BatchNumberCell entry={entry} />,
    },
    {
      header: 'Stock Level',
      width: isPortrait || !isOwner ? 132 : 96,
      align: 'end',
      foldsAt: 'phone',
      cell: ({ item }) => <StockLevelCell item={item} />,
    },
    { header: 'Status', width: 120, foldsAt: 'phone', cell: (entry) => <StatusCell entry={entry} /> },
    {
      header: 'Unit Cost',
      isLeftOut: !isOwner,
      width: 72,
      align: 'end',
      foldsAt: 'portrait',
      cell: ({ item }) => formatMoney(item.unitCostCents),
    },
    {
      header: 'Total Value',
      isLeftOut: !isOwner,
      width: 96,
      align: 'end',
      foldsAt: 'portrait',
      cell: ({ item }) => formatMoney(stockValueCents(item)),
    },
    {
      header: 'Supplier',
      isLeftOut: !isOwner,
      foldsAt: 'portrait',
      cell: ({ item }) => <TextCell text={item.supplier} />,
    },
    { header: 'Location', foldsAt: 'portrait', cell: ({ item }) => <TextCell text={item.location} /> },
    {
      header: 'Actions',
      width: 148,
      align: 'end',
      cell: (entry) => <ItemActions entry={entry} onOpen={(dialog) => onOpen(dialog, entry)} />,
    },
  ];

  return (
    <DataTable
      label="Inventory"
      columns={columns}
      items={entries}
      keyOf={({ item }) => item.id}
      empty={empty}
      detail={(entry) =>
        isExpanded(entry.item) && (
          <ItemDetail
            entry={entry}
            onSaving={() => setExpanded(entry.item.id, true)}
            onRecount={() => onOpen('recount', entry)}
          />
        )
      }
    />
  );
}
