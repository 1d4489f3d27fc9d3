import { createHmac } from 'node:crypto';
import { errorReply, type Reply } from './replies.ts';

interface KeyCheck {
  key: string;
  secret: string;
  isKeyReadOnly: boolean;
  method: string;
  /** The request's address, with the scheme that the store believes it has. */
  url: URL;
  authorization: string | undefined;
  now: Date;
  spentNonces: Set<string>;
}

const OAUTH_WINDOW_SECONDS = 15 * 60;

const anonymous = (): Reply =>
  errorReply(401, 'woocommerce_rest_cannot_view', 'Sorry, you cannot list resources.');
const refused = (message: string): Reply => errorReply(401, 'woocommerce_rest_authentication_error', message);

/** The refusal that WooCommerce would give, if any. Over plain HTTP only OAuth counts. */
export function checkKey(check: KeyCheck): Reply | undefined {
  const isBarred = check.isKeyReadOnly && check.method !== 'GET';
  return (
    checkSecret(check) ??
    (isBarred ? refused('The API key provided does not have write permissions.') : undefined)
  );
}

function checkSecret(check: KeyCheck): Reply | undefined {
  const query = check.url.searchParams;
  if (check.url.protocol === 'https:') {
    const [key, secret] = query.has('consumer_key')
      ? [query.get('consumer_key'), query.get('consumer_secret')]
      : atob(check.authorization?.replace('Basic ', '') ?? '').split(':');
    if (key === check.key)
      return secret === check.secret ? undefined : refused('Consumer secret is invalid.');
  }
  return query.has('oauth_signature') ? checkOAuth(check) : anonymous();
}

function checkOAuth({ key, secret, method, url, now, spentNonces }: KeyCheck): Reply | undefined {
  const { oauth_signature: signature, ...signed } = Object.fromEntries(url.searchParams);
  if (signed.oauth_consumer_key !== key) return refused('Consumer key is invalid.');
  const pairs = Object.keys(signed)
    .sort()
    .map((name) => `${name}=${encodeURIComponent(signed[name] ?? '')}`);
  const text = [method, url.origin + url.pathname, pairs.join('&')].map(encodeURIComponent).join('&');
  if (signature !== createHmac('sha256', `${secret}&`).update(text).digest('base64'))
    return refused('Invalid signature - provided signature does not match.');
  if (Math.abs(Number(signed.oauth_timestamp) - now.getTime() / 1000) > OAUTH_WINDOW_SECONDS)
    return refused('Invalid timestamp.');
  const nonce = signed.oauth_nonce ?? '';
  if (spentNonces.has(nonce)) return refused('Invalid nonce - nonce has already been used.');
  spentNonces.add(nonce);
  return undefined;
}
