import type { Context } from 'koa';
import { displayPath } from '#shared-types/files/file-rules.ts';
import type { PublicContent, PublicSite } from '#shared-types/public/public-page.ts';
import { configuredPublicUrl, DEFAULT_SETTINGS } from '#shared-types/settings/settings.ts';
import { dateIn } from '#shared-types/values/calendar-date.ts';
import type { Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { CannotVerify } from './cannot-verify.ts';
import { readLookupContext, type LookupContext } from './lookup-context.ts';

type Answer = PublicContent | { goTo: string };
type Responder = (
  ctx: Context,
  answer: (context: LookupContext) => Promise<Answer>,
  likelyCode?: string,
) => Promise<void>;

export function publicPage(path: Route['path'], handle: Route['handle']): Route {
  return { method: 'GET', path, access: 'public', handle };
}

/** Sends a customer page. A failure of ours must never read as a verdict on the customer's vial. */
export function createResponder(services: Services, site: PublicSite): Responder {
  return async (ctx, answer, likelyCode) => {
    let context: LookupContext | undefined;
    let content: Answer;
    try {
      context = await readLookupContext(services, likelyCode);
      content = await answer(context);
    } catch (error) {
      if (!(error instanceof CannotVerify)) services.log.error({ err: error }, 'A public page failed');
      content = { page: 'unavailable' };
    }
    if ('goTo' in content) return ctx.redirect(content.goTo);

    const settings = context?.settings ?? DEFAULT_SETTINGS;
    const today = context?.today ?? dateIn(settings.timeZone, services.clock());
    const shop = {
      name: settings.shopName,
      logoUrl: settings.logoFile && displayPath(settings.logoFile),
      supportEmail: settings.supportEmail,
      year: Number(today.slice(0, 4)),
      orderLookupNeedsProof: settings.orderLookupNeedsProof,
      publicUrl: configuredPublicUrl(settings),
      hasLibrary: settings.publicLibrary,
    };
    ctx.status = statusOf(content);
    ctx.type = 'html';
    ctx.body = site.render({ shop, content, isFramed: /^i?frame$/.test(ctx.get('Sec-Fetch-Dest')) });
  };
}

function statusOf(content: PublicContent): number {
  switch (content.page) {
    case 'landing':
      return content.problem ? { empty: 400, invalid: 404 }[content.problem] : 200;
    case 'lookup':
      return { found: 200, 'empty-term': 400, 'not-found': 404, limited: 429 }[
        content.outcome?.kind ?? 'found'
      ];
    default:
      return {
        verify: 200,
        library: 200,
        product: 200,
        'invalid-code': 404,
        'not-found': 404,
        unavailable: 503,
      }[content.page];
  }
}
