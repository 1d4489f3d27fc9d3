import type { ReactElement } from 'react';
import { displayStatusOf } from '#shared-types/batches/batch-groups.ts';
import { isUnfit } from '#shared-types/batches/verdict.ts';
import { stockStatus, type InventoryItem, type StockStatus } from '#shared-types/inventory/inventory-item.ts';
import type { BatchEntry } from '../data/use-catalogue.ts';
import { Tag, type Tone } from '../ui/tag.tsx';

export type StockDisplayStatus = StockStatus | 'not-for-sale';

export const STOCK_DISPLAY_STATUS_LABELS: Record<StockDisplayStatus, string> = {
  'out-of-stock': 'Out of Stock',
  'low-stock': 'Low Stock',
  overstock: 'Overstock',
  'in-stock': 'In Stock',
  'not-for-sale': 'Not for Sale',
};

const TONES: Record<StockDisplayStatus, Tone> = {
  'out-of-stock': 'bad',
  'low-stock': 'caution',
  overstock: 'info',
  'in-stock': 'good',
  'not-for-sale': 'bad',
};

interface Stock {
  item: InventoryItem;
  batchEntry?: BatchEntry;
}

/** An item's level, except that plenty of a batch which must not be sent is no good news. */
export function stockDisplayStatusOf({ item, batchEntry }: Stock): StockDisplayStatus {
  const status = stockStatus(item);
  const isPlenty = status === 'in-stock' || status === 'overstock';
  return isPlenty && batchEntry && isUnfit(batchEntry.verdict) ? 'not-for-sale' : status;
}

export function StockBadge({ item, batchEntry }: Stock): ReactElement {
  const status = stockDisplayStatusOf({ item, batchEntry });
  const isHeldBack = status === 'in-stock' && batchEntry && displayStatusOf(batchEntry) !== 'approved';
  return <Tag tone={isHeldBack ? 'neutral' : TONES[status]}>{STOCK_DISPLAY_STATUS_LABELS[status]}</Tag>;
}
