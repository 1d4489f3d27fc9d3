import { storeAddressOf } from '#shared-types/store/store-connection.ts';
import { textOfHtml } from '../orders/plain-text.ts';
import { fieldsOf } from '../orders/read-order.ts';
import type { Connection } from './authorize.ts';
import type { StoreReply } from './read-reply.ts';
import { StoreFailure } from './store-failure.ts';

export const KEY_REFUSED = 'woocommerce_rest_authentication_error';

const MAX_RETRY_AFTER_MS = 3_600_000;
const PERMALINKS = 'in WordPress choose any setting but Plain under Settings → Permalinks';

/** Built from the error's code alone: its text can quote the request, and so the secret. */
export function explainNoReply(error: unknown): StoreFailure {
  const { name, cause } = fieldsOf(error);
  const code = String(fieldsOf(cause).code);
  if (name === 'TimeoutError' || /TIMEOUT|TIMEDOUT/.test(code))
    return new StoreFailure('The store took too long to answer.');
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN')
    return new StoreFailure(
      "The store's address was not found. Check its spelling, and this server's connection.",
    );
  if (code === 'ECONNREFUSED')
    return new StoreFailure("Nothing answers at the store's address: the connection was refused.");
  if (/CERT|SIGNATURE/.test(code))
    return new StoreFailure(`The store's HTTPS certificate is not trusted (${code}).`);
  if (/SSL|TLS/.test(code))
    return new StoreFailure('The store does not offer working HTTPS at that address.');
  return new StoreFailure('The connection to the store failed.', { isPassing: true });
}

/** Why a reply is not the one that was wanted. */
export function explainReply(reply: StoreReply, connection: Connection): StoreFailure {
  const { status, headers } = reply;
  const isPassing = [429, 502, 503, 504].includes(status);
  return new StoreFailure(causeOf(reply, connection), {
    isPassing,
    retryAfterMs: isPassing ? retryAfterOf(headers) : undefined,
  });
}

function causeOf({ status, headers, json, error }: StoreReply, { url, key, secret }: Connection): string {
  // The store's own words can repeat the request.
  const masked = (words: unknown): string => String(words).replaceAll(secret, '…').replaceAll(key, '…');
  if (status >= 300 && status < 400) return explainRedirect(masked(headers.get('Location') ?? ''), url);
  if (status === 429) return "The store's host is limiting requests (HTTP 429).";
  if (status === 503) return 'The store is down for maintenance, or overloaded (HTTP 503).';
  if (status >= 500 && status !== 501)
    return `The store failed with an error of its own (HTTP ${status}). Its error log says why.`;
  if (error?.code === KEY_REFUSED) {
    // The store words this in its own language, and only the words tell a wrong secret from a write-only key.
    return `The store refused the key: "${textOfHtml(masked(error.message), 300)}" Check the key and its secret, that it has Read permission, and that the address is exactly the store's own.`;
  }
  if (error && status === 401)
    return 'The store does not know this consumer key, or a security plugin keeps it from WooCommerce.';
  if (error && status === 403)
    return 'The key belongs to a user who may not see orders. Make one for an administrator or a shop manager.';
  if (error?.code === 'rest_no_route')
    return 'WordPress answers at that address, but WooCommerce is not active there.';
  if (error)
    return `The store turned the request down (HTTP ${status}, ${textOfHtml(masked(error.code), 80)}).`;
  if (status === 401)
    return 'The site asks for a password of its own before the store can be reached (HTTP 401).';
  if (status === 404) return `No WooCommerce API was found at that address. Check it, and ${PERMALINKS}.`;
  if (status !== 200)
    return `A firewall or bot check answered in place of the store (HTTP ${status}). Ask the host to let this server reach /wp-json/wc/.`;
  return json === undefined
    ? `The store sent a web page or a broken reply in place of orders. Check the address, and ${PERMALINKS}.`
    : 'The store sent something other than the orders that were asked for. A plugin may be changing its replies.';
}

/** A redirect is never followed, because the key would go with it. */
function explainRedirect(location: string, url: string): string {
  const target = URL.canParse(location, url) ? new URL(location, url) : undefined;
  const moved = target?.pathname.includes('/wp-json/') ? storeAddressOf(target.origin + target.pathname) : '';
  if (moved === url) return `WordPress does not serve its API at that address. To mend that, ${PERMALINKS}.`;
  return moved
    ? `The store redirects to ${moved.slice(0, 200)}. If that is your store, use it as the address.`
    : 'The store redirects to another page, such as a sign-in or an age check. It must let /wp-json/wc/ through.';
}

function retryAfterOf(headers: Headers): number | undefined {
  const value = headers.get('Retry-After') ?? '';
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - storeTimeOf(headers);
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(wait, 0), MAX_RETRY_AFTER_MS);
}

/** The time by the store's clock, which may not be ours. */
export function storeTimeOf(headers: Headers): number {
  return Date.parse(headers.get('Date') ?? '') || Date.now();
}
