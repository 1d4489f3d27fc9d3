import type { CommandResult } from '../commands/transaction.ts';
import { failedTests } from './lab-tests.ts';
import { recallInForce } from './verdict.ts';

/** Notes the first time that a batch stands approved, with no failed test and no recall. Only such lots are ever in the library. */
export async function reviewReleases({ tx, written }: CommandResult): Promise<void> {
  const ids = new Set(written('batches').keys());
  for (const { batchId } of written('recalls').values()) ids.add(batchId);
  for (const id of ids) {
    const batch = await tx.get('batches', id);
    if (!batch || batch.wasReleased || batch.status !== 'approved' || failedTests(batch).length > 0) continue;
    if (!(await recallInForce(tx, id))) tx.put('batches', { ...batch, wasReleased: true });
  }
}
