import { PassThrough, Readable } from 'node:stream';
import type { Logger } from 'pino';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { shopToday } from '#shared-types/settings/shop-today.ts';
import { SHEET_KINDS, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import {
  sheetKind,
  type ImportEvent,
  type ImportOutcome,
  type ImportProgress,
  type ImportRefusal,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { Turns } from '#shared-types/values/turns.ts';
import { HttpError, serverFailure } from '../http/errors.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { databaseSource } from '../store/rows.ts';
import { exportCsv } from './export-rows.ts';
import { importFile } from './import-file.ts';
import { readUpload } from './read-upload.ts';

export function addSpreadsheetRoutes(router: AdminRouter, services: Services): void {
  // Imports take turns, so that only one file at a time is unpacked in memory.
  const turns = new Turns();

  router.post('/api/import/:kind', async (ctx) => {
    const kind = kindAt(ctx.params.kind);
    const { takeBytes, dryRun, progress, ...choices } = await readUpload(ctx);
    function start(onProgress: (progress: ImportProgress) => void): Promise<ImportOutcome> {
      const request = { kind, dryRun, choices, author: ctx.state.author, onProgress };
      return turns.take(async () => importFile(services, { ...request, bytes: await takeBytes() }));
    }

    if (!progress) {
      const outcome = await start(() => {});
      ctx.status = 'report' in outcome ? 200 : 400;
      ctx.body = 'report' in outcome ? outcome.report : outcome.refusal;
      return;
    }
    // The import goes on if the listener leaves.
    const events = new PassThrough();
    const line = (event: ImportEvent): string => `${JSON.stringify(event)}\n`;
    void start((step) => events.write(line({ progress: step })))
      .catch((error: unknown) => ({ refusal: refusalFor(error, services.log) }))
      .then((outcome) => events.end(line(outcome)));
    // Neither compression nor a proxy may hold the lines back.
    ctx.compress = false;
    ctx.set('X-Accel-Buffering', 'no');
    ctx.type = 'application/x-ndjson';
    ctx.body = events;
  });

  router.get('/api/export/:kind.csv', async (ctx) => {
    const kind = kindAt(ctx.params.kind);
    ctx.attachment(`${kind}-${await shopToday(databaseSource(services.db), services.clock())}.csv`);
    ctx.body = Readable.from(exportCsv(services.db, kind), { objectMode: false });
  });
}

function kindAt(name: string | undefined): SheetKind {
  const { data } = sheetKind.safeParse(name);
  if (!data) throw new HttpError(404, 'not_found', `The kind must be one of: ${SHEET_KINDS.join(', ')}`);
  return data;
}

/** Once progress has been sent, a failure can no longer be a status. */
function refusalFor(error: unknown, log: Logger): ImportRefusal {
  if (error instanceof HttpError || error instanceof Refusal)
    return { code: error.code, message: error.message, field: error.field };
  log.error({ err: error }, 'An import failed');
  const { code, message } = serverFailure(error);
  return { code, message: `${message} Running the import again saves nothing twice.` };
}
