import type { Context } from 'koa';
import { displayPath } from '#shared-types/files/file-rules.ts';
import type { PublicContent, PublicSite } from '#shared-types/public/public-page.ts';
import { DEFAULT_SETTINGS, readSettings, type Settings } from '#shared-types/settings/settings.ts';
import { dateIn, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import type { PublicRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { databaseSource } from '../store/rows.ts';
import { findPublicBatch } from './find-batch.ts';

const STATUS: Partial<Record<PublicContent['page'], number>> = {
  'invalid-code': 404,
  'not-found': 404,
  unavailable: 503,
};

export function addPublicPages(router: PublicRouter, { db, clock, log }: Services, site: PublicSite): void {
  /** A failure of ours must never read as a verdict on the customer's vial. */
  async function respond(
    ctx: Context,
    contentFor: (today: CalendarDate) => Promise<PublicContent>,
  ): Promise<void> {
    let settings: Settings = DEFAULT_SETTINGS;
    let content: PublicContent;
    try {
      settings = await readSettings(databaseSource(db));
      content = await contentFor(dateIn(settings.timeZone, clock()));
    } catch (error) {
      log.error({ err: error }, 'A public page failed');
      content = { page: 'unavailable' };
    }
    const shop = {
      name: settings.shopName,
      logoUrl: settings.logoFile && displayPath(settings.logoFile),
      supportEmail: settings.supportEmail,
      year: Number(dateIn(settings.timeZone, clock()).slice(0, 4)),
    };
    ctx.status = STATUS[content.page] ?? 200;
    ctx.type = 'html';
    ctx.body = site.render({ shop, content, isFramed: /^i?frame$/.test(ctx.get('Sec-Fetch-Dest')) });
  }

  router.get(['/verify/*code', '/v/*code'], (ctx) =>
    respond(ctx, async (today) => {
      const code = ctx.params.code ?? '';
      // A code may itself end in a slash, so the address as it stands is tried first.
      const batch =
        (await findPublicBatch(db, code, today)) ??
        (code.endsWith('/') ? await findPublicBatch(db, code.slice(0, -1), today) : undefined);
      return batch ? { page: 'verify', batch } : { page: 'invalid-code', code };
    }),
  );

  router.get(['/verify/', '/v/'], (ctx) => respond(ctx, () => Promise.resolve({ page: 'not-found' })));
}
