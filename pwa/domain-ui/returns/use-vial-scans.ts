import type { BatchEntry, Catalogue } from '../../data/use-catalogue.ts';
import { scans } from '../../scanner/scans.ts';
import { unknownCode, useScans } from '../use-scans.ts';

/** For a dialog that counts an order's vials. The order's own number or slip is no fault. */
export function useVialScans(
  orderId: string,
  catalogue: Catalogue,
  onVial: (entries: BatchEntry[]) => Promise<void>,
): void {
  useScans({
    catalogue,
    isInDialog: true,
    onScan(scan) {
      if (scan.orders.some(({ id }) => id === orderId)) return scans.acknowledge();
      return scan.entries.length === 0 ? scans.stop(unknownCode(scan)) : onVial(scan.entries);
    },
  });
}
