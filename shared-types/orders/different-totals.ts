import { attentionItemFor, type AttentionItem } from '../attention/attention-item.ts';
import type { SeenValue } from '../commands/command.ts';
import { isLive } from '../commands/row-source.ts';
import type { CommandStore } from '../commands/store.ts';
import { counted } from '../values/words.ts';
import type { Allocation, Packing } from './allocation.ts';
import type { Order } from './order.ts';

/*
 * Scanning sends a total for each vial: 1, 2, 3. If another device got there first, only the last of them is worth
 * a person's time, so the item for a total has an id that the next total can find.
 */

function idOfItem(allocation: Allocation, total: SeenValue): AttentionItem['id'] {
  const notice = { kind: 'conflict', message: '', topic: String(total) } as const;
  return attentionItemFor(notice, { id: allocation.id, at: allocation.createdAt }).id;
}

export async function flagDifferentTotals(
  store: CommandStore,
  order: Order,
  existing: Allocation,
  packing: Packing,
): Promise<void> {
  const batch = await store.get('batches', existing.batchId);
  const input = { id: order.id, packedOn: existing.packedOn, packings: [packing] };
  const item = attentionItemFor(
    {
      kind: 'conflict',
      table: 'orders',
      rowId: order.id,
      message: `Order ${order.orderNumber}: two devices recorded batch ${batch?.batchCode}, one as ${counted(existing.quantity, 'vial')} and one as ${packing.quantity}. ${existing.quantity} was kept.`,
      fix: { label: `Use ${packing.quantity}`, steps: [{ name: 'orders.pack', input }] },
    },
    { id: existing.id, at: store.at },
  );
  store.put('attentionItems', { ...item, id: idOfItem(existing, packing.quantity) });
}

export async function withdrawEarlierTotal(
  store: CommandStore,
  existing: Allocation,
  earlierTotal: SeenValue | null,
): Promise<void> {
  const item = await store.get('attentionItems', idOfItem(existing, earlierTotal ?? 0));
  if (item && isLive(item)) store.put('attentionItems', { ...item, deletedAt: store.at });
}
