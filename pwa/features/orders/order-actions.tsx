import { Button, Menu, MenuDivider, MenuItem, MenuList, MenuPopover } from '@fluentui/react-components';
import {
  DeleteRegular,
  DocumentTextRegular,
  EditRegular,
  LinkRegular,
  MoreHorizontalRegular,
  PrintRegular,
} from '@fluentui/react-icons';
import { memo, useState, type ReactElement } from 'react';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { usePackingSlips } from '../../domain-ui/packing-slip/use-packing-slips.ts';
import { AFTER_SALE, type AfterSale } from '../../domain-ui/returns/after-sale-buttons.tsx';
import { useCopyOrderLink } from '../../domain-ui/use-copy-link.ts';
import type { OrderEntry } from './order-entry.ts';

export type OrderDialog = 'coas' | 'edit' | 'delete' | AfterSale;

export interface OrderDialogProps {
  entry: OrderEntry;
  catalogue: Catalogue;
  onClose(): void;
}

interface OrderActionsProps {
  entry: OrderEntry;
  onOpen(dialog: OrderDialog, entry: OrderEntry): void;
}

/** Each keystroke of a search draws a screenful of these. So they have no Fluent tooltips, and no menu until it opens. */
export const OrderActions = memo(function OrderActions({ entry, onOpen }: OrderActionsProps): ReactElement {
  const [menuButton, setMenuButton] = useState<HTMLElement>();
  const named = (label: string) => ({ appearance: 'subtle', 'aria-label': label, title: label }) as const;
  return (
    <span style={{ whiteSpace: 'nowrap' }}>
      <Button {...named('View COAs')} icon={<DocumentTextRegular />} onClick={() => onOpen('coas', entry)} />
      <Button {...named('Edit Order')} icon={<EditRegular />} onClick={() => onOpen('edit', entry)} />
      <Button
        {...named(`More actions for order ${entry.order.orderNumber}`)}
        icon={<MoreHorizontalRegular />}
        aria-haspopup="menu"
        aria-expanded={menuButton !== undefined}
        onClick={({ currentTarget }) => setMenuButton(menuButton ? undefined : currentTarget)}
      />
      {menuButton && (
        <OrderMenu button={menuButton} onClose={() => setMenuButton(undefined)} {...{ entry, onOpen }} />
      )}
    </span>
  );
});

function OrderMenu({
  entry,
  button,
  onOpen,
  onClose,
}: OrderActionsProps & { button: HTMLElement; onClose(): void }): ReactElement {
  const printSlips = usePackingSlips();
  const copyLink = useCopyOrderLink();
  return (
    <Menu
      open
      positioning={{ target: button, position: 'below', align: 'end' }}
      onOpenChange={(_, { open, type, event }) => {
        // The button closes the menu itself.
        if (open || button.contains(event.target as Node)) return;
        if (type !== 'clickOutside') button.focus();
        onClose();
      }}
    >
      <MenuPopover>
        <MenuList aria-label={`Order ${entry.order.orderNumber}`}>
          <MenuItem icon={<PrintRegular />} onClick={() => printSlips([entry.order.id])}>
            Packing slip
          </MenuItem>
          <MenuItem icon={<LinkRegular />} onClick={() => copyLink(entry.order)}>
            Copy customer’s link
          </MenuItem>
          {entry.allocations.length > 0 &&
            (['return', 'replacement'] as const).map((kind) => (
              <MenuItem key={kind} icon={AFTER_SALE[kind].icon} onClick={() => onOpen(kind, entry)}>
                {AFTER_SALE[kind].label}
              </MenuItem>
            ))}
          <OwnerOnly>
            <MenuDivider />
            <MenuItem icon={<DeleteRegular />} onClick={() => onOpen('delete', entry)}>
              Delete Order
            </MenuItem>
          </OwnerOnly>
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}
