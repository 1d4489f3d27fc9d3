import { envelopeSchema, type Envelope } from '../commands/command.ts';
import { UnknownRow } from '../commands/refusal.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { newId } from '../values/random.ts';
import { stateItemId, type AttentionItem } from './attention-item.ts';
import { clearItem } from './state-items.ts';

/* A command that its author may not run is held as an item under the bell. The item's facts are its place in its entry. */

export const HELD = 'held';

export function inOrderOfArrival(a: AttentionItem, b: AttentionItem): number {
  return Number(a.facts) - Number(b.facts);
}

/** What an owner queues so that these items' commands apply as they were made. */
export function acceptancesOf(items: readonly AttentionItem[]): Envelope[] {
  return items
    .toSorted(inOrderOfArrival)
    .map(({ refusedCommand }) => envelopeSchema.parse(JSON.parse(refusedCommand ?? '')))
    .map((held) => ({ ...held, id: newId(), accepts: held.id }));
}

/** Closes a held command's item. False if it has been accepted already. One that was only discarded still applies. */
export async function releaseHeld(tx: CommandTransaction, commandId: string): Promise<boolean> {
  const item = await tx.get('attentionItems', stateItemId(commandId, HELD));
  if (!item) throw new UnknownRow('Held change');
  await clearItem(tx, commandId, HELD);
  return item.facts !== null;
}
