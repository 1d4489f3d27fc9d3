import { BoxDismissRegular, BoxRegular, MoneyRegular, WarningRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { stockValueCents } from '#shared-types/inventory/stock-figures.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { StatCard, StatCards } from '../../ui/stat-cards.tsx';
import type { StockEntry } from './use-stock-entries.ts';
import { isAtLevel, type LevelFilter } from './use-stock-filters.ts';

export function InventoryCards({ entries }: { entries: StockEntry[] | undefined }): ReactElement {
  const itemsAt = (level: LevelFilter): { value: number | undefined; to: string } => ({
    value: entries?.filter(({ item }) => isAtLevel(item, level)).length,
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
