import type { ReactElement } from 'react';
import { stockStatus, type InventoryItem, type StockStatus } from '#shared-types/inventory/inventory-item.ts';
import { Tag, type Tone } from '../ui/tag.tsx';

export const STOCK_STATUS_LABELS: Record<StockStatus, string> = {
  'out-of-stock': 'Out of Stock',
  'low-stock': 'Low Stock',
  overstock: 'Overstock',
  'in-stock': 'In Stock',
};

const TONES: Record<StockStatus, Tone> = {
  'out-of-stock': 'bad',
  'low-stock': 'caution',
  overstock: 'info',
  'in-stock': 'good',
};

export function StockBadge({ item }: { item: InventoryItem }): ReactElement {
  const status = stockStatus(item);
  return <Tag tone={TONES[status]}>{STOCK_STATUS_LABELS[status]}</Tag>;
}
