import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';

/** Not built yet. */
export function addStatsRoute(_router: AdminRouter, _services: Services): void {}
