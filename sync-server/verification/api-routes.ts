import type { Middleware } from 'koa';
import { BATCH_CODE_NOT_FOUND } from '#shared-types/batches/batch-code.ts';
import { LOOKUP_PROBLEMS } from '#shared-types/public/lookup.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { HttpError } from '../http/errors.ts';
import type { PublicRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { findBatchResult } from './find-batch.ts';
import { createOrderLookup } from './find-order.ts';
import { startVisit } from './visit.ts';

/** Any site may ask, without credentials. Callers send a JSON content type even on a GET, hence the preflight. */
const openToAnyOrigin: Middleware = async (ctx, next) => {
  ctx.set({ 'Access-Control-Allow-Origin': '*', 'Cross-Origin-Resource-Policy': 'cross-origin' });
  if (ctx.method !== 'OPTIONS') return next() as Promise<void>;
  ctx.set({
    'Access-Control-Allow-Methods': 'GET',
    'Access-Control-Allow-Headers': 'Content-Type',
    'Access-Control-Max-Age': '86400',
  });
  ctx.status = 204;
};

export function addVerificationApi(router: PublicRouter, services: Services): void {
  const lookUpOrder = createOrderLookup(services.db);

  async function resultFor(code = ''): Promise<VerificationResult> {
    const result = await findBatchResult(await startVisit(services, code), code);
    if (!result) throw new HttpError(404, 'not_found', BATCH_CODE_NOT_FOUND);
    return result;
  }

  router.options(['/api/batches/code/*rest', '/api/verification/*rest'], openToAnyOrigin);

  router.get('/api/batches/code/*code', openToAnyOrigin, async (ctx) => {
    ctx.body = (await resultFor(ctx.params.code)).batch;
  });

  router.get('/api/verification/batch/*code', openToAnyOrigin, async (ctx) => {
    ctx.body = await resultFor(ctx.params.code);
  });

  router.get('/api/verification/order/*number', openToAnyOrigin, async (ctx) => {
    const email = new URLSearchParams(ctx.querystring).get('email') ?? '';
    const found = await lookUpOrder(await startVisit(services), ctx, {
      orderNumber: ctx.params.number ?? '',
      email,
    });
    if (Array.isArray(found)) ctx.body = found;
    else
      throw new HttpError(
        404,
        found === 'unknown-order' ? 'not_found' : 'proof_needed',
        LOOKUP_PROBLEMS[found],
      );
  });
}
