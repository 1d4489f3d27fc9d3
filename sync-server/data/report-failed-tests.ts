import { isApprovedButFailed, reportFailedTest } from '#shared-types/batches/failed-test-items.ts';
import { shopToday } from '#shared-types/settings/read-settings.ts';
import type { Services } from '../services.ts';
import { execute, SERVER_AUTHOR } from './execute.ts';
import { selectLive } from './rows.ts';
import { readSyncState } from './sync-state.ts';

/** Release 1.0 showed an approved batch green whatever its tests said. Those that turn amber go under the bell. */
export async function reportFailedTests(services: Pick<Services, 'db' | 'clock'>): Promise<void> {
  if (!(await readSyncState(services.db)).predatesLog) return;
  await execute(services, SERVER_AUTHOR, async (writer) => {
    const approved = await selectLive(writer.trx, 'batches')
      .where({ status: 'approved' })
      .where('expiryDate', '>=', await shopToday(writer.rows, writer.now));
    for (const { id } of approved.filter(isApprovedButFailed)) await writer.run(reportFailedTest, { id });
  });
}
