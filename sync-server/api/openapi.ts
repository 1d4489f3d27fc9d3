import type { AdminRouter } from '../http/routers.ts';
import { openApiDocument } from './openapi/document.ts';

export function addOpenApiRoute(router: AdminRouter): void {
  let document: object | undefined;
  router.get('/api/openapi.json', (ctx) => {
    ctx.body = document ??= openApiDocument();
  });
}
