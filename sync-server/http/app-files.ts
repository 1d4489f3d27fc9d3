import { send } from '@koa/send';
import type { Context, Middleware } from 'koa';
import { APP_SCREEN } from '#shared-types/public/addresses.ts';
import { HttpError } from './errors.ts';
import { forbidFraming } from './security.ts';

/** Serves the built tablet app. An unknown address gets the app too, with a 404, and the app says so. */
export function serveApp(directory: string): Middleware {
  return async (ctx) => {
    if (ctx.method !== 'GET' && ctx.method !== 'HEAD')
      throw new HttpError(404, 'not_found', 'There is no such route');
    forbidFraming(ctx);
    const isAsset = ctx.path.startsWith('/assets/');
    if (/^[\w/-]+(\.[\w-]+)+$/.test(ctx.path) && (await sendIfPresent(ctx, directory, ctx.path))) {
      ctx.set('Cache-Control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache, no-transform');
      return;
    }
    if (isAsset || !(await sendIfPresent(ctx, directory, '/index.html')))
      throw new HttpError(404, 'not_found', 'There is no such file');
    // The service worker checks it by its hash, which a proxy's additions would change.
    ctx.set('Cache-Control', 'no-cache, no-transform');
    if (!APP_SCREEN.test(ctx.path)) ctx.status = 404;
  };
}

async function sendIfPresent(ctx: Context, root: string, path: string): Promise<boolean> {
  try {
    return (await send(ctx, path, { root })) !== undefined;
  } catch (error) {
    if (Number(Reflect.get(error as object, 'status')) < 500) return false;
    throw error;
  }
}
