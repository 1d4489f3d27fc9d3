import { createHmac, timingSafeEqual } from 'node:crypto';
import { decodeHTMLStrict } from 'entities/decode';
import { z } from 'zod';
import { parseJson } from '#shared-types/values/parse-json.ts';
import { readBytes } from '../../http/body.ts';
import { HttpError } from '../../http/errors.ts';
import { route, type Route } from '../../http/route.ts';
import type { Services } from '../../services.ts';
import { idOf } from '../orders/read-order.ts';
import { writeLastWebhookAt } from './poll-state.ts';
import type { StorePoller } from './poller.ts';

const MAX_BYTES = 5 * 1024 * 1024;
/** The store tests a new webhook with this, unsigned, and takes only a 200 for an answer. */
const PING = /^webhook_id=\d+$/;

/** Webhooks come late, twice, out of order or never, so each only means "fetch this order again". */
export function webhookRoute({ db, clock }: Services, poller: StorePoller): Route {
  return route('POST /api/woocommerce/webhook', {
    // The store has no session. It signs each delivery.
    access: 'public',
    id: 'receiveWebhook',
    summary: "Receive the store's order events",
    description: 'Only the `id` in the body is read, and that order is then fetched from the store.',
    headers: z.object({ 'X-WC-Webhook-Signature': z.string().describe("The body's HMAC-SHA256, in base64") }),
    body: {
      schema: 'application/json',
      read: (ctx) => readBytes(ctx, MAX_BYTES, 'A webhook must be less than 5MB'),
    },
    reply: z.object({ received: z.literal(true) }),
    errors: { 401: 'The signature does not match (`bad_signature`)' },
    async handle(ctx, { body }) {
      ctx.body = { received: true };
      if (PING.test(body.toString())) return;

      const secret = await poller.connection.webhookSecret();
      if (!secret || !isSignedWith(secret, body, ctx.get('X-WC-Webhook-Signature')))
        throw new HttpError(
          401,
          'bad_signature',
          "The signature does not match this server's webhook secret",
        );
      await writeLastWebhookAt(db, clock());
      // A signed body can be an error with no id. Refusing it would count towards the store disabling the webhook.
      const storeId = idOf(parseJson(body.toString()));
      if (storeId !== undefined) poller.orderChanged(storeId);
    },
  });
}

/** The store decodes some entities in the secret before it signs. */
function isSignedWith(secret: string, body: Buffer, signature: string): boolean {
  const given = Buffer.from(signature, 'base64');
  return [secret, decodeHTMLStrict(secret)].some((key) => {
    const expected = createHmac('sha256', key).update(body).digest();
    return given.length === expected.length && timingSafeEqual(given, expected);
  });
}
