import { useNavigate } from 'react-router-dom';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { useScans } from '../../domain-ui/use-scans.ts';
import { scans } from '../../scanner/scans.ts';
import { benchPath } from './addresses.ts';
import { isStoreOrder } from './shelf.ts';

/** Resolves once the order's bench is on the screen, so that the next scan goes to it. */
export function useOpenBench(): (orderId: string) => Promise<void> {
  const navigate = useNavigate();
  return (orderId) => scans.moveOn(() => navigate(benchPath(orderId), { flushSync: true }));
}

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
