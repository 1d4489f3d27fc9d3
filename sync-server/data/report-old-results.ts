import { isApprovedButFailed, reportFailedTest } from '#shared-types/batches/failed-test-items.ts';
import { reportsAmong } from '#shared-types/lab-reports/batch-view.ts';
import { reportUncheckedMarks, uncheckedMarks } from '#shared-types/lab-reports/unchecked-marks.ts';
import { shopToday } from '#shared-types/settings/read-settings.ts';
import type { Services } from '../services.ts';
import { execute, SERVER_AUTHOR } from './execute.ts';
import { selectLive } from './rows.ts';
import { readSyncState } from './sync-state.ts';

/**
 * Release 1.0 showed an approved batch green whatever its tests said, and let any figure pass. The batches that turn
 * amber, and the passes that are outside the limits, go under the bell.
 */
export async function reportOldResults(services: Pick<Services, 'db' | 'clock'>): Promise<void> {
  if (!(await readSyncState(services.db)).predatesLog) return;
  await execute(services, SERVER_AUTHOR, async (writer) => {
    const today = await shopToday(writer.rows, writer.now);
    for (const batch of await selectLive(writer.trx, 'batches')) {
      const { id, peptideId, expiryDate } = batch;
      if (isApprovedButFailed(batch) && expiryDate >= today) await writer.run(reportFailedTest, { id });
      const peptide = await writer.rows.get('peptides', peptideId);
      // A cheap first look, which ignores stored limits. The command reads the reports themselves.
      if (peptide && uncheckedMarks(reportsAmong(batch, []), peptide).length > 0)
        await writer.run(reportUncheckedMarks, { id });
    }
  });
}
