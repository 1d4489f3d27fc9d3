import { useNavigate } from 'react-router-dom';
import { scans } from '../../scanner/scans.ts';

export const LIST_PATH = '/woo-orders';
/** The list on To pack, whichever view this device last had. */
export const QUEUE_PATH = `${LIST_PATH}?to-pack`;

export function benchPath(orderId: string): string {
  return `${LIST_PATH}?pack=${encodeURIComponent(orderId)}`;
}

/** Leads to the bench of whichever order is next to pack. */
export function nextOrderPath(orderId: string): string {
  return `${LIST_PATH}?after=${encodeURIComponent(orderId)}`;
}

/** Resolves once the order's bench is on the screen, so that the next scan goes to it. */
export function useOpenBench(): (orderId: string) => Promise<void> {
  const navigate = useNavigate();
  return (orderId) => scans.moveOn(() => navigate(benchPath(orderId), { flushSync: true }));
}
