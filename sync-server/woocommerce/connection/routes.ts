import { isSame } from '#shared-types/commands/edit.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import {
  connectionReply,
  connectionRequest,
  connectionTestReply,
  webhookSecretRequest,
} from '#shared-types/store/store-connection.ts';
import { readJson } from '../../http/body.ts';
import { HttpError } from '../../http/errors.ts';
import { jsonBody } from '../../http/request-body.ts';
import { route, type Route } from '../../http/route.ts';
import { NO_RETRIES, StoreClient } from '../client/store-client.ts';
import { NEEDS_STORE } from '../client/store-failure.ts';
import type { StorePoller } from '../polling/poller.ts';

const FIXED = { 409: 'The environment sets this (`set_by_environment`)' };

export function connectionRoutes(poller: StorePoller): Route[] {
  const { connection } = poller;
  return [
    route('GET /api/woocommerce/connection', {
      access: 'owner',
      id: 'getConnection',
      summary: 'Describe the connection',
      reply: connectionReply,
      handle: () => connection.describe(),
    }),

    route('PUT /api/woocommerce/connection', {
      access: 'owner',
      id: 'saveConnection',
      summary: 'Connect a store',
      description: 'A blank key or secret means the saved one, while the address stays the same.',
      body: jsonBody(connectionRequest),
      reply: connectionReply,
      errors: FIXED,
      async handle(_, { body }) {
        await connection.save(body);
        poller.connectionChanged();
        return connection.describe();
      },
    }),

    route('DELETE /api/woocommerce/connection', {
      access: 'owner',
      id: 'removeConnection',
      summary: 'Disconnect the store',
      reply: connectionReply,
      errors: FIXED,
      async handle() {
        await connection.remove();
        poller.connectionChanged();
        return connection.describe();
      },
    }),

    route('POST /api/woocommerce/connection/test', {
      access: 'owner',
      id: 'testConnection',
      summary: 'Try a connection without saving it or, with no body, try the saved one',
      body: { schema: connectionRequest, isOptional: true, read: readJson },
      reply: connectionTestReply,
      errors: NEEDS_STORE,
      async handle(ctx, { body }) {
        const tried = isSame(body, {})
          ? await connection.mustRead()
          : await connection.complete(parseOrRefuse(connectionRequest, body));
        const caller = new AbortController();
        ctx.res.once('close', () => caller.abort(new HttpError(400, 'invalid', 'The request was cut short')));
        const client = new StoreClient(tried, caller.signal, NO_RETRIES);
        // The store's index and its list of statuses answer without a key, so they would prove nothing.
        return { orderCount: (await client.list({ per_page: '1', _fields: 'id' })).total ?? null };
      },
    }),

    route('PUT /api/woocommerce/webhook-secret', {
      access: 'owner',
      id: 'saveWebhookSecret',
      summary: 'Set the secret that signs webhooks',
      body: jsonBody(webhookSecretRequest),
      reply: connectionReply,
      errors: FIXED,
      handle: (_, { body }) =>
        connection.saveWebhookSecret(body.webhookSecret).then(() => connection.describe()),
    }),
  ];
}
