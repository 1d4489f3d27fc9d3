import { useMemo, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { STOCK_STATUSES, stockStatus, type InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import { isAtOrBelowMinimum } from '#shared-types/inventory/stock-figures.ts';
import { STOCK_STATUS_LABELS } from '../../domain-ui/stock-badge.tsx';
import type { StockEntry } from './use-stock-entries.ts';

export const LEVEL_FILTERS = ['at-minimum', ...STOCK_STATUSES] as const;
export type LevelFilter = (typeof LEVEL_FILTERS)[number];

export const LEVEL_FILTER_LABELS: Record<LevelFilter, string> = {
  'at-minimum': 'At or below minimum',
  ...STOCK_STATUS_LABELS,
};

export function isAtLevel(item: InventoryItem, level: LevelFilter): boolean {
  return level === 'at-minimum' ? isAtOrBelowMinimum(item) : stockStatus(item) === level;
}

interface StockFilters {
  matches: StockEntry[] | undefined;
  search: string;
  setSearch(search: string): void;
  level: LevelFilter | undefined;
  /** The one item that a link asked for. */
  itemId: string | null;
  /** Also lets go of `itemId`. */
  setLevel(level: string): void;
  isFiltered: boolean;
}

export function useStockFilters(entries: StockEntry[] | undefined): StockFilters {
  const [parameters, setParameters] = useSearchParams();
  const [search, setTyped] = useState('');
  const level = LEVEL_FILTERS.find((each) => each === parameters.get('stock'));
  const itemId = parameters.get('item');
  const [lastItemId, setLastItemId] = useState(itemId);
  if (itemId !== lastItemId) {
    setLastItemId(itemId);
    // A link to one item must show it, whatever had been searched for.
    if (itemId) setTyped('');
  }

  const matches = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return entries?.filter(
      (entry) =>
        (!itemId || entry.item.id === itemId) &&
        (!level || isAtLevel(entry.item, level)) &&
        (wanted === '' || searchTextOf(entry).includes(wanted)),
    );
  }, [entries, search, level, itemId]);

  function setLevel(stock: string): void {
    setParameters(stock === '' ? {} : { stock }, { replace: true, preventScrollReset: true });
  }

  function setSearch(text: string): void {
    if (itemId) setLevel('');
    setTyped(text);
  }

  return {
    matches,
    search,
    setSearch,
    level,
    itemId,
    setLevel,
    isFiltered: Boolean(search.trim() || level || itemId),
  };
}

function searchTextOf({ item, peptide, product }: StockEntry): string {
  return [product, peptide.prefix, item.batchNumber, item.supplier, item.location].join('\n').toLowerCase();
}
