import { reviewFailedTests } from '../batches/failed-test-items.ts';
import { reviewReleases } from '../batches/release.ts';
import { reviewUnfitItems } from '../batches/unfit-items.ts';
import { reviewMissingFiles } from '../files/missing-files.ts';
import { reviewOversold } from '../inventory/oversold.ts';
import { reviewUncheckedMarks } from '../lab-reports/unchecked-marks.ts';
import { reviewOrders } from '../packing/review-orders.ts';
import { reviewWriteBacks } from '../write-back/review-write-backs.ts';
import type { Overlay } from './overlay.ts';
import type { RowSource } from './row-source.ts';
import type { CommandResult, CommandTransaction } from './transaction.ts';

/** Runs after every command, from any screen or route, and brings the bell into line with the rows that it wrote. */
export async function review(tx: CommandTransaction, before: RowSource, changes: Overlay): Promise<void> {
  const outcome: CommandResult = { tx, before, written: (table) => changes.written(table) };
  for (const each of [
    reviewReleases,
    reviewOrders,
    reviewUnfitItems,
    reviewFailedTests,
    reviewUncheckedMarks,
    reviewOversold,
    reviewMissingFiles,
  ])
    await each(outcome);
  await reviewWriteBacks(outcome);
}
