import { z } from 'zod';
import { clearItem, upsertItem } from '../attention/state-items.ts';
import type { Batch } from '../batches/batch.ts';
import { LAB_TEST_LABELS, LAB_TESTS } from '../batches/lab-tests.ts';
import { defineCommand } from '../commands/command.ts';
import { isLive } from '../commands/row-source.ts';
import {
  mustGet,
  mustGetEvenDeleted,
  type CommandResult,
  type CommandTransaction,
} from '../commands/transaction.ts';
import { rowId } from '../values/fields.ts';
import { reportOfTest, reportsOf } from './batch-view.ts';
import type { LabReport } from './lab-report.ts';
import {
  DEFAULT_SHOP_LIMITS,
  describeLimit,
  limitsFor,
  NO_PRODUCT_LIMITS,
  type LabelledDose,
  type Limit,
} from './limits.ts';
import { isPassOutsideLimit } from './marks.ts';

const STATE = 'outside limit';

/**
 * In words, each pass that was given with no limit, as in release 1.0, and is outside the limits that a shop starts
 * with. The shop's later limits do not count, as they leave earlier reports alone.
 */
export function uncheckedMarks(reports: readonly LabReport[], { dose, doseUnit }: LabelledDose): string[] {
  const limits = limitsFor(DEFAULT_SHOP_LIMITS, { ...NO_PRODUCT_LIMITS, dose, doseUnit });
  return LAB_TESTS.flatMap((test) => {
    const report = reportOfTest(reports, test);
    return report && !report.limits[test] && isPassOutsideLimit(test, report[test], limits)
      ? `${LAB_TEST_LABELS[test]} “${report[test].result}” is marked as passed, but the limit is ${describeLimit(test, limits[test] as Limit)}.`
      : [];
  });
}

export async function reviewUncheckedMarks({ tx, written }: CommandResult): Promise<void> {
  const ids = new Set([...written('labReports').values()].map(({ batchId }) => batchId));
  for (const batch of written('batches').values()) if (!isLive(batch)) ids.add(batch.id);
  for (const id of ids) await reviewBatch(tx, await mustGetEvenDeleted(tx, 'batches', id));
}

/** The server runs this for batches of release 1.0. */
export const reportUncheckedMarks = defineCommand({
  name: 'labReports.reportUncheckedMarks',
  title: 'Report a pass that is outside the limits',
  input: z.object({ id: rowId }),
  // It follows from the batch, so it runs again after a restore.
  logged: 'never',
  async run(tx, { id }) {
    await reviewBatch(tx, await mustGet(tx, 'batches', id));
  },
});

async function reviewBatch(tx: CommandTransaction, batch: Batch): Promise<void> {
  const peptide = await tx.get('peptides', batch.peptideId);
  const marks = peptide && isLive(batch) ? uncheckedMarks(await reportsOf(tx, batch), peptide).join(' ') : '';
  if (marks === '') return clearItem(tx, batch.id, STATE);
  await upsertItem(tx, {
    kind: 'outside-limit',
    table: 'batches',
    rowId: batch.id,
    standsFor: STATE,
    facts: marks,
    groupId: STATE,
    message: `Batch ${batch.batchCode}: ${marks}`,
  });
}
