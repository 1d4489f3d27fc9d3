import { useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { hasNoStock, type ProductStock } from '#shared-types/inventory/product-stock.ts';
import type { Reorder } from '#shared-types/inventory/reorder.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { useProductSearch } from '../../data/use-product-search.ts';
import { useProductStock, useReorders } from '../../data/use-product-stock.ts';

const GROUPS = [
  { name: 'reorder', label: 'To Reorder' },
  { name: 'no-stock', label: 'No Stock' },
] as const;

export interface ListedProduct {
  peptide: Peptide;
  stock: ProductStock;
  /** Set only in the list of what to reorder. */
  reorder?: Reorder;
}

interface PeptideList {
  /** Undefined while they load. */
  products: ListedProduct[] | undefined;
  search: string;
  setSearch(search: string): void;
  /** Set by a line of the dashboard. */
  groupLabel: string | undefined;
  showAll(): void;
}

export function usePeptideList(): PeptideList {
  const [parameters, setParameters] = useSearchParams();
  const [search, setSearch] = useState('');
  const group = GROUPS.find(({ name }) => name === parameters.get('only'));
  const found = useProductSearch(search);
  const stockOf = useProductStock();
  const reorders = useReorders(group?.name === 'reorder' ? stockOf : undefined);

  function listed(): ListedProduct[] | undefined {
    if (group?.name === 'reorder') {
      return reorders
        ?.filter(({ peptide }) => found.includes(peptide))
        .map((reorder) => ({ peptide: reorder.peptide, stock: reorder.stock, reorder }));
    }
    const all = stockOf && found.map((peptide) => ({ peptide, stock: stockOf(peptide.id) }));
    return group ? all?.filter(({ stock }) => hasNoStock(stock)) : all;
  }

  return {
    products: listed(),
    search,
    setSearch,
    groupLabel: group?.label,
    showAll: () => setParameters({}, { replace: true }),
  };
}
