import { z } from 'zod';
import {
  connectionReply,
  connectionRequest,
  connectionTestReply,
  importReply,
  refreshRequest,
  syncAssignmentsReply,
  webhookSecretRequest,
} from '#shared-types/orders/store-connection.ts';
import { storeStatus } from '#shared-types/orders/store-status.ts';
import { storeOrderReply } from '../../../woocommerce/present-order.ts';
import { assignBatchBody, lineAssignmentReply } from '../../line-items.ts';
import { pagingQuery } from '../../lists.ts';
import { batchReply } from '../../presenters.ts';
import { WARNING, type Area } from '../operation.ts';

const STORE_FAILED = { 502: 'The store failed (`store_failed`). The message names the cause' };
const NEEDS_STORE = { 409: 'No store is connected (`not_connected`)', ...STORE_FAILED };
const FIXED = { 409: 'The environment sets this (`set_by_environment`)' };

const lineAssignment = lineAssignmentReply.extend({ batch: batchReply.nullable() });

export const storeOrders: Area = {
  name: 'Store orders',
  description:
    "WooCommerce orders, and the batches packed for their lines. Order and line ids are the store's own.",
  schemas: { StoreOrder: storeOrderReply, LineAssignment: lineAssignment, StoreStatus: storeStatus },
  operations: {
    'GET /api/woocommerce/orders': {
      id: 'listStoreOrders',
      summary: "List the server's copies of the store's orders, newest first",
      query: pagingQuery,
      reply: z.array(storeOrderReply),
      errors: STORE_FAILED,
    },
    'GET /api/orders/{orderId}/line-items/batches': {
      id: 'listLineAssignments',
      summary: "List the batches on an order's lines",
      path: { orderId: z.int().min(1) },
      query: pagingQuery,
      reply: z.array(lineAssignment),
    },
    'POST /api/orders/line-items/assign-batch': {
      id: 'assignBatch',
      summary: 'Give a line a batch, or clear it',
      description: 'Line 999999 is free bacteriostatic water. The same call made twice takes stock once.',
      body: { schema: assignBatchBody, required: ['wooCommerceOrderId', 'lineItemId'] },
      reply: lineAssignment,
      errors: { 404: 'There is no such order, line or batch code', 409: WARNING },
    },
    'POST /api/woocommerce/import-completed-orders': {
      id: 'importCompletedOrders',
      summary: 'Fetch the store, and put its completed orders on the Orders screen',
      description: '`imported` are new to the list. `skipped` were on it, or were deleted from it.',
      reply: importReply,
      errors: NEEDS_STORE,
    },
    'POST /api/woocommerce/sync-batch-assignments': {
      id: 'syncBatchAssignments',
      summary: 'Fetch the store, and attach batches that have no line to the line for their product',
      description: '`synced` counts the line assignments made or attached since this last ran.',
      reply: syncAssignmentsReply,
      errors: NEEDS_STORE,
    },
    'GET /api/woocommerce/status': {
      id: 'getStoreStatus',
      summary: 'Ask how fetching is going',
      reply: storeStatus,
    },
    'POST /api/woocommerce/refresh': {
      id: 'refreshStoreOrders',
      summary: 'Fetch changes from the store now',
      description: 'A long fetch goes on after the reply, which then has `isFetching`.',
      body: { schema: refreshRequest, isOptional: true },
      reply: storeStatus,
      errors: STORE_FAILED,
    },
  },
};

export const storeConnection: Area = {
  name: 'Store connection',
  description: 'The address and key of the WooCommerce store. No reply holds a key or a secret.',
  schemas: { StoreConnection: connectionReply },
  operations: {
    'GET /api/woocommerce/connection': {
      id: 'getConnection',
      summary: 'Describe the connection',
      reply: connectionReply,
    },
    'PUT /api/woocommerce/connection': {
      id: 'saveConnection',
      summary: 'Connect a store',
      description: 'A blank key or secret means the saved one, while the address stays the same.',
      body: { schema: connectionRequest },
      reply: connectionReply,
      errors: FIXED,
    },
    'DELETE /api/woocommerce/connection': {
      id: 'removeConnection',
      summary: 'Disconnect the store',
      reply: connectionReply,
      errors: FIXED,
    },
    'POST /api/woocommerce/connection/test': {
      id: 'testConnection',
      summary: 'Try a connection without saving it or, with no body, try the saved one',
      body: { schema: connectionRequest, isOptional: true },
      reply: connectionTestReply,
      errors: NEEDS_STORE,
    },
    'PUT /api/woocommerce/webhook-secret': {
      id: 'saveWebhookSecret',
      summary: 'Set the secret that signs webhooks',
      body: { schema: webhookSecretRequest },
      reply: connectionReply,
      errors: FIXED,
    },
    'POST /api/woocommerce/webhook': {
      id: 'receiveWebhook',
      summary: "Receive the store's order events",
      description: 'Only the `id` in the body is read, and that order is then fetched from the store.',
      isPublic: true,
      headers: z.object({
        'X-WC-Webhook-Signature': z.string().describe("The body's HMAC-SHA256, in base64"),
      }),
      body: { mediaType: 'application/json' },
      reply: z.object({ received: z.literal(true) }),
      errors: { 401: 'The signature does not match (`bad_signature`)' },
    },
  },
};
