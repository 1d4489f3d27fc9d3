import { clearItem } from '../attention/state-items.ts';
import { isSame } from '../commands/edit.ts';
import type { CommandResult, CommandTransaction } from '../commands/transaction.ts';
import { readSettings } from '../settings/read-settings.ts';
import { dateIn } from '../values/calendar-date.ts';
import type { Batch } from './batch.ts';
import { failedTests } from './lab-tests.ts';
import { EVIDENCE_FIELDS, isUnfit, recallInForce, verdictOf } from './verdict.ts';

/** What the item about an unfit batch stands for, on an order or on the batch itself. */
export function unfitState(batchId: string): string {
  return `unfit ${batchId}`;
}

/** For bad news about a batch. Vials that were packed without its author's knowledge need a second look. */
export function flagUnseenPacking(
  tx: CommandTransaction,
  batch: Batch,
  done: 'recalled' | 'rejected' | 'given a failed test',
): void {
  const hasCrossed = tx.crossed({ packed: batch.packedQuantity }).length > 0;
  if (!hasCrossed || !tx.isStamped || batch.packedQuantity === 0) return;
  tx.flag({
    kind: 'unfit-batch',
    standsFor: unfitState(batch.id),
    groupId: batch.id,
    table: 'batches',
    rowId: batch.id,
    message: `Batch ${batch.batchCode} was ${done} on one device while it was packed on another.`,
  });
}

export function flagUnseenFailure(tx: CommandTransaction, before: Batch, after: Batch): void {
  if (failedTests(after).some((name) => !failedTests(before).includes(name)))
    flagUnseenPacking(tx, before, 'given a failed test');
}

/** Clears the items about a batch that turns out to have been fit, or that is no longer in any order. */
export async function reviewUnfitItems({ tx, before, written }: CommandResult): Promise<void> {
  const reconsidered = new Set<string>();
  for (const { batchId, withdrawnAt } of written('recalls').values())
    if (withdrawnAt) reconsidered.add(batchId);
  for (const batch of written('batches').values()) {
    const was = await before.get('batches', batch.id);
    if (!was) continue;
    if (EVIDENCE_FIELDS.some((field) => !isSame(was[field], batch[field]))) reconsidered.add(batch.id);
    if (was.packedQuantity > 0 && batch.packedQuantity === 0)
      await clearItem(tx, batch.id, unfitState(batch.id));
  }
  for (const batchId of reconsidered) {
    const batch = await tx.get('batches', batchId);
    const items = (await tx.findBy('attentionItems', 'kind', 'unfit-batch')).filter(
      ({ groupId, facts }) => groupId === batchId && facts !== null,
    );
    if (!batch || items.length === 0 || (await recallInForce(tx, batchId))) continue;
    const { timeZone } = await readSettings(tx);
    for (const item of items) {
      if (!isUnfit(verdictOf(batch, false, dateIn(timeZone, item.createdAt))))
        tx.put('attentionItems', { ...item, facts: null, deletedAt: item.deletedAt ?? tx.at });
    }
  }
}
