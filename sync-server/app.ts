import Router from '@koa/router';
import Koa from 'koa';
import { requireDisabled, requireOwner, requireSession, type SessionState } from './access/sessions.ts';
import { serveApp } from './http/app-files.ts';
import { compressStreams, compressText } from './http/compression.ts';
import { HttpError, replyToErrors } from './http/errors.ts';
import type { Access } from './http/route.ts';
import {
  openToAnySite,
  refuseCrossSiteWrites,
  securityHeaders,
  warnOfUntrustedProxy,
} from './http/security.ts';
import { allRoutes } from './routes.ts';
import type { AppParts } from './services.ts';
import type { StorePoller } from './woocommerce/polling/poller.ts';

export function createApp(parts: AppParts, poller: StorePoller): Koa<SessionState> {
  const { services, config, publicSite, appDirectory } = parts;
  const guards: Record<Access, Koa.Middleware[]> = {
    public: [],
    'any-site': [openToAnySite],
    staff: [requireSession(services)] as Koa.Middleware[],
    disabled: [requireDisabled(services)] as Koa.Middleware[],
    owner: [requireSession(services), requireOwner] as Koa.Middleware[],
  };
  const router = new Router<object>();
  for (const { method, path, access, handle } of allRoutes(parts, poller))
    router.register(path, [method], [...guards[access], handle]);

  const app = new Koa<SessionState>({ proxy: config.trustedProxies > 0, maxIpsCount: config.trustedProxies });
  app.on('error', (error: unknown) => services.log.debug({ err: error }, 'A connection failed'));
  app.use(compressStreams);
  app.use(compressText);
  app.use(replyToErrors(services.log));
  app.use(securityHeaders(publicSite.inlineScripts));
  app.use(warnOfUntrustedProxy(services.log));
  app.use(refuseCrossSiteWrites);
  app.use((ctx, next) => {
    // No verdict is ever served from a cache. Files and the app's own code say otherwise for themselves.
    ctx.set('Cache-Control', 'no-store');
    return next();
  });
  app.use(router.routes());
  const appFiles = serveApp(appDirectory);
  app.use((ctx, next) => (/^\/api(\/|$)/i.test(ctx.path) ? next() : (appFiles(ctx, next) as Promise<void>)));
  // A stranger is not told which routes exist.
  app.use(requireSession(services));
  app.use(() => Promise.reject(new HttpError(404, 'not_found', 'There is no such route')));
  return app;
}
