import { z } from 'zod';
import { clearItem, upsertItem } from '../attention/state-items.ts';
import { defineCommand } from '../commands/command.ts';
import { isLive } from '../commands/row-source.ts';
import { mustGet, type CommandResult, type CommandTransaction } from '../commands/transaction.ts';
import { rowId } from '../values/fields.ts';
import type { Batch } from './batch.ts';
import { failedTests, nameTests } from './lab-tests.ts';
import { recallInForce } from './verdict.ts';

const STATE = 'failed test';

/** Staff expect an approved batch to show "Product Verified". With a failed test it does not. */
export function isApprovedButFailed(batch: Batch): boolean {
  return isLive(batch) && batch.status === 'approved' && failedTests(batch).length > 0;
}

/** Keeps an item under the bell for each approved batch that failed a test, unless it is recalled. */
export async function reviewFailedTests({ tx, before, written }: CommandResult): Promise<void> {
  const ids = new Set(written('batches').keys());
  for (const { batchId } of written('recalls').values()) ids.add(batchId);
  for (const id of ids) {
    const [was, batch] = [await before.get('batches', id), await tx.get('batches', id)];
    if (batch && (isApprovedButFailed(batch) || (was && isApprovedButFailed(was))))
      await reviewBatch(tx, batch);
  }
}

/** The server runs this for batches of release 1.0, which showed them green. */
export const reportFailedTest = defineCommand({
  name: 'batches.reportFailedTest',
  title: 'Report an approved batch that failed a test',
  input: z.object({ id: rowId }),
  // It follows from the batch, so it runs again after a restore.
  logged: 'never',
  async run(tx, { id }) {
    await reviewBatch(tx, await mustGet(tx, 'batches', id));
  },
});

async function reviewBatch(tx: CommandTransaction, batch: Batch): Promise<void> {
  if (!isApprovedButFailed(batch) || (await recallInForce(tx, batch.id)))
    return clearItem(tx, batch.id, STATE);
  const failed = failedTests(batch);
  await upsertItem(tx, {
    kind: 'failed-test',
    table: 'batches',
    rowId: batch.id,
    standsFor: STATE,
    facts: failed.join(' '),
    message: `Batch ${batch.batchCode} is approved, but failed ${nameTests(failed)}. Customers see a warning, and packing it is stopped. Correct the result if it is wrong, or reject or recall the batch.`,
  });
}
