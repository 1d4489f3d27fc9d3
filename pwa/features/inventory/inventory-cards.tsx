import { BoxDismissRegular, BoxRegular, MoneyRegular, WarningRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { stockStatus, type StockStatus } from '#shared-types/inventory/inventory-item.ts';
import { stockValueCents } from '#shared-types/inventory/stock-figures.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { StatCard, StatCards } from '../../ui/stat-cards.tsx';
import type { StockEntry } from './use-stock-entries.ts';

export function InventoryCards({ entries }: { entries: StockEntry[] | undefined }): ReactElement {
  const itemsAt = (level: StockStatus): { value: number | undefined; to: string } => ({
    value: entries?.filter(({ item }) => stockStatus(item) === level).length,
    to: `/inventory?stock=${level}`,
  });
  return (
    <StatCards>
      <StatCard label="Total Items" icon={<BoxRegular />} value={entries?.length} to="/inventory" />
      <StatCard
        label="Total Inventory Value"
        icon={<MoneyRegular />}
        value={entries && formatMoney(entries.reduce((sum, { item }) => sum + stockValueCents(item), 0))}
      />
      <StatCard label="Low Stock Items" icon={<WarningRegular />} {...itemsAt('low-stock')} />
      <StatCard label="Out of Stock" icon={<BoxDismissRegular />} {...itemsAt('out-of-stock')} />
    </StatCards>
  );
}
