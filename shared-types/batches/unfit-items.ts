import { clearItem } from '../attention/standing-items.ts';
import { isSame } from '../commands/edit.ts';
import type { CommandStore, Outcome } from '../commands/store.ts';
import { readSettings } from '../settings/read-settings.ts';
import { dateIn } from '../values/calendar-date.ts';
import type { Batch } from './batch.ts';
import { EVIDENCE_FIELDS, isUnfit, recallInForce, verdictOf } from './verdict.ts';

/** What the item about an unfit batch stands for, on an order or on the batch itself. */
export function unfitState(batchId: string): string {
  return `unfit ${batchId}`;
}

/** For bad news about a batch. Vials that were packed without its author's knowledge need a second look. */
export function flagUnseenPacking(
  store: CommandStore,
  batch: Batch,
  done: 'recalled' | 'rejected' | 'given a failed test',
): void {
  const hasCrossed = store.crossed({ packed: batch.packedQuantity }).length > 0;
  if (!hasCrossed || !store.isStamped || batch.packedQuantity === 0) return;
  store.flag({
    kind: 'unfit-batch',
    standsFor: unfitState(batch.id),
    groupId: batch.id,
    table: 'batches',
    rowId: batch.id,
    message: `Batch ${batch.batchCode} was ${done} on one device while it was packed on another.`,
  });
}

/** Clears the items about a batch that turns out to have been fit, or that is no longer in any order. */
export async function reviewUnfitItems({ store, before, written }: Outcome): Promise<void> {
  const reconsidered = new Set<string>();
  for (const { batchId, withdrawnAt } of written('recalls').values())
    if (withdrawnAt) reconsidered.add(batchId);
  for (const batch of written('batches').values()) {
    const was = await before.get('batches', batch.id);
    if (!was) continue;
    if (EVIDENCE_FIELDS.some((field) => !isSame(was[field], batch[field]))) reconsidered.add(batch.id);
    if (was.packedQuantity > 0 && batch.packedQuantity === 0)
      await clearItem(store, batch.id, unfitState(batch.id));
  }
  for (const batchId of reconsidered) {
    const batch = await store.get('batches', batchId);
    const items = (await store.findBy('attentionItems', 'kind', 'unfit-batch')).filter(
      ({ groupId, facts }) => groupId === batchId && facts !== null,
    );
    if (!batch || items.length === 0 || (await recallInForce(store, batchId))) continue;
    const { timeZone } = await readSettings(store);
    for (const item of items) {
      if (!isUnfit(verdictOf(batch, false, dateIn(timeZone, item.createdAt))))
        store.put('attentionItems', { ...item, facts: null, deletedAt: item.deletedAt ?? store.at });
    }
  }
}
