import type { z } from 'zod';
import { isSame } from '#shared-types/commands/edit.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import {
  connectionRequest,
  webhookSecretRequest,
  type connectionTestReply,
} from '#shared-types/orders/store-connection.ts';
import { readJson } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { StorePoller } from './poller.ts';
import { StoreClient, type Patience } from './store-client.ts';

/** Someone is waiting at a screen. */
const BRIEF: Patience = { timeoutMs: 15_000, pausesMs: [] };

export function addConnectionRoutes(router: AdminRouter, poller: StorePoller): void {
  const { connection } = poller;

  router.get('/api/woocommerce/connection', async (ctx) => {
    ctx.body = await connection.describe();
  });

  router.put('/api/woocommerce/connection', async (ctx) => {
    await connection.save(parseOrRefuse(connectionRequest, await readJson(ctx)));
    poller.connectionChanged();
    ctx.body = await connection.describe();
  });

  router.delete('/api/woocommerce/connection', async (ctx) => {
    await connection.remove();
    poller.connectionChanged();
    ctx.body = await connection.describe();
  });

  router.post('/api/woocommerce/connection/test', async (ctx) => {
    const body = await readJson(ctx);
    const tried = isSame(body, {})
      ? await connection.mustRead()
      : await connection.complete(parseOrRefuse(connectionRequest, body));
    const caller = new AbortController();
    ctx.res.once('close', () => caller.abort(new HttpError(400, 'invalid', 'The request was cut short')));
    // The store's index and its list of statuses answer without a key, so they would prove nothing.
    const { total } = await new StoreClient(tried, caller.signal, BRIEF).list({
      per_page: '1',
      _fields: 'id',
    });
    ctx.body = { orderCount: total ?? null } satisfies z.infer<typeof connectionTestReply>;
  });

  router.put('/api/woocommerce/webhook-secret', async (ctx) => {
    await connection.saveWebhookSecret(
      parseOrRefuse(webhookSecretRequest, await readJson(ctx)).webhookSecret,
    );
    ctx.body = await connection.describe();
  });
}
