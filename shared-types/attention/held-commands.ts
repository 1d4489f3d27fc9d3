import { envelopeSchema, twinIdOf, type Envelope } from '../commands/command.ts';
import type { RowSource } from '../commands/row-source.ts';
import { newId } from '../values/random.ts';
import { openItemsOfEntry } from './group-items.ts';
import type { AttentionItem } from './attention-item.ts';

/** What to queue so that the commands of a held entry apply, in the order that they were made. Nothing if it is settled. */
export async function acceptedCommands(rows: RowSource, item: AttentionItem): Promise<Envelope[]> {
  return (await openItemsOfEntry(rows, item))
    .sort(inOrderOfArrival)
    .map(({ refusedCommand }) => envelopeSchema.parse(JSON.parse(refusedCommand ?? '')))
    .map(({ isAccepted, ...held }) =>
      // Both ids have been used if the owner who first accepted it lost the right to.
      isAccepted ? { ...held, id: newId() } : { ...held, id: twinIdOf(held.id), isAccepted: true },
    );
}

/** A held item's facts are its place in its entry, since no time orders writes. */
export function inOrderOfArrival(a: AttentionItem, b: AttentionItem): number {
  return Number(a.facts) - Number(b.facts);
}
