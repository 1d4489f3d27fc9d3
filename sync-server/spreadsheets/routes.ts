import { PassThrough, Readable } from 'node:stream';
import { Mutex } from 'async-mutex';
import type { Logger } from 'pino';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { shopToday } from '#shared-types/settings/read-settings.ts';
import { SHEET_KINDS, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import {
  IMPORT_LIMITS,
  importFields,
  importRefusal,
  importReport,
  sheetKind,
  type ImportEvent,
  type ImportOutcome,
  type ImportProgress,
  type ImportRefusal,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { databaseSource } from '../data/rows.ts';
import { HttpError, serverFailure } from '../http/errors.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { exportCsv } from './export-rows.ts';
import { importFile } from './import-file.ts';
import { readUpload } from './read-upload.ts';

const BY_KIND = { params: { kind: sheetKind }, errors: { 404: 'There is no such kind' } };

export function spreadsheetRoutes(services: Services): Route[] {
  // Only one file at a time is unpacked in memory.
  const imports = new Mutex();
  return [
    route('POST /api/import/:kind', {
      access: 'owner',
      ...BY_KIND,
      id: 'importFile',
      summary: 'Import a spreadsheet',
      description:
        'A file with problems is refused with a list of them. `reading` says how each column was read, and `columns` changes it. ' +
        'With `progress`, the reply is `application/x-ndjson`: ' +
        'lines of `{ progress }`, and then `{ report }` or `{ refusal }`.',
      body: {
        schema: importFields,
        required: ['file'],
        files: { file: { description: `A CSV or XLSX file of up to ${IMPORT_LIMITS.megabytes}MB` } },
        read: async (ctx) => ({ kind: kindAt(ctx.params.kind), ...(await readUpload(ctx)) }),
      },
      reply: importReport,
      refusal: importRefusal,
      async handle(ctx, { body: { kind, takeBytes, dryRun, progress, ...choices } }) {
        function start(onProgress: (progress: ImportProgress) => void): Promise<ImportOutcome> {
          const request = { kind, dryRun, choices, author: ctx.state.author, onProgress };
          return imports.runExclusive(async () =>
            importFile(services, { ...request, bytes: await takeBytes() }),
          );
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
      },
    }),

    route('GET /api/export/:kind.csv', {
      access: 'owner',
      ...BY_KIND,
      id: 'exportCsv',
      summary: 'Export a table as CSV',
      reply: 'text/csv',
      async handle(ctx) {
        const kind = kindAt(ctx.params.kind);
        ctx.attachment(`${kind}-${await shopToday(databaseSource(services.db), services.clock())}.csv`);
        ctx.body = Readable.from(exportCsv(services.db, kind), { objectMode: false });
      },
    }),
  ];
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
