import type { Order } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';

/** An order that has vials, as it stands now. */
export interface SentOrder {
  order: Order;
  allocations: readonly Allocation[];
}

export interface SentOrderDialogProps extends SentOrder {
  catalogue: Catalogue;
  onClose(): void;
}
