import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { refreshRequest } from '#shared-types/orders/store-connection.ts';
import { paged, sendLongList } from '../api/lists.ts';
import { readJson } from '../http/body.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { rowsById } from '../store/rows.ts';
import { importCompleted } from './import-completed.ts';
import type { StorePoller } from './poller.ts';
import { presentStoreOrder } from './present-order.ts';
import { IS_NOT_TRASHED, STORE_ID, storeOrders } from './stored-orders.ts';
import { syncAssignments } from './sync-assignments.ts';

/** Shorter than a tablet's patience. A longer fetch goes on, and the reply says so. */
const REFRESH_WAIT_MS = 15_000;

export function addStoreOrderRoutes(router: AdminRouter, services: Services, poller: StorePoller): void {
  router.get('/api/woocommerce/status', async (ctx) => {
    ctx.body = await poller.status();
  });

  router.post('/api/woocommerce/refresh', async (ctx) => {
    const { everything } = parseOrRefuse(refreshRequest, await readJson(ctx));
    if (await poller.connection.read())
      await waitAtMost(REFRESH_WAIT_MS, poller.fetch(everything ? 'everything' : 'refresh'));
    ctx.body = await poller.status();
  });

  router.get('/api/woocommerce/orders', async (ctx) => {
    const newestFirst = storeOrders(services.db)
      .whereRaw(IS_NOT_TRASHED)
      .orderByRaw(`store->>'placedAt' desc, ${STORE_ID} desc`)
      .pluck<string[]>('id');
    const query = paged(ctx, newestFirst);
    // Before the first fetch, an empty list would say that the store has no orders.
    const { isConnected, lastSuccessAt } = await poller.status();
    if (isConnected && lastSuccessAt === null) await poller.fetch('refresh');
    sendLongList(ctx, await query, async (ids) => {
      const orders = await rowsById(services.db, 'orders', ids);
      return ids.flatMap((id) => {
        const order = orders.get(id);
        return order?.store ? presentStoreOrder(order.orderNumber, order.store) : [];
      });
    });
  });

  router.post('/api/woocommerce/import-completed-orders', async (ctx) => {
    await poller.fetchAll();
    ctx.body = await importCompleted(services, ctx.state.author);
  });

  router.post('/api/woocommerce/sync-batch-assignments', async (ctx) => {
    await poller.fetchAll();
    ctx.body = { synced: await syncAssignments(services, ctx.state.author) };
  });
}

async function waitAtMost(ms: number, work: Promise<void>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<void>((resolve) => (timer = setTimeout(resolve, ms)));
  await Promise.race([work, timeUp]).finally(() => clearTimeout(timer));
}
