import { z } from 'zod';
import { BATCH_CODE_NOT_FOUND } from '#shared-types/batches/batch-code.ts';
import { LOOKUP_PROBLEMS } from '#shared-types/public/lookup.ts';
import { publicBatch } from '#shared-types/public/public-batch.ts';
import { verificationResult, type VerificationResult } from '#shared-types/public/verification-result.ts';
import { HttpError } from '../http/errors.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { CANNOT_VERIFY } from './cannot-verify.ts';
import { findBatchResult } from './find-batch.ts';
import { createOrderLookup } from './find-order.ts';
import { readLookupContext } from './lookup-context.ts';

const BY_CODE = {
  params: { code: z.string().describe('A batch code in any letter case, or whatever a label scans as') },
  errors: { 404: 'No batch has this code', ...CANNOT_VERIFY },
};

/** Callers send a JSON content type even on a GET, so their browsers ask first. */
const preflight: Route = {
  method: 'OPTIONS',
  path: ['/api/batches/code/*rest', '/api/verification/*rest'],
  access: 'any-site',
  handle(ctx) {
    ctx.set({
      'Access-Control-Allow-Methods': 'GET',
      'Access-Control-Allow-Headers': 'Content-Type',
      'Access-Control-Max-Age': '86400',
    });
    ctx.status = 204;
  },
};

export function verificationRoutes(services: Services): Route[] {
  const lookUpOrder = createOrderLookup(services.db);

  async function resultFor(code = ''): Promise<VerificationResult> {
    const result = await findBatchResult(await readLookupContext(services, code), code);
    if (!result) throw new HttpError(404, 'not_found', BATCH_CODE_NOT_FOUND);
    return result;
  }

  return [
    preflight,

    route('GET /api/batches/code/*code', {
      access: 'any-site',
      ...BY_CODE,
      id: 'verifyBatch',
      summary: 'Verify a batch',
      reply: publicBatch,
      handle: async (ctx) => (await resultFor(ctx.params.code)).batch,
    }),

    route('GET /api/verification/batch/*code', {
      access: 'any-site',
      ...BY_CODE,
      id: 'lookUpBatch',
      summary: 'Look a batch up, in the shape of an order lookup',
      reply: verificationResult,
      handle: (ctx) => resultFor(ctx.params.code),
    }),

    route('GET /api/verification/order/*number', {
      access: 'any-site',
      id: 'lookUpOrder',
      summary: "List an order's products, each with its batch",
      description:
        "A number alone shows the batches. The order's date, quantities and notes, and the customer's first name, need its email.",
      // If it is given twice, the first counts.
      query: z.object({ email: z.preprocess((given) => [given].flat()[0], z.string()).optional() }),
      reply: z.array(verificationResult),
      errors: {
        404: 'There is no such order (`not_found`), or the number alone shows nothing (`proof_needed`)',
        429: 'Too many lookups came from this address. `Retry-After` gives the seconds to wait',
        ...CANNOT_VERIFY,
      },
      async handle(ctx, { query: { email = '' } }) {
        const orderNumber = ctx.params.number ?? '';
        const found = await lookUpOrder(await readLookupContext(services), ctx, { orderNumber, email });
        if (Array.isArray(found)) return found;
        throw new HttpError(
          404,
          found === 'unknown-order' ? 'not_found' : 'proof_needed',
          LOOKUP_PROBLEMS[found],
        );
      },
    }),
  ];
}
