import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { addBatchRoutes } from './batches.ts';
import { addInventoryRoutes } from './inventory.ts';
import { addLineItemRoutes } from './line-items.ts';
import { addOpenApiRoute } from './openapi.ts';
import { addStatsRoute } from './stats.ts';
import { addTracingRoutes } from './tracing.ts';
import { addPeptideRoutes } from './peptides.ts';
import { addTrackingRoutes } from './tracking.ts';

export function addRestRoutes(router: AdminRouter, services: Services): void {
  addPeptideRoutes(router, services);
  addBatchRoutes(router, services);
  addTrackingRoutes(router, services);
  addInventoryRoutes(router, services);
  addStatsRoute(router, services);
  addLineItemRoutes(router, services);
  addTracingRoutes(router, services);
  addOpenApiRoute(router);
}
