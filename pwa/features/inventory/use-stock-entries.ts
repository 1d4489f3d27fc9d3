import { useMemo } from 'react';
import type { AttentionItem } from '#shared-types/attention/attention-item.ts';
import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { belongsTo } from '#shared-types/inventory/batch-stock.ts';
import type { InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import { byNameAndDose, productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { searchTextOf } from '#shared-types/search/matcher.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import type { Search } from '../../data/use-search.ts';
import { useTable } from '../../data/use-table.ts';

/** An inventory item with all that the screen says about it. */
export interface StockEntry {
  item: InventoryItem;
  peptide: Peptide;
  /** "BPC-157 10mg" */
  product: string;
  /** The batch whose code is its batch number, if there is one. */
  batchEntry: BatchEntry | undefined;
  /** What the bell asks about it. */
  recounts: AttentionItem[];
  isUnsynced: boolean;
  searchText: string;
}

export function isFoundBy({ matches, batchIds }: Search, { searchText, batchEntry }: StockEntry): boolean {
  return matches(searchText) || batchIds.some((id) => id === batchEntry?.batch.id);
}

/** By product, and the newest first within each. */
export function useStockEntries(): StockEntry[] | undefined {
  const [items, peptides, attention] = [
    useTable('inventoryItems'),
    useTable('peptides'),
    useTable('attentionItems'),
  ];
  const catalogue = useCatalogue();
  return useMemo(() => {
    if (!items || !peptides || !attention || !catalogue) return undefined;
    const batchesByCode = groupBy(catalogue.entries, ({ batch }) => codeKeyOf(batch.batchCode));
    const recounts = groupBy(
      attention.rows.filter(({ kind }) => kind === 'recount'),
      ({ subjectId }) => subjectId,
    );
    const entries = items.rows.flatMap((item): StockEntry | [] => {
      const peptide = peptides.get(item.peptideId);
      // During a first sync an item can arrive before its peptide.
      if (!peptide) return [];
      const product = productName(peptide);
      return {
        item,
        peptide,
        product,
        batchEntry: batchesByCode.get(item.batchKey)?.find(({ batch }) => belongsTo(item, batch)),
        recounts: recounts.get(item.id) ?? [],
        isUnsynced: items.isUnsynced(item.id),
        searchText: searchTextOf(product, peptide.prefix, item.batchNumber, item.supplier, item.location),
      };
    });
    const ageOf = ({ item }: StockEntry): string => item.createdAt + item.id;
    return entries.sort((a, b) => byNameAndDose(a.peptide, b.peptide) || (ageOf(a) < ageOf(b) ? 1 : -1));
  }, [items, peptides, attention, catalogue]);
}
