import type { ReactNode } from 'react';
import type { InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import { dateIn, formatDate } from '#shared-types/values/calendar-date.ts';
import { useSettings } from '../../data/use-settings.ts';

export function LastCounted({ item: { lastCountedAt, lastCountId } }: { item: InventoryItem }): ReactNode {
  const { timeZone } = useSettings();
  if (lastCountedAt) return formatDate(dateIn(timeZone, lastCountedAt));
  // Release 1.0 kept no date with a count.
  return lastCountId ? 'Not recorded' : 'Never';
}
