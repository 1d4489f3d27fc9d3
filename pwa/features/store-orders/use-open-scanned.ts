import { isStoreOrder } from '#shared-types/orders/order.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { useOpenBench } from '../../domain-ui/packing/bench-navigation.ts';
import { useScans } from '../../domain-ui/use-scans.ts';
import { scans } from '../../scanner/scans.ts';

/** In the list, an order's number or slip opens its bench. Other text is searched for. */
export function useOpenScanned(catalogue: Catalogue | undefined, onSearch: (text: string) => void): void {
  const openBench = useOpenBench();
  useScans({
    catalogue,
    async onScan({ text, target, entries, orders }) {
      const [order, another] = orders.filter(isStoreOrder);
      if (order && !another) return openBench(order.id);
      const isInSearch = target instanceof HTMLInputElement && target.type === 'search';
      if (entries.length === 0 || isInSearch) return onSearch(text);
      const reasons = ['Tap “Scan to pack” on an order, or scan its number. Then scan the vial again.'];
      scans.stop({ kind: 'stop', title: 'Nothing was packed', reasons, dismissal: 'OK' });
    },
  });
}
