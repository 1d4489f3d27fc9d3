import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Middleware } from 'koa';
import compress from 'koa-compress';

const MIN_BYTES = 1024;
/** Up to here, compressing takes less time than handing the work to a thread. */
const SMALL_BYTES = 32 * 1024;

const { BROTLI_PARAM_QUALITY, BROTLI_PARAM_SIZE_HINT } = zlib.constants;
const brotliCompress = promisify(zlib.brotliCompress);
const gzip = promisify(zlib.gzip);

/** Files and exports, as they flow. It leaves alone what `compressText` has done. */
export const compressStreams = compress({ threshold: MIN_BYTES, deflate: false, zstd: false });

/** Pages and JSON, in one step. A stream costs a small page more than its compression does, and JSON a second encoding. */
export const compressText: Middleware = async (ctx, next) => {
  await next();
  const body: unknown = ctx.body;
  const text = isJson(body) ? JSON.stringify(body) : body;
  if (typeof text !== 'string') return;
  const bytes = Buffer.from(text);
  const encoding = bytes.length >= MIN_BYTES && ENCODINGS.find((each) => ctx.acceptsEncodings(each));
  ctx.body = encoding ? await COMPRESSORS[encoding](bytes) : bytes;
  if (encoding) ctx.set('Content-Encoding', encoding);
};

const ENCODINGS = ['br', 'gzip'] as const;

/** A large reply gets a low level: a page of a pull comes out a twentieth larger, in a third of the time. */
const COMPRESSORS = {
  br(bytes: Buffer): Buffer | Promise<Buffer> {
    return bytes.length <= SMALL_BYTES
      ? zlib.brotliCompressSync(bytes, {
          params: { [BROTLI_PARAM_QUALITY]: 4, [BROTLI_PARAM_SIZE_HINT]: bytes.length },
        })
      : brotliCompress(bytes, { params: { [BROTLI_PARAM_QUALITY]: 1 }, chunkSize: 256 * 1024 });
  },
  gzip(bytes: Buffer): Buffer | Promise<Buffer> {
    return bytes.length <= SMALL_BYTES
      ? zlib.gzipSync(bytes)
      : gzip(bytes, { level: 2, chunkSize: 256 * 1024 });
  },
};

function isJson(body: unknown): boolean {
  return Array.isArray(body) || (body instanceof Object && Object.getPrototypeOf(body) === Object.prototype);
}
