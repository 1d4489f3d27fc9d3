import { lookup } from 'node:dns';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { isPublicAddress } from './public-address.ts';

/** Its message is for the owner. */
export class PictureFailure extends Error {}
export class PictureTimeout extends PictureFailure {}

const TIMEOUT_MS = 15_000;
const MAX_REDIRECTS = 3;
const HEADERS = { Accept: 'image/png, image/jpeg, image/webp, image/gif', 'User-Agent': 'BatchTracker/1' };
const NOT_PUBLIC = "Its address is neither public nor the store's own";

interface PictureRequest {
  address: string;
  storeUrl: string;
  signal: AbortSignal;
  timeoutMs?: number;
}

/** Sends no key. The store's reply names the address, so it must be public or the store's own, after each redirect too. */
export async function fetchPicture(request: PictureRequest): Promise<Buffer> {
  const { storeUrl, signal, timeoutMs = TIMEOUT_MS } = request;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  try {
    let url = urlOf(request.address, storeUrl);
    for (let redirects = 0; ; redirects++) {
      const response = await get(url, new URL(storeUrl), AbortSignal.any([signal, deadline.signal]));
      const { statusCode = 0, headers } = response;
      if (statusCode === 200) return await boundedBytes(response);
      response.destroy();
      if (statusCode >= 400 || !headers.location || redirects === MAX_REDIRECTS)
        throw new PictureFailure(`Its address answered with HTTP ${statusCode}`);
      url = urlOf(headers.location, url.href);
    }
  } catch (error) {
    signal.throwIfAborted();
    if (deadline.signal.aborted) throw new PictureTimeout('It took too long to fetch');
    throw error instanceof PictureFailure ? error : new PictureFailure('Its address could not be reached');
  } finally {
    clearTimeout(timer);
  }
}

function urlOf(address: string, base: string): URL {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new PictureFailure('Its address is not a web address');
  return url;
}

async function get(url: URL, store: URL, signal: AbortSignal): Promise<http.IncomingMessage> {
  // `host` holds the port, so the store's machine cannot be asked for its other services.
  const isOwn = url.host === store.host;
  const literal = url.hostname.replace(/^\[|\]$/g, '');
  if (!isOwn && isIP(literal) && !isPublicAddress(literal)) throw new PictureFailure(NOT_PUBLIC);
  const options = { headers: HEADERS, signal, agent: false, ...(!isOwn && { lookup: lookUpPublic }) };
  const sent = (url.protocol === 'https:' ? https : http).get(url, options);
  // An error after the reply has begun also ends its body, which is where it is handled.
  sent.on('error', () => {});
  const [response] = (await once(sent, 'response')) as [http.IncomingMessage];
  return response;
}

/** The connection uses the very addresses that were checked, so a name cannot change its answer in between. */
const lookUpPublic: LookupFunction = (hostname, options, done) =>
  lookup(hostname, options, (error, found, family) => {
    if (error) return done(error, found, family);
    const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
    done(addresses.every(isPublicAddress) ? null : new PictureFailure(NOT_PUBLIC), found, family);
  });

async function boundedBytes(response: http.IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > FILE_RULES.picture.maxBytes) throw new PictureFailure(FILE_RULES.picture.tooLarge);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
