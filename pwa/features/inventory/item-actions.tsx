import { MenuDivider, MenuItem } from '@fluentui/react-components';
import {
  AddRegular,
  ClipboardTaskRegular,
  DeleteRegular,
  EditRegular,
  HistoryRegular,
  LocationRegular,
  SubtractRegular,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { useIsOwner } from '../../data/use-person.ts';
import { IconButton, MoreMenu } from '../../ui/actions.tsx';
import type { StockEntry } from './use-stock-entries.ts';

export type ItemDialog =
  'add-stock' | 'remove-stock' | 'movements' | 'edit' | 'location' | 'recount' | 'delete';

export interface ItemDialogProps {
  entry: StockEntry;
  onClose(): void;
}

export function ItemActions({
  entry: { item, product },
  onOpen,
}: {
  entry: StockEntry;
  onOpen(dialog: ItemDialog): void;
}): ReactElement {
  const isOwner = useIsOwner();
  return (
    <span style={{ whiteSpace: 'nowrap' }}>
      <IconButton label="Add stock" icon={<AddRegular />} onClick={() => onOpen('add-stock')} />
      <IconButton label="Remove stock" icon={<SubtractRegular />} onClick={() => onOpen('remove-stock')} />
      <MoreMenu label={`More actions for ${product} ${item.batchNumber}`.trim()}>
        <MenuItem icon={<HistoryRegular />} onClick={() => onOpen('movements')}>
          View movements
        </MenuItem>
        <MenuItem icon={<ClipboardTaskRegular />} onClick={() => onOpen('recount')}>
          Count stock
        </MenuItem>
        {isOwner ? (
          <>
            <MenuItem icon={<EditRegular />} onClick={() => onOpen('edit')}>
              Edit
            </MenuItem>
            <MenuDivider />
            <MenuItem icon={<DeleteRegular />} onClick={() => onOpen('delete')}>
              Delete
            </MenuItem>
          </>
        ) : (
          <MenuItem icon={<LocationRegular />} onClick={() => onOpen('location')}>
            Change location
          </MenuItem>
        )}
      </MoreMenu>
    </span>
  );
}
