import { useMemo } from 'react';
import { stockByProduct, type ProductStock } from '#shared-types/inventory/product-stock.ts';
import { paceDays, toReorder, type Reorder } from '#shared-types/inventory/reorder.ts';
import { useCatalogue } from './use-catalogue.ts';
import { useToday } from './use-settings.ts';
import { useTable, useTablePart } from './use-table.ts';

type StockOf = (peptideId: string) => ProductStock;

/** Undefined while it loads. */
export function useProductStock(): StockOf | undefined {
  const [catalogue, items] = [useCatalogue(), useTable('inventoryItems')];
  return useMemo(
    () => catalogue && items && stockByProduct(catalogue.entries, items.rows),
    [catalogue, items],
  );
}

/** Undefined while it loads. No packing is read until the stock is given. */
export function useReorders(stockOf: StockOf | undefined): Reorder[] | undefined {
  const peptides = useTable('peptides');
  const today = useToday();
  const hasStock = stockOf !== undefined;
  const recent = useMemo(() => (hasStock ? { packedOn: paceDays(today) } : undefined), [hasStock, today]);
  const packed = useTablePart('allocations', recent)?.table;
  return useMemo(
    () => peptides && stockOf && packed && toReorder(peptides.rows, stockOf, packed.rows, today),
    [peptides, stockOf, packed, today],
  );
}
