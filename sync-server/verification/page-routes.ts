import { verifyPath } from '#shared-types/batches/verify-url.ts';
import { slipPath, slipTokenIn } from '#shared-types/orders/slip-url.ts';
import type { LookupOutcome, LookupQuery } from '#shared-types/public/lookup.ts';
import type { PublicContent, PublicSite } from '#shared-types/public/public-page.ts';
import type { Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { findBatchResult } from './find-batch.ts';
import { createOrderLookup, lookUpSlip } from './find-order.ts';
import type { LookupContext } from './lookup-context.ts';
import { createResponder, publicPage } from './respond.ts';
import { outcomeOfOrder, search } from './search.ts';
import { suggestBatch } from './suggest.ts';

export function pageRoutes(services: Services, site: PublicSite): Route[] {
  const respond = createResponder(services, site);
  const lookUpOrder = createOrderLookup(services.db);

  return [
    publicPage(['/verification', '/verify-batch', '/verify', '/v'], (ctx) =>
      respond(ctx, async (context) => {
        const code = new URLSearchParams(ctx.querystring).get('code')?.trim();
        if (code === undefined) return { page: 'landing', code: '' };
        if (code === '') return { page: 'landing', code, problem: 'empty' };
        const result = await findBatchResult(context, code);
        if (result) return { goTo: verifyPath(result.batch.batchCode) };
        const token = slipTokenIn(code);
        if (token) return { goTo: slipPath(token) };
        return { page: 'landing', code, problem: 'invalid', suggestion: await suggestBatch(context, code) };
      }),
    ),

    publicPage(['/verify/*code', '/v/*code'], (ctx) => {
      const code = ctx.params.code ?? '';
      return respond(ctx, (context) => verifyPage(context, code), code);
    }),

    publicPage(['/coa-lookup', '/o'], (ctx) =>
      respond(ctx, async (context) => {
        const given = new URLSearchParams(ctx.querystring);
        const query: LookupQuery = {
          type: given.get('type') === 'batch' ? 'batch' : 'order',
          q: given.get('q')?.trim() ?? '',
          email: given.get('email') ?? '',
        };
        if (!given.has('q')) return { page: 'lookup', query };
        const token = slipTokenIn(query.q);
        if (token) return { goTo: slipPath(token) };
        const outcome = await search(context, query, (orderNumber) =>
          lookUpOrder(context, ctx, { orderNumber, email: query.email }),
        );
        return { page: 'lookup', query, outcome };
      }),
    ),

    publicPage('/o/*token', (ctx) =>
      respond(ctx, async (context) => {
        const token = slipTokenIn(ctx.path);
        const results = token === undefined ? undefined : await lookUpSlip(context, token);
        const outcome: LookupOutcome = results
          ? outcomeOfOrder(results)
          : { kind: 'not-found', problem: 'unknown-slip' };
        return { page: 'lookup', query: { type: 'order', q: '', email: '' }, outcome };
      }),
    ),
  ];
}

async function verifyPage(context: LookupContext, code: string): Promise<PublicContent> {
  // A code may itself end in a slash, so the address as it stands is tried first.
  const result =
    (await findBatchResult(context, code)) ??
    (code.endsWith('/') ? await findBatchResult(context, code.slice(0, -1)) : undefined);
  if (result) return { page: 'verify', batch: result.batch };
  return { page: 'invalid-code', code, suggestion: await suggestBatch(context, code) };
}
