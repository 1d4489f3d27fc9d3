import type { Middleware } from 'koa';
import { BATCH_CODE_NOT_FOUND } from '#shared-types/batches/batch-code.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import { HttpError } from '../http/errors.ts';
import type { PublicRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { databaseSource } from '../store/rows.ts';
import { shopToday } from '../store/shop-today.ts';
import { findPublicBatch } from './find-batch.ts';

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

export function addVerificationApi(router: PublicRouter, { db, clock }: Services): void {
  async function batchFor(code = ''): Promise<PublicBatch> {
    const batch = await findPublicBatch(db, code, await shopToday(databaseSource(db), clock()));
    if (!batch) throw new HttpError(404, 'not_found', BATCH_CODE_NOT_FOUND);
    return batch;
  }

  router.options(['/api/batches/code/*rest', '/api/verification/*rest'], openToAnyOrigin);

  router.get('/api/batches/code/*code', openToAnyOrigin, async (ctx) => {
    ctx.body = await batchFor(ctx.params.code);
  });

  router.get('/api/verification/batch/*code', openToAnyOrigin, async (ctx) => {
    const batch = await batchFor(ctx.params.code);
    ctx.body = { id: batch.id, source: 'direct', batch };
  });
}
