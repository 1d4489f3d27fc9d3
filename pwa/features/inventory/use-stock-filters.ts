import { useMemo, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { STOCK_STATUSES, stockStatus } from '#shared-types/inventory/inventory-item.ts';
import { runningLow } from '#shared-types/inventory/stock-figures.ts';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import { STOCK_STATUS_LABELS } from '../../domain-ui/stock-badge.tsx';
import type { StockEntry } from './use-stock-entries.ts';

export const LEVEL_FILTERS = ['running-low', ...STOCK_STATUSES] as const;
type LevelFilter = (typeof LEVEL_FILTERS)[number];

export const LEVEL_FILTER_LABELS: Record<LevelFilter, string> = {
  'running-low': 'Running low',
  ...STOCK_STATUS_LABELS,
};

function entriesAt(level: LevelFilter, entries: StockEntry[], batches: BatchEntry[]): StockEntry[] {
  if (level !== 'running-low') return entries.filter(({ item }) => stockStatus(item) === level);
  const low = new Set(
    runningLow(
      entries.map(({ item }) => item),
      batches,
    ),
  );
  return entries.filter(({ item }) => low.has(item));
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
  const catalogue = useCatalogue();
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
    if (!entries || !catalogue) return undefined;
    return (level ? entriesAt(level, entries, catalogue.entries) : entries).filter(
      (entry) =>
        (!itemId || entry.item.id === itemId) && (wanted === '' || searchTextOf(entry).includes(wanted)),
    );
  }, [entries, catalogue, search, level, itemId]);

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
