import { z } from 'zod';
import { REPLACEMENT_LINE_ID } from '#shared-types/packing/allocation.ts';
import { attachAllocationsToLines } from '#shared-types/packing/attach-to-lines.ts';
import { execute } from '../../data/execute.ts';
import type { Author } from '../../data/history.ts';
import { readServerValue, writeServerValue } from '../../data/server-values.ts';
import type { Services } from '../../services.ts';
import { commitEach, IS_NOT_TRASHED, storeOrders } from './order-rows.ts';

const COUNTED_UP_TO = 'storeAssignmentsCounted';

/** Attaches batches to the lines they were packed for, and counts the line assignments new since the last call. */
export async function syncAssignments(services: Services, author: Author): Promise<number> {
  const loose = services.db('allocations').whereNull('deletedAt').whereNull('lineId').select('orderId');
  const ids = (await storeOrders(services.db)
    .whereRaw(IS_NOT_TRASHED)
    .whereIn('id', loose)
    .pluck('id')) as string[];
  await commitEach(services, author, ids, (writer, id) =>
    writer.run(attachAllocationsToLines, { id }, { phase: 'sync' }),
  );

  // Under the commit lock, so that no assignment falls between two counts or into both.
  return execute(services, author, async ({ trx }) => {
    const since = (await readServerValue(trx, COUNTED_UP_TO, z.number())) ?? 0;
    const head = await trx('syncState').first<{ version: number }>('version');
    await writeServerValue(trx, COUNTED_UP_TO, head.version);
    const { count } = await trx('allocations')
      .whereNull('deletedAt')
      .whereNotNull('lineId')
      .whereNot('lineId', REPLACEMENT_LINE_ID)
      .where('version', '>', since)
      .first<{ count: number }>(trx.raw('count(*)'));
    return count;
  });
}
