import { Readable } from 'node:stream';
import type { Middleware } from 'koa';
import type { Logger } from 'pino';
import { isDiskFull } from '#db/disk.ts';
import { isOutage } from '#db/outage.ts';
import { Refusal, Warned, type RefusalCode } from '#shared-types/commands/refusal.ts';
import type { ErrorReply } from '#shared-types/sync/protocol.ts';

export class HttpError extends Error {
  readonly status: number;
  readonly code: string;
  readonly field: string | undefined;

  constructor(status: number, code: string, message: string, field?: string) {
    super(message);
    this.status = status;
    this.code = code;
    this.field = field;
  }
}

const REFUSAL_STATUS: Record<RefusalCode, number> = {
  invalid: 400,
  forbidden: 403,
  not_found: 404,
  duplicate_code: 409,
  duplicate: 409,
  in_use: 409,
  changed: 409,
};

/** How the OpenAPI document describes the 409 that answers a `Warned`. */
export const WARNING = 'Something calls for a warning (`warning`). Send `force` to record it anyway';

function asHttpError(error: unknown): HttpError | undefined {
  if (error instanceof HttpError) return error;
  if (error instanceof Refusal)
    return new HttpError(REFUSAL_STATUS[error.code], error.code, error.message, error.field);
  if (error instanceof Warned)
    return new HttpError(409, 'warning', `${error.message} Send "force": true to record it anyway.`);
  return undefined;
}

/** What to say of an error that is no fault of the request's. */
export function serverFailure(error: unknown): HttpError {
  if (isDiskFull(error))
    return new HttpError(
      503,
      'disk_full',
      "The server's disk is full. Free some space on it, then try again.",
    );
  return isOutage(error)
    ? new HttpError(503, 'unavailable', 'The server cannot reach its database. Please try again shortly.')
    : new HttpError(500, 'server_error', 'The server failed. Please try again.');
}

export function replyToErrors(log: Logger): Middleware {
  return async (ctx, next) => {
    // The route's pattern, never the address, which can hold an order number or an email.
    const report = (error: unknown, message: string): void =>
      log.error({ err: error, method: ctx.method, route: ctx.routerPath as unknown }, message);
    try {
      await next();
      if (!(ctx.body instanceof Readable)) return;
      ctx.body.once('error', (error) => {
        // A caller who leaves also ends the stream with an error, and that is no fault of the server's.
        if (ctx.req.socket.destroyed) return;
        report(error, 'A reply failed part-way');
        // Broken off, so that the part that was sent cannot pass for the whole.
        ctx.res.destroy();
      });
    } catch (error) {
      const known = asHttpError(error);
      if (!known) report(error, 'A request failed');
      const { status, code, message, field } = known ?? serverFailure(error);
      ctx.status = status;
      ctx.set('Cache-Control', 'no-store');
      ctx.body = { code, message, field } satisfies ErrorReply;
    }
  };
}
