import { BoxDismissRegular, BoxRegular, MoneyRegular, WarningRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { stockStatus, type StockStatus } from '#shared-types/inventory/inventory-item.ts';
import { stockValueCents } from '#shared-types/inventory/stock-figures.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { StatCard, StatCards } from '../../ui/stat-cards.tsx';
import type { StockEntry } from './use-stock-entries.ts';

interface InventoryCardsProps {
  entries: StockEntry[] | undefined;
  /** A card was tapped, and the list must show all that it counts. */
  onOpen(): void;
}

export function InventoryCards({ entries, onOpen }: InventoryCardsProps): ReactElement {
  const itemsAt = (level: StockStatus): { value: number | undefined; to: string } => ({
    value: entries?.filter(({ item }) => stockStatus(item) === level).length,
    to: `/inventory?stock=${level}`,
  });
  return (
    <StatCards>
      <StatCard
        label="Total Items"
        icon={<BoxRegular />}
        value={entries?.length}
        to="/inventory"
        onOpen={onOpen}
      />
      <OwnerOnly>
        <StatCard
          label="Total Inventory Value"
          icon={<MoneyRegular />}
          value={entries && formatMoney(entries.reduce((sum, { item }) => sum + stockValueCents(item), 0))}
        />
      </OwnerOnly>
      <StatCard label="Low Stock Items" icon={<WarningRegular />} onOpen={onOpen} {...itemsAt('low-stock')} />
      <StatCard
        label="Out of Stock"
        icon={<BoxDismissRegular />}
        onOpen={onOpen}
        {...itemsAt('out-of-stock')}
      />
    </StatCards>
  );
}
