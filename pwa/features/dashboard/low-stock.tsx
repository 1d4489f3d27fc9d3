import { useMemo, type ReactElement } from 'react';
import { belongsTo } from '#shared-types/inventory/batch-stock.ts';
import { runningLow } from '#shared-types/inventory/stock-figures.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { formatCount } from '#shared-types/values/words.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useTable } from '../../data/use-table.ts';
import { StockBadge } from '../../domain-ui/stock-badge.tsx';
import { WatchList } from './watch-list.tsx';

export function LowStock({ activeBatches }: { activeBatches: BatchEntry[] }): ReactElement {
  const [items, peptides] = [useTable('inventoryItems'), useTable('peptides')];
  const low = useMemo(() => runningLow(items?.rows ?? [], activeBatches), [items, activeBatches]);
  return (
    <WatchList
      title="Stock running low"
      items={low}
      allAt="/inventory?stock=running-low"
      whenEmpty={items?.rows.length ? 'Nothing is running low.' : 'There are no inventory items yet.'}
      rowOf={(item) => {
        const peptide = peptides?.get(item.peptideId);
        // One batch running out is no cause to reorder while another can be sold.
        const elsewhere = activeBatches
          .filter(({ batch }) => batch.peptideId === item.peptideId && !belongsTo(item, batch))
          .reduce((sum, { available }) => sum + Math.max(0, available), 0);
        const level = `${formatCount(item.stockLevel)} left · minimum ${formatCount(item.minStockLevel)}`;
        return {
          to: `/inventory?item=${item.id}`,
          product: peptide ? productName(peptide) : '',
          code: item.batchNumber,
          facts: elsewhere > 0 ? `${level} · ${formatCount(elsewhere)} in other batches` : level,
          tag: <StockBadge item={item} />,
        };
      }}
    />
  );
}
