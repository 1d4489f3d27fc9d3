import type { CommandStore } from '../commands/store.ts';
import type { Batch } from './batch.ts';
import { failedTests, LAB_TEST_LABELS } from './lab-tests.ts';

export function askAboutFailedTests(store: CommandStore, batch: Batch): void {
  if (failedTests(batch).length === 0) return;
  store.ask(
    `This batch failed a lab test (${failedTestNames(batch)}). Approved, it shows customers “Product Verified”.`,
  );
}

/** An approval and a failed test crossed unseen, in either order: the batch goes back to testing. */
export function withholdApproval(store: CommandStore, batch: Batch): Batch {
  store.flag({
    kind: 'conflict',
    topic: 'approval',
    table: 'batches',
    rowId: batch.id,
    message: `Batch ${batch.batchCode} was approved without sight of a failed test (${failedTestNames(batch)}), so it is now in testing.`,
    fixes: [
      {
        label: 'Approve anyway',
        steps: [
          {
            name: 'batches.edit',
            input: { id: batch.id, changes: { status: 'approved' }, base: { status: 'testing' } },
          },
        ],
      },
    ],
  });
  return { ...batch, status: 'testing' };
}

function failedTestNames(batch: Batch): string {
  return failedTests(batch)
    .map((name) => LAB_TEST_LABELS[name])
    .join(', ');
}
