import { useCallback } from 'react';
import type { Batch } from '#shared-types/batches/batch.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { itemsOfBatch } from '#shared-types/inventory/batch-stock.ts';
import type { InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import { useLookup } from '../../data/use-lookup.ts';

export function useBatchItems(batch: Batch): InventoryItem[] {
  const ask = useCallback((rows: RowSource) => itemsOfBatch(rows, batch), [batch]);
  return useLookup(ask) ?? [];
}
