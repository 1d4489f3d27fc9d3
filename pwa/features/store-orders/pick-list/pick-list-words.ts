import type { PickList } from '#shared-types/packing/pick-list.ts';
import { counted } from '#shared-types/values/words.ts';

export function summaryOf({ picks }: PickList<unknown>, orderCount: number): string {
  const vials = picks.reduce((sum, pick) => sum + pick.vials, 0);
  return `${counted(vials, 'vial')} from ${counted(picks.length, 'batch', 'batches')}, for ${counted(orderCount, 'order')}`;
}

export function describeGap({ orderNumber, name, vials, cause }: PickList<unknown>['gaps'][number]): string {
  return cause === 'short'
    ? `Order ${orderNumber} is short by ${counted(vials, 'vial')} of “${name}”.`
    : `Order ${orderNumber} also needs “${name}”. Open the order to say which product that is.`;
}
