import { useMemo, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { STOCK_STATUSES } from '#shared-types/inventory/inventory-item.ts';
import { runningLow } from '#shared-types/inventory/stock-figures.ts';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import { useSearch } from '../../data/use-search.ts';
import { STOCK_DISPLAY_STATUS_LABELS, stockDisplayStatusOf } from '../../domain-ui/stock-badge.tsx';
import { isFoundBy, type StockEntry } from './use-stock-entries.ts';

export const LEVEL_FILTERS = ['running-low', ...STOCK_STATUSES, 'not-for-sale'] as const;
type LevelFilter = (typeof LEVEL_FILTERS)[number];

export const LEVEL_FILTER_LABELS: Record<LevelFilter, string> = {
  'running-low': 'Running low',
  ...STOCK_DISPLAY_STATUS_LABELS,
};

function entriesAt(level: LevelFilter, entries: StockEntry[], batches: BatchEntry[]): StockEntry[] {
  if (level !== 'running-low') return entries.filter((entry) => stockDisplayStatusOf(entry) === level);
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
  clearSearch(): void;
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

  const wanted = useSearch(search, catalogue);
  const matches = useMemo(() => {
    if (!entries || !catalogue) return undefined;
    return (level ? entriesAt(level, entries, catalogue.entries) : entries).filter(
      (entry) => (!itemId || entry.item.id === itemId) && isFoundBy(wanted, entry),
    );
  }, [entries, catalogue, wanted, level, itemId]);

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
    clearSearch: () => setTyped(''),
    level,
    itemId,
    setLevel,
    isFiltered: Boolean(search.trim() || level || itemId),
  };
}
