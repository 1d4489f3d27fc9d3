import { z } from 'zod';
import { requiredText, text } from '../values/fields.ts';
import { parseUrl } from '../values/parse-url.ts';

/** The site's own address, from whatever of it was pasted. Empty if that is no web address. */
export function storeAddressOf(typed: string): string {
  const link = /^[a-z][\w+.-]*:\/\//i.test(typed) ? typed : `https://${typed}`;
  const url = /^https?:\/\/\S+$/i.test(link) ? parseUrl(link) : undefined;
  if (!url) return '';
  const { origin, pathname } = url;
  return origin + pathname.replace(/\/wp-(json|admin)(\/.*)?$/, '').replace(/\/+$/, '');
}

const keyPart = (label: string): z.ZodString =>
  text(label, 200).regex(/^[!-~]*$/, `${label} must be copied exactly, with no spaces or accents`);

/** A blank key or secret means the saved one, which holds only for the saved address. */
export const connectionRequest = z.object(
  {
    url: requiredText('Store address', 500)
      .overwrite(storeAddressOf)
      .min(1, 'Store address must be a web address, such as https://shop.example.com'),
    key: keyPart('Consumer key').default(''),
    secret: keyPart('Consumer secret').default(''),
  },
  'The request body must be an object',
);
export type ConnectionRequest = z.infer<typeof connectionRequest>;

export const webhookSecretRequest = z.object(
  { webhookSecret: text('Webhook secret', 200).min(12, 'Webhook secret must be at least 12 characters') },
  'The request body must be an object',
);

const source = z.enum(['none', 'settings', 'environment']);

/** All that leaves the server about the connection. The key and the secrets never do. */
export const connectionReply = z.object({ url: z.string(), source, webhookSecretSource: source });
export type ConnectionReply = z.infer<typeof connectionReply>;

export const connectionTestReply = z.object({
  /** Null when the store does not say. */
  orderCount: z.int().nullable(),
});

export const refreshRequest = z.object(
  { everything: z.boolean('everything must be true or false').default(false) },
  'The request body must be an object',
);

export const importReply = z.object({ imported: z.int(), skipped: z.int() });
export const syncAssignmentsReply = z.object({ synced: z.int() });
