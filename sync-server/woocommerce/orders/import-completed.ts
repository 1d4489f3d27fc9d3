import type { z } from 'zod';
import type { Order } from '#shared-types/orders/order.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import { listStoreOrder } from '#shared-types/store/receive-store-order.ts';
import type { importReply } from '#shared-types/store/store-connection.ts';
import type { Author } from '../../data/history.ts';
import { databaseSource } from '../../data/rows.ts';
import type { Services } from '../../services.ts';
import { commitEach, storeOrders } from './order-rows.ts';

/** Puts completed store orders on the Orders screen. Those that are there, or were deleted there, are skipped. */
export async function importCompleted(
  services: Services,
  author: Author,
): Promise<z.infer<typeof importReply>> {
  const { completedStatuses } = await readSettings(databaseSource(services.db));
  const completed = (await storeOrders(services.db)
    .whereRaw(`store->>'status' = any(?)`, [completedStatuses])
    .select('id', 'listing')) as Pick<Order, 'id' | 'listing'>[];
  let imported = 0;
  const waiting = completed.filter(({ listing }) => listing === 'waiting');
  await commitEach(services, author, waiting, async (writer, { id }) => {
    if ((await writer.run(listStoreOrder, { id }, { phase: 'sync' })).changes.length > 0) imported++;
  });
  return { imported, skipped: completed.length - imported };
}
