import type { AdminRouter, PublicRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import type { Config } from '../config.ts';

/** Not built yet. */
export function addBackupRoutes(
  _routers: { open: PublicRouter; admin: AdminRouter },
  _services: Services,
  _config: Config,
): void {}
