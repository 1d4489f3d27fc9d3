import { createHmac } from 'node:crypto';
import OAuth from 'oauth-1.0a';
import { newToken } from '#shared-types/values/random.ts';

export interface Connection {
  url: string;
  key: string;
  secret: string;
}

/** `oauth-as-http` is for a store behind a proxy that hides TLS from PHP, which then expects that scheme signed. */
export type AuthMethod = 'basic' | 'query' | 'oauth' | 'oauth-as-http';

export type Query = Record<string, string>;

/** In the order to try them. The secret itself never travels over plain HTTP. */
export function authMethodsFor(url: string): [AuthMethod, ...AuthMethod[]] {
  return url.startsWith('https:') ? ['basic', 'query', 'oauth', 'oauth-as-http'] : ['oauth'];
}

export function authorize(
  method: AuthMethod,
  { key, secret }: Connection,
  request: { verb: string; address: string; query: Query; time: number },
): { query: Query; headers: Record<string, string> } {
  const { verb, address, query, time } = request;
  if (method === 'basic')
    return {
      query,
      headers: { Authorization: `Basic ${Buffer.from(`${key}:${secret}`).toString('base64')}` },
    };
  if (method === 'query')
    return { query: { ...query, consumer_key: key, consumer_secret: secret }, headers: {} };
  const signed = {
    ...query,
    oauth_consumer_key: key,
    oauth_nonce: newToken(),
    oauth_signature_method: 'HMAC-SHA256',
    oauth_timestamp: String(Math.floor(time / 1000)),
  };
  const signedAddress = method === 'oauth' ? address : address.replace('https:', 'http:');
  return {
    query: { ...signed, oauth_signature: oauthSignature(verb, signedAddress, signed, secret) },
    headers: {},
  };
}

/** `query` holds the other `oauth_` values too. A body is not signed. */
export function oauthSignature(verb: string, address: string, query: Query, secret: string): string {
  const oauth = new OAuth({
    consumer: { key: '', secret },
    hash_function: (text, key) => createHmac('sha256', key).update(text).digest('base64'),
  });
  return oauth.getSignature({ method: verb, url: address, data: query }, undefined, {} as OAuth.Data);
}
