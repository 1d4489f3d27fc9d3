import { createHash } from 'node:crypto';
import type { Context, Middleware } from 'koa';
import helmet from 'koa-helmet';
import type { Logger } from 'pino';
import { PUBLIC_PAGE } from '#shared-types/public/addresses.ts';
import { HttpError } from './errors.ts';

/** Strict headers everywhere. Only customer pages may be framed, so that a shop can embed them in its store. */
export function securityHeaders(inlineScripts: string[]): Middleware {
  const hashes = inlineScripts.map(
    (script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  );
  const headersFor = (isPublic: boolean): Middleware =>
    helmet({
      contentSecurityPolicy: {
        // Helmet's defaults include upgrade-insecure-requests, which breaks plain HTTP.
        useDefaults: false,
        directives: {
          defaultSrc: ["'self'"],
          scriptSrc: ["'self'", "'wasm-unsafe-eval'", ...(isPublic ? hashes : [])],
          styleSrc: ["'self'", "'unsafe-inline'"],
          imgSrc: ["'self'", 'data:', 'blob:'],
          mediaSrc: ["'self'", 'blob:'],
          objectSrc: ["'none'"],
          baseUri: ["'none'"],
          formAction: ["'self'"],
          frameAncestors: [isPublic ? '*' : "'none'"],
        },
      },
      xFrameOptions: isPublic ? false : { action: 'deny' },
      // With no-referrer, browsers send "Origin: null" even to ourselves.
      referrerPolicy: { policy: 'same-origin' },
      strictTransportSecurity: { includeSubDomains: false },
    });
  const [forPublic, forStaff] = [headersFor(true), headersFor(false)];
  return (ctx, next) => (PUBLIC_PAGE.test(ctx.path) ? forPublic : forStaff)(ctx, next) as Promise<void>;
}

/** For the staff app, which also answers unknown addresses, even those that look like a customer page's. */
export function forbidFraming(ctx: Context): void {
  const policy = ctx.response.get('Content-Security-Policy');
  ctx.set({
    'Content-Security-Policy': policy.replace('frame-ancestors *', "frame-ancestors 'none'"),
    'X-Frame-Options': 'DENY',
  });
}

/** A browser names the page behind a write. A script sends no `Origin`, and has no victim's cookie to borrow. */
export const refuseCrossSiteWrites: Middleware = async (ctx, next) => {
  if (!['GET', 'HEAD', 'OPTIONS'].includes(ctx.method) && isCrossSite(ctx)) {
    throw new HttpError(401, 'cross_site', "A write from another site's page is not allowed");
  }
  await next();
};

function isCrossSite(ctx: Context): boolean {
  const origin = ctx.get('Origin');
  const site = ctx.get('Sec-Fetch-Site');
  if (site === 'same-origin') return false;
  if (origin === '') return site === 'cross-site' || site === 'same-site';
  return !URL.canParse(origin) || new URL(origin).host !== ctx.host;
}

/** Any site may ask, without credentials. */
export const openToAnySite: Middleware = async (ctx, next) => {
  ctx.set({ 'Access-Control-Allow-Origin': '*', 'Cross-Origin-Resource-Policy': 'cross-origin' });
  await next();
};

export function warnOfUntrustedProxy(log: Logger): Middleware {
  let hasWarned = false;
  return async (ctx, next) => {
    if (!hasWarned && !ctx.app.proxy && (ctx.get('X-Forwarded-For') || ctx.get('Forwarded'))) {
      hasWarned = true;
      log.warn(
        'Requests arrive with forwarded headers, but TRUST_PROXY is 0, as it is by default when HOST is not loopback: all visitors will share one rate limit',
      );
    }
    await next();
  };
}
