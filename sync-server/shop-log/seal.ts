import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { SyncState } from '../data/sync-state.ts';

/* A sealed value is base64 of: a random nonce, the tag, and its JSON, gzipped and then encrypted with AES-256-GCM. */

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

type Purpose = 'log entry' | 'checkpoint';
export type ShopSecret = Pick<SyncState, 'slipSecret'>;

/** Every backup holds the secret, so a restored server can open what the lost one sealed. */
function keyFor(purpose: Purpose, { slipSecret }: ShopSecret): Buffer {
  return createHmac('sha256', slipSecret).update(`key for a ${purpose}`).digest();
}

export function seal(purpose: Purpose, secret: ShopSecret, json: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keyFor(purpose, secret), nonce);
  const body = Buffer.concat([cipher.update(gzipSync(json)), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64');
}

/** Undefined for one that is damaged, forged or another shop's. */
export function unseal(purpose: Purpose, secret: ShopSecret, sealed: string): unknown {
  const bytes = Buffer.from(sealed, 'base64');
  try {
    const decipher = createDecipheriv(CIPHER, keyFor(purpose, secret), bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    }).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const body = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return JSON.parse(gunzipSync(body).toString());
  } catch {
    return undefined;
  }
}
