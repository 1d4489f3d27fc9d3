import { byNameAndDose, productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { searchTextOf } from '#shared-types/search/matcher.ts';
import { useCatalogue } from './use-catalogue.ts';
import { useSearch } from './use-search.ts';
import { useTable } from './use-table.ts';

/** The products that some words, or the label of one of their vials, find. By name and dose. */
export function useProductSearch(typed: string): Peptide[] {
  const peptides = useTable('peptides')?.rows ?? [];
  const catalogue = useCatalogue();
  const { matches, batchIds } = useSearch(typed, catalogue);
  const scannedIds = batchIds.map((id) => catalogue?.byId.get(id)?.peptide.id);
  return peptides
    .filter((each) => matches(searchTextOf(productName(each), each.prefix)) || scannedIds.includes(each.id))
    .sort(byNameAndDose);
}
