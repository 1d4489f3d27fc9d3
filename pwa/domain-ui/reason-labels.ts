import type { MovementReason } from '#shared-types/inventory/inventory-item.ts';

export const REASON_LABELS: Record<MovementReason, string> = {
  restock: 'Restock',
  purchase: 'Purchase',
  return: 'Return',
  adjustment: 'Adjustment',
  sale: 'Sale',
  woocommerce_order: 'WooCommerce Order',
  damage: 'Damage',
  expired: 'Expired',
  lab_sample: 'Lab Sample',
  recall: 'Recall',
};
