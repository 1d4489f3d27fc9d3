import { z } from 'zod';
import { OWNERS_ONLY } from '#shared-types/access/permission.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { importReply, refreshRequest, syncAssignmentsReply } from '#shared-types/store/store-connection.ts';
import { storeStatus } from '#shared-types/store/store-status.ts';
import { paged, pagingQuery, sendLongList } from '../../api/lists.ts';
import { rowsById } from '../../data/rows.ts';
import { jsonBody } from '../../http/request-body.ts';
import { route, type Route } from '../../http/route.ts';
import { REPLY_WAIT_MS, waitAtMost } from '../../http/wait-at-most.ts';
import type { Services } from '../../services.ts';
import { NEEDS_STORE, STORE_FAILED } from '../client/store-failure.ts';
import type { StorePoller } from '../polling/poller.ts';
import { importCompleted } from './import-completed.ts';
import { IS_NOT_TRASHED, STORE_ID, storeOrders } from './order-rows.ts';
import { presentStoreOrder, storeOrderReply } from './present-order.ts';
import { syncAssignments } from './sync-assignments.ts';

export function storeOrderRoutes(services: Services, poller: StorePoller): Route[] {
  return [
    route('GET /api/woocommerce/orders', {
      access: 'owner',
      id: 'listStoreOrders',
      summary: "List the server's copies of the store's orders, newest first",
      query: pagingQuery,
      reply: z.array(storeOrderReply),
      errors: STORE_FAILED,
      async handle(ctx, { query }) {
        // Before the first fetch, an empty list would say that the store has no orders.
        const { isConnected, lastSuccessAt } = await poller.status();
        if (isConnected && lastSuccessAt === null) await poller.fetch('refresh');
        const newestFirst = storeOrders(services.db)
          .whereRaw(IS_NOT_TRASHED)
          .orderByRaw(`store->>'placedAt' desc, ${STORE_ID} desc`)
          .pluck<string[]>('id');
        sendLongList(ctx, await paged(query, newestFirst), async (ids) => {
          const orders = await rowsById(services.db, 'orders', ids);
          return ids.flatMap((id) => {
            const order = orders.get(id);
            return order?.store ? presentStoreOrder(order.orderNumber, order.store) : [];
          });
        });
      },
    }),

    route('POST /api/woocommerce/import-completed-orders', {
      access: 'owner',
      id: 'importCompletedOrders',
      summary: 'Fetch the store, and put its completed orders on the Orders screen',
      description: '`imported` are new to the list. `skipped` were on it, or were deleted from it.',
      reply: importReply,
      errors: NEEDS_STORE,
      handle: (ctx) => poller.fetchAll().then(() => importCompleted(services, ctx.state.author)),
    }),

    route('POST /api/woocommerce/sync-batch-assignments', {
      access: 'owner',
      id: 'syncBatchAssignments',
      summary: 'Fetch the store, and attach batches that have no line to the line for their product',
      description: '`synced` counts the line assignments made or attached since this last ran.',
      reply: syncAssignmentsReply,
      errors: NEEDS_STORE,
      async handle(ctx) {
        await poller.fetchAll();
        return { synced: await syncAssignments(services, ctx.state.author) };
      },
    }),

    route('GET /api/woocommerce/status', {
      access: 'staff',
      id: 'getStoreStatus',
      summary: 'Ask how fetching is going',
      reply: storeStatus,
      handle: () => poller.status(),
    }),

    route('POST /api/woocommerce/refresh', {
      access: 'staff',
      id: 'refreshStoreOrders',
      summary: 'Fetch changes from the store now, and tell it of packed orders that have waited their minute',
      description: 'A long fetch goes on after the reply, which then has `isFetching`.',
      body: jsonBody(refreshRequest, { isOptional: true }),
      reply: storeStatus,
      errors: STORE_FAILED,
      async handle(ctx, { body }) {
        if (body.everything && ctx.state.person.role !== 'owner')
          throw new Refusal('forbidden', OWNERS_ONLY, 'everything');
        if (await poller.connection.read())
          await waitAtMost(
            REPLY_WAIT_MS,
            poller.fetch(body.everything ? 'everything' : 'refresh').then(() => poller.retryWriteBack()),
          );
        return poller.status();
      },
    }),
  ];
}
