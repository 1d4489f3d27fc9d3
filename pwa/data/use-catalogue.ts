import { CatalogueIndex, type BatchEntry, type Catalogue } from './catalogue.ts';
import { useSettings, useToday } from './use-settings.ts';
import { useSharedIndex } from './use-shared-index.ts';
import { useTable } from './use-table.ts';

export type { BatchEntry, Catalogue };

/** Undefined while it loads. Every screen shares one, which keeps its identity until something in it changes. */
export function useCatalogue(): Catalogue | undefined {
  const keeper = useSharedIndex(CatalogueIndex);
  const [batches, peptides, recalls, items, claims] = [
    useTable('batches'),
    useTable('peptides'),
    useTable('recalls'),
    useTable('inventoryItems'),
    useTable('codeClaims'),
  ];
  const today = useToday();
  const { expiringSoonDays } = useSettings();
  if (!batches || !peptides || !recalls || !items || !claims) return undefined;
  return keeper.catalogueOf({ batches, peptides, recalls, items, claims, today, expiringSoonDays });
}
