import type { Batch } from '../batches/batch.ts';
import { isUnfit, type Verdict } from '../batches/verdict.ts';
import { groupBy } from '../values/group-by.ts';
import type { InventoryItem } from './inventory-item.ts';

interface BatchOnShelf {
  batch: Pick<Batch, 'id' | 'peptideId' | 'expiryDate' | 'createdAt'>;
  codeKey: string;
  verdict: Verdict;
  available: number;
}

type Item = Pick<InventoryItem, 'peptideId' | 'batchKey' | 'stockLevel'>;

/** A product's vials. Those of a recalled, rejected, expired or failed batch are not stock. */
export interface ProductStock {
  /** Every batch that it has had. */
  batches: readonly BatchOnShelf[];
  forSale: number;
  /** In batches that are pending or testing. */
  atLab: number;
  /** In inventory items that name no known batch. */
  unbatched: number;
}

/** Gives each product's stock, by its id. */
export function stockByProduct(
  entries: readonly BatchOnShelf[],
  items: readonly Item[],
): (peptideId: string) => ProductStock {
  const batchesByProduct = groupBy(entries, ({ batch }) => batch.peptideId);
  const codeKeys = new Set(entries.map(({ codeKey }) => codeKey));
  const looseByProduct = groupBy(
    items.filter(({ batchKey }) => !codeKeys.has(batchKey)),
    ({ peptideId }) => peptideId,
  );
  return (peptideId) => {
    const batches = batchesByProduct.get(peptideId) ?? [];
    const vialsThatAre = (wanted: Verdict): number =>
      total(batches.flatMap(({ verdict, available }) => (verdict === wanted ? available : [])));
    return {
      batches,
      forSale: vialsThatAre('verified'),
      atLab: vialsThatAre('unreleased'),
      unbatched: total((looseByProduct.get(peptideId) ?? []).map(({ stockLevel }) => stockLevel)),
    };
  };
}

export function hasNoStock({ forSale, atLab, unbatched }: ProductStock): boolean {
  return forSale + atLab + unbatched === 0;
}

/** The batches that make up its stock, the first to expire first. */
export function stockedBatches({ batches }: ProductStock): BatchOnShelf[] {
  return batches
    .filter(({ verdict, available }) => !isUnfit(verdict) && available > 0)
    .sort((a, b) => a.batch.expiryDate.localeCompare(b.batch.expiryDate));
}

/** A level below zero is a gap in the records, and takes nothing from the others. */
function total(levels: number[]): number {
  return levels.reduce((sum, level) => sum + Math.max(0, level), 0);
}
