import { z } from 'zod';
import { savedChoice, useSaved } from '../../ui/saved-choice.ts';

const KEPT = 5;
const recentOrders = savedChoice('recent-orders', z.array(z.string()));

/** The last few order numbers entered on this device. */
export function useRecentOrders(): [numbers: string[], add: (orderNumber: string) => void] {
  const [numbers, save] = useSaved(recentOrders, []);
  return [numbers, (added) => save([added, ...numbers.filter((each) => each !== added)].slice(0, KEPT))];
}
