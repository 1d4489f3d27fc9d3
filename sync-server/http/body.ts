import type { Context } from 'koa';
import getRawBody, { type RawBodyError } from 'raw-body';
import { MAX_JSON_BYTES } from '#shared-types/sync/protocol.ts';
import { parseJson } from '#shared-types/values/parse-json.ts';
import { HttpError } from './errors.ts';

const MAX_JSON_DEPTH = 32;

type RequestContext = Pick<Context, 'req' | 'request'>;

/** The exact bytes of a request, as a signature or a hash needs them. */
export async function readBytes(ctx: RequestContext, maxBytes: number, tooLarge: string): Promise<Buffer> {
  try {
    return await getRawBody(ctx.req, { length: ctx.request.length, limit: maxBytes });
  } catch (error) {
    if ((error as RawBodyError).status !== 413)
      throw new HttpError(400, 'invalid', 'The request was cut short');
    // The rest is read and dropped, so that the sender can still read the reply.
    ctx.req.resume();
    throw new HttpError(413, 'too_large', tooLarge);
  }
}

/** The request's JSON, whatever content type it claims. An empty body is an empty object. */
export async function readJson(ctx: RequestContext, maxBytes = MAX_JSON_BYTES): Promise<unknown> {
  const text = new TextDecoder().decode(
    await readBytes(ctx, maxBytes, `The request must be less than ${maxBytes / 2 ** 20}MB`),
  );
  if (text.trim() === '') return {};
  const value = parseJson(text);
  if (value === undefined) throw new HttpError(400, 'invalid_json', 'The request body is not valid JSON');
  if (isDeeperThan(MAX_JSON_DEPTH, value))
    throw new HttpError(400, 'invalid_json', `JSON may nest at most ${MAX_JSON_DEPTH} levels deep`);
  return value;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(levels - 1, child));
}
