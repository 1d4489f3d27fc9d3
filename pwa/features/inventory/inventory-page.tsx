import { Button, Select } from '@fluentui/react-components';
import { AddRegular, BoxRegular, ClipboardTaskRegular, DismissRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { useIsOwner } from '../../data/use-person.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page, Row } from '../../ui/page.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { AddItemDialog } from './add-item-dialog.tsx';
import { DeleteItemDialog } from './delete-item-dialog.tsx';
import { EditItemDialog } from './edit-item-dialog.tsx';
import { InventoryCards } from './inventory-cards.tsx';
import { InventoryTable } from './inventory-table.tsx';
import type { ItemDialog, ItemDialogProps } from './item-actions.tsx';
import { LocationDialog } from './location-dialog.tsx';
import { MovementsDialog } from './movements-dialog.tsx';
import { RecountDialog } from './recount-dialog.tsx';
import { StockChangeDialog } from './stock-change-dialog.tsx';
import { useStockEntries, type StockEntry } from './use-stock-entries.ts';
import { LEVEL_FILTER_LABELS, LEVEL_FILTERS, useStockFilters } from './use-stock-filters.ts';

const DIALOGS: Record<ItemDialog, (props: ItemDialogProps) => ReactElement> = {
  'add-stock': (props) => <StockChangeDialog direction="in" {...props} />,
  'remove-stock': (props) => <StockChangeDialog direction="out" {...props} />,
  movements: MovementsDialog,
  edit: EditItemDialog,
  location: LocationDialog,
  recount: RecountDialog,
  delete: DeleteItemDialog,
};

export function InventoryPage(): ReactElement {
  const entries = useStockEntries();
  const isOwner = useIsOwner();
  const filters = useStockFilters(entries);
  const [isAdding, setAdding] = useState(false);
  const [dialog, setDialog] = useState<{ kind: ItemDialog; entry: StockEntry }>();
  const Dialog = dialog && DIALOGS[dialog.kind];

  return (
    <Page
      title="Inventory Management"
      actions={
        <>
          <LinkButton to="/inventory/count" icon={<ClipboardTaskRegular />}>
            Count the shelves
          </LinkButton>
          <OwnerOnly>
            <Button appearance="primary" icon={<AddRegular />} onClick={() => setAdding(true)}>
              Add Inventory Item
            </Button>
          </OwnerOnly>
        </>
      }
    >
      <InventoryCards entries={entries} onOpen={filters.clearSearch} />
      <Row>
        <SearchField
          label="Search inventory"
          placeholder={`Search by peptide name, prefix, ${isOwner ? 'supplier, ' : ''}or location...`}
          value={filters.search}
          onChange={filters.setSearch}
        />
        <Select
          aria-label="Stock filter"
          value={filters.level ?? ''}
          onChange={(_, { value }) => filters.setLevel(value)}
        >
          <option value="">All Stock Levels</option>
          {LEVEL_FILTERS.map((level) => (
            <option key={level} value={level}>
              {LEVEL_FILTER_LABELS[level]}
            </option>
          ))}
        </Select>
        {filters.itemId && (
          <Button icon={<DismissRegular />} iconPosition="after" onClick={() => filters.setLevel('')}>
            Show all items
          </Button>
        )}
      </Row>
      <InventoryTable
        entries={filters.matches}
        linkedId={filters.itemId}
        onOpen={(kind, entry) => setDialog({ kind, entry })}
        empty={
          <EmptyState
            icon={<BoxRegular />}
            title="No inventory items found"
            hint={emptyHint(filters, isOwner)}
          />
        }
      />
      {isAdding && <AddItemDialog onClose={() => setAdding(false)} />}
      {Dialog && (
        <Dialog
          // An item that is deleted elsewhere must not take a half-filled form with it.
          entry={entries?.find(({ item }) => item.id === dialog.entry.item.id) ?? dialog.entry}
          onClose={() => setDialog(undefined)}
        />
      )}
    </Page>
  );
}

function emptyHint(
  { itemId, isFiltered }: { itemId: string | null; isFiltered: boolean },
  isOwner: boolean,
): string {
  if (itemId) return 'This item has been deleted, or has not reached this device yet.';
  return isFiltered
    ? 'Try adjusting your search criteria.'
    : `A new batch books its vials in here.${isOwner ? ' You can also add an item by hand.' : ''}`;
}
