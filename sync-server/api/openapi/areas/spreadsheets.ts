import {
  IMPORT_LIMITS,
  importFields,
  importRefusal,
  importReport,
  sheetKind,
} from '#shared-types/spreadsheets/import-protocol.ts';
import type { Area } from '../operation.ts';

const BY_KIND = { path: { kind: sheetKind }, errors: { 404: 'There is no such kind' } };

export const spreadsheets: Area = {
  name: 'Spreadsheets',
  description: 'Whole tables, in and out.',
  operations: {
    'POST /api/import/{kind}': {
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
        files: { file: `A CSV or XLSX file of up to ${IMPORT_LIMITS.megabytes}MB` },
      },
      reply: importReport,
      refusal: importRefusal,
    },
    'GET /api/export/{kind}.csv': {
      ...BY_KIND,
      id: 'exportCsv',
      summary: 'Export a table as CSV',
      reply: { mediaType: 'text/csv' },
    },
  },
};
