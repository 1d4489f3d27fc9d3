import { parseJson } from '#shared-types/values/parse-json.ts';
import { fieldsOf } from '../orders/read-order.ts';

export interface StoreReply {
  /** The status that the store meant, which an error object tells even when PHP has lost the real one. */
  status: number;
  headers: Headers;
  /** Undefined unless the body held JSON. */
  json: unknown;
  error: { code: string; message: unknown } | undefined;
}

/** Where a list or an object starts, but not one inside another: a reply that was cut short must not pass. */
const JSON_START = /(?<!":|[,[])(\[\s*[{\]]|\{\s*")/g;
const MAX_STARTS = 20;

export function readReply(
  { status, headers }: Pick<Response, 'status' | 'headers'>,
  body: string,
): StoreReply {
  const json = findJson(body, headers.get('Content-Type')?.includes('json') ?? false);
  const { code, message, data } = fieldsOf(json);
  if (typeof code !== 'string') return { status, headers, json, error: undefined };
  const meant = fieldsOf(data).status;
  const isLost = status === 200 && typeof meant === 'number';
  return { status: isLost ? meant : status, headers, json, error: { code, message } };
}

/** Plugins print before and after the JSON. In what claims to be a page, only JSON that ends the body counts. */
function findJson(body: string, claimsJson: boolean): unknown {
  const end = claimsJson ? Math.max(body.lastIndexOf(']'), body.lastIndexOf('}')) + 1 : body.length;
  let tries = 0;
  for (const { index } of body.matchAll(JSON_START)) {
    const value = parseJson(body.slice(index, end));
    if (value !== undefined || ++tries === MAX_STARTS) return value;
  }
  return undefined;
}
