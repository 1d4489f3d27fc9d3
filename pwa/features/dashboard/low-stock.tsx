import { useMemo, type ReactElement } from 'react';
import { isAtOrBelowMinimum } from '#shared-types/inventory/stock-figures.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { useTable } from '../../data/use-table.ts';
import { StockBadge } from '../../domain-ui/stock-badge.tsx';
import { WatchList } from './watch-list.tsx';

export function LowStock(): ReactElement {
  const [items, peptides] = [useTable('inventoryItems'), useTable('peptides')];
  // The latest to move come first: every batch ends at zero, and last year's would crowd out today's.
  const low = useMemo(
    () =>
      (items?.rows ?? [])
        .filter(isAtOrBelowMinimum)
        .sort((a, b) => (a.updatedAt + a.id < b.updatedAt + b.id ? 1 : -1)),
    [items],
  );
  return (
    <WatchList
      title="Stock at or below minimum"
      items={low}
      allAt="/inventory?stock=at-minimum"
      whenEmpty={
        items?.rows.length ? 'Every item is above its minimum.' : 'There are no inventory items yet.'
      }
      rowOf={(item) => {
        const peptide = peptides?.get(item.peptideId);
        return {
          to: `/inventory?item=${item.id}`,
          product: peptide ? productName(peptide) : '',
          code: item.batchNumber,
          facts: `${item.stockLevel.toLocaleString('en-US')} left · minimum ${item.minStockLevel.toLocaleString('en-US')}`,
          tag: <StockBadge item={item} />,
        };
      }}
    />
  );
}
