import type { ReactElement } from 'react';
import { PackingBench } from '../features/packing-bench/packing-bench.tsx';
import { StoreOrdersPage } from '../features/store-orders/store-orders-page.tsx';

export function StoreOrdersScreen(): ReactElement {
  return <StoreOrdersPage Bench={PackingBench} />;
}
