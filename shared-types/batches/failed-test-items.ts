import { z } from 'zod';
import { clearItem, keepItem } from '../attention/standing-items.ts';
import { defineCommand } from '../commands/command.ts';
import { isLive } from '../commands/row-source.ts';
import { mustGet, type CommandStore, type Outcome } from '../commands/store.ts';
import { rowId } from '../values/fields.ts';
import type { Batch } from './batch.ts';
import { failedTests, nameTests } from './lab-tests.ts';
import { recallInForce } from './verdict.ts';

const STATE = 'failed test';

/** Whoever approved it expects "Product Verified", which its labels do not show. */
export function isApprovedButFailed(batch: Batch): boolean {
  return isLive(batch) && batch.status === 'approved' && failedTests(batch).length > 0;
}

/** Keeps an item under the bell for each approved batch that failed a test, unless it is recalled. */
export async function reviewFailedTests({ store, before, written }: Outcome): Promise<void> {
  const ids = new Set(written('batches').keys());
  for (const { batchId } of written('recalls').values()) ids.add(batchId);
  for (const id of ids) {
    const [was, batch] = [await before.get('batches', id), await store.get('batches', id)];
    if (batch && (isApprovedButFailed(batch) || (was && isApprovedButFailed(was))))
      await reviewBatch(store, batch);
  }
}

/** The server runs this for batches of release 1.0, which showed them green. */
export const reportFailedTest = defineCommand({
  name: 'batches.reportFailedTest',
  title: 'Report an approved batch that failed a test',
  input: z.object({ id: rowId }),
  // It follows from the batch, so it runs again after a restore.
  logged: 'never',
  async run(store, { id }) {
    await reviewBatch(store, await mustGet(store, 'batches', id));
  },
});

async function reviewBatch(store: CommandStore, batch: Batch): Promise<void> {
  if (!isApprovedButFailed(batch) || (await recallInForce(store, batch.id)))
    return clearItem(store, batch.id, STATE);
  const failed = failedTests(batch);
  await keepItem(store, {
    kind: 'failed-test',
    table: 'batches',
    rowId: batch.id,
    standsFor: STATE,
    facts: failed.join(' '),
    message: `Batch ${batch.batchCode} is approved, but failed ${nameTests(failed)}. Customers see a warning, and packing it is stopped. Correct the result if it is wrong, or reject or recall the batch.`,
  });
}
