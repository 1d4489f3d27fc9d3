import { z } from 'zod';
import { verifyPath } from '#shared-types/batches/verify-url.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { LIBRARY_PATH, libraryProduct } from '#shared-types/public/library.ts';
import type { PublicSite } from '#shared-types/public/public-page.ts';
import { matcherOf, searchTextOf } from '#shared-types/search/matcher.ts';
import { pageOf, pagingQuery } from '../api/lists.ts';
import { HttpError } from '../http/errors.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { CANNOT_VERIFY } from '../verification/cannot-verify.ts';
import { findBatchResult } from '../verification/find-batch.ts';
import { readLookupContext } from '../verification/lookup-context.ts';
import { createResponder, publicPage } from '../verification/respond.ts';
import { listedPeptides, peptideAt, readProducts } from './read-library.ts';

const IN_THE_LIST = { size: 5, mostBad: 3 };
const LONGEST_SEARCH = 100;
const pageNumber = z.coerce.number().int().min(1).max(100_000);

export function libraryPages(services: Services, site: PublicSite): Route[] {
  const respond = createResponder(services, site);
  return [
    publicPage(LIBRARY_PATH, (ctx) =>
      respond(ctx, async (context) => {
        if (!context.settings.publicLibrary) return { page: 'not-found' };
        const q = new URLSearchParams(ctx.querystring).get('q')?.trim().slice(0, LONGEST_SEARCH) ?? '';
        const matches = matcherOf(q);
        const named = (await listedPeptides(context.db)).filter((each) =>
          matches(searchTextOf(productName(each))),
        );
        const lot = named.length === 0 && q !== '' ? await findBatchResult(context, q) : undefined;
        if (lot) return { goTo: verifyPath(lot.batch.batchCode) };
        return {
          page: 'library',
          q,
          products: await readProducts(context, named, IN_THE_LIST),
        };
      }),
    ),

    publicPage(`${LIBRARY_PATH}/*slug`, (ctx) =>
      respond(ctx, async (context) => {
        const page = pageNumber.safeParse(new URLSearchParams(ctx.querystring).get('page') ?? 1).data;
        const peptide =
          context.settings.publicLibrary &&
          (await peptideAt(context.db, (ctx.params.slug ?? '').replace(/\/$/, '')));
        const [product] = peptide && page ? await readProducts(context, [peptide], { page }) : [];
        return product && page ? { page: 'product', product, pageNumber: page } : { page: 'not-found' };
      }),
    ),
  ];
}

export function libraryRoute(services: Services): Route {
  return route('GET /api/verification/products', {
    access: 'any-site',
    id: 'listLibrary',
    summary: 'List the products of the COA library, each with the lots of its first page',
    query: pagingQuery,
    reply: z.array(libraryProduct),
    errors: { 404: 'The library is switched off', ...CANNOT_VERIFY },
    async handle(_, { query }) {
      const context = await readLookupContext(services);
      if (!context.settings.publicLibrary)
        throw new HttpError(404, 'not_found', 'This shop has no COA library');
      return readProducts(context, pageOf(query, await listedPeptides(context.db)));
    },
  });
}
