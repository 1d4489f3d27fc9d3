import type { Knex } from 'knex';
import { z } from 'zod';
import {
  PRODUCT_IMPORT_PATH,
  productImportReply,
  productImportRequest,
} from '#shared-types/store/product-import.ts';
import { jsonBody } from '../../http/request-body.ts';
import { route, type Route } from '../../http/route.ts';
import { REPLY_WAIT_MS } from '../../http/wait-at-most.ts';
import type { Services } from '../../services.ts';
import { NEEDS_STORE } from '../client/store-failure.ts';
import type { StorePoller } from '../polling/poller.ts';
import { ImportJobs } from './import-jobs.ts';
import { importProducts } from './import-products.ts';

export function productImportRoute(services: Services, poller: StorePoller): Route {
  const jobs = new ImportJobs(REPLY_WAIT_MS);
  const savedUrl = async (db: Knex): Promise<string | undefined> => (await poller.connection.read(db))?.url;
  return route(`POST ${PRODUCT_IMPORT_PATH}`, {
    access: 'owner',
    id: 'importStoreProducts',
    summary: "Turn the store's products and variations into peptides, linked by id",
    description:
      'Only what is new is added. `answers` settle the products that a dry run left. ' +
      'Long work goes on after a reply with `isFinished: false`: send the same request again to wait for it.',
    query: z.object({ dryRun: z.stringbool('dryRun must be true or false').optional() }),
    body: jsonBody(productImportRequest, { isOptional: true }),
    reply: productImportReply,
    errors: NEEDS_STORE,
    async handle(ctx, { query, body }) {
      const signal = poller.interruption;
      const connection = await poller.connection.mustRead();
      const request = { ...body, dryRun: body.dryRun || query.dryRun === true };
      const run = { services, author: ctx.state.author, storeUrl: connection.url, savedUrl, signal };
      return jobs.join(JSON.stringify([connection.url, request]), (reply) =>
        importProducts({ ...run, reply }, connection, request),
      );
    },
  });
}
