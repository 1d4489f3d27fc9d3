import type { Batch } from '../batches/batch.ts';
import { LAB_TESTS } from '../batches/lab-tests.ts';
import { isSame } from '../commands/edit.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { showing } from './batch-view.ts';
import { BLANK_REPORT, type LabReport } from './lab-report.ts';
import { isPassOutsideLimit, markOf, passRefusal } from './marks.ts';
import { readLimits } from './read-limits.ts';

/**
 * The one way in which reports are written. `held` are all the batch's reports as they were. Each result that is new is
 * held to its limit. Returns the batch as it must then be stored.
 */
export async function saveReports(
  tx: CommandTransaction,
  batch: Batch,
  held: readonly LabReport[],
  changed: readonly LabReport[],
): Promise<Batch> {
  const reports = new Map(held.map((report) => [report.id, report]));
  for (const report of changed)
    reports.set(report.id, await withLimits(tx, batch, report, reports.get(report.id)));
  for (const report of reports.values())
    if (!isSame(report, await tx.get('labReports', report.id))) tx.put('labReports', report);
  return showing(batch, [...reports.values()]);
}

async function withLimits(
  tx: CommandTransaction,
  batch: Batch,
  report: LabReport,
  before: LabReport | undefined,
): Promise<LabReport> {
  // Work from a tablet is judged by the limits that its author saw. Release 1.0 had none, and its marks stay.
  const inForce = tx.limitsAtEntry(await readLimits(tx, batch.peptideId)) ?? {};
  const judged = { ...report, limits: { ...report.limits } };
  for (const test of LAB_TESTS) {
    const { result } = report[test];
    if (isSame(report[test], (before ?? BLANK_REPORT)[test])) continue;
    if (isPassOutsideLimit(test, report[test], inForce)) throw passRefusal(test, result, inForce);
    if (markOf(test, result, inForce)) judged.limits[test] = inForce[test];
    else delete judged.limits[test];
  }
  return judged;
}
