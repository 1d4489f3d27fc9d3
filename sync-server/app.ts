import Router from '@koa/router';
import Koa from 'koa';
import type { PublicSite } from '#shared-types/public/public-page.ts';
import { addAccessRoutes } from './access/access-routes.ts';
import { addSessionRoutes } from './access/session-routes.ts';
import { requireSession } from './access/sessions.ts';
import { addRestRoutes } from './api/routes.ts';
import { addBackupRoutes } from './backup/routes.ts';
import type { Config } from './config.ts';
import { addDownloadRoutes } from './files/downloads.ts';
import { addUploadRoute } from './files/upload-route.ts';
import { serveApp } from './http/app-files.ts';
import { compressStreams, compressText } from './http/compression.ts';
import { HttpError, replyToErrors } from './http/errors.ts';
import type { AdminRouter, AdminState, PublicRouter } from './http/routers.ts';
import { refuseCrossSiteWrites, securityHeaders, warnOfUntrustedProxy } from './http/security.ts';
import { addRecoveryRoutes, addReturnLogRoute } from './recovery/routes.ts';
import type { Services } from './services.ts';
import { addSpreadsheetRoutes } from './spreadsheets/routes.ts';
import { addSyncRoutes } from './sync/routes.ts';
import { addVerificationApi } from './verification/api-routes.ts';
import { addPublicPages } from './verification/page-routes.ts';
import { addConnectionRoutes } from './woocommerce/connection-routes.ts';
import { addStoreOrderRoutes } from './woocommerce/order-routes.ts';
import { StorePoller } from './woocommerce/poller.ts';
import { addWebhookRoute } from './woocommerce/webhook-route.ts';

export interface AppParts {
  services: Services;
  config: Config;
  publicSite: PublicSite;
  /** The built tablet app. */
  appDirectory: string;
}

export function createApp(
  { services, config, publicSite, appDirectory }: AppParts,
  poller = new StorePoller(services, config),
): Koa<AdminState> {
  const open: PublicRouter = new Router();
  open.get('/healthz', async (ctx) => {
    await services.db.raw('select 1');
    ctx.body = { status: 'ok' };
  });
  addSessionRoutes(open, services);
  addReturnLogRoute(open, services);
  addDownloadRoutes(open, services.db);
  addVerificationApi(open, services);
  addPublicPages(open, services, publicSite);
  addWebhookRoute(open, services, poller);

  const admin: AdminRouter = new Router();
  addSyncRoutes(admin, services);
  addRecoveryRoutes(admin, services);
  addUploadRoute(admin, services);
  addRestRoutes(admin, services);
  addStoreOrderRoutes(admin, services, poller);
  addConnectionRoutes(admin, poller);
  addSpreadsheetRoutes(admin, services);
  addAccessRoutes(admin, services, config);
  addBackupRoutes(admin, services, config);

  const app = new Koa<AdminState>({ proxy: config.trustedProxies > 0, maxIpsCount: config.trustedProxies });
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
  app.use(open.routes());
  const appFiles = serveApp(appDirectory);
  app.use((ctx, next) => (/^\/api(\/|$)/i.test(ctx.path) ? next() : (appFiles(ctx, next) as Promise<void>)));
  app.use(requireSession(services));
  app.use(admin.routes());
  app.use(() => Promise.reject(new HttpError(404, 'not_found', 'There is no such route')));
  return app;
}
