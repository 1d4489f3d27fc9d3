import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Middleware } from 'koa';
import compress from 'koa-compress';

const MIN_BYTES = 1024;
/** Up to here, compressing takes less time than handing the work to a thread. */
const SMALL_BYTES = 32 * 1024;
const LARGE_CHUNKS = { chunkSize: 256 * 1024 };
const ENCODINGS = ['br', 'gzip'] as const;

const brotliInThread = promisify(zlib.brotliCompress);
const gzipInThread = promisify(zlib.gzip);

/** With the default window of 22 bits, each long download would take tens of megabytes. */
function brotliAt(quality: number): zlib.BrotliOptions {
  const { BROTLI_PARAM_QUALITY, BROTLI_PARAM_LGWIN } = zlib.constants;
  return { params: { [BROTLI_PARAM_QUALITY]: quality, [BROTLI_PARAM_LGWIN]: 19 } };
}

/** Files and exports, as they flow. It leaves alone what `compressText` has done. */
export const compressStreams = compress({
  threshold: MIN_BYTES,
  br: brotliAt(4),
  deflate: false,
  zstd: false,
});

/** Pages and JSON, in one step. A stream costs a small page more than its compression does, and JSON a second encoding. */
export const compressText: Middleware = async (ctx, next) => {
  await next();
  const body: unknown = ctx.body;
  const text = isJson(body) ? JSON.stringify(body) : body;
  if (typeof text !== 'string') return;
  const bytes = Buffer.from(text);
  const encoding = bytes.length >= MIN_BYTES && ENCODINGS.find((each) => ctx.acceptsEncodings(each));
  ctx.body = encoding ? await compressed(bytes, encoding) : bytes;
  if (encoding) ctx.set('Content-Encoding', encoding);
};

function compressed(bytes: Buffer, encoding: (typeof ENCODINGS)[number]): Buffer | Promise<Buffer> {
  if (bytes.length <= SMALL_BYTES)
    return encoding === 'br' ? zlib.brotliCompressSync(bytes, brotliAt(4)) : zlib.gzipSync(bytes);
  // At a low level a page of a pull comes out a twentieth larger, in a third of the time.
  return encoding === 'br'
    ? brotliInThread(bytes, { ...brotliAt(1), ...LARGE_CHUNKS })
    : gzipInThread(bytes, { level: 2, ...LARGE_CHUNKS });
}

function isJson(body: unknown): boolean {
  return Array.isArray(body) || (body instanceof Object && Object.getPrototypeOf(body) === Object.prototype);
}
