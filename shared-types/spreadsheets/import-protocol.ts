import { z } from 'zod';
import { errorReply } from '../sync/protocol.ts';
import { counted } from '../values/words.ts';
import { SHEET_KINDS } from './columns.ts';

export const IMPORT_LIMITS = {
  megabytes: 25,
  unpackedMegabytes: 100,
  rows: 200_000,
  columns: 200,
  /** These two count empty ones too, over all of a workbook's sheets. */
  cells: 10_000_000,
  spannedRows: 1_500_000,
  sheets: 1000,
  /** As in Excel. */
  cellCharacters: 32_767,
  rowMegabytes: 1,
  workbookMemoryMegabytes: 512,
  /** Checking stops here. */
  problems: 20_000,
};
export const MEGABYTE = 1024 * 1024;
export const FILE_TOO_LARGE = `The file must be at most ${IMPORT_LIMITS.megabytes}MB. Split it into smaller files.`;

export const sheetKind = z.enum(SHEET_KINDS);

export const DATE_ORDERS = ['mdy', 'dmy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** The encodings of text files, with the names that a person knows them by. */
export const ENCODINGS = {
  'utf-8': 'Unicode',
  'utf-16': 'Unicode',
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  macroman: 'Western European, from a Mac',
  cp932: 'Japanese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  cp949: 'Korean',
};
export type Encoding = keyof typeof ENCODINGS;
export const ENCODING_NAMES = Object.keys(ENCODINGS) as Encoding[];

/** A form's fields are text, so a list or an object comes as JSON. */
function asJson<Value>(schema: z.ZodType<Value>, error: string): z.ZodType<Value, string> {
  return z.string(error).transform((text, context) => {
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      context.addIssue(error);
      return z.NEVER;
    }
  });
}

/** By a column's number from 1, the field that it fills, or null to leave it out. */
const columnChoices = z.record(z.string().regex(/^[1-9]\d*$/), z.string().nullable());
export type ColumnChoices = z.infer<typeof columnChoices>;

const flag = (name: string): z.ZodType<boolean, string | undefined> =>
  z.stringbool({ error: `${name} must be true or false` }).default(false);

/** What a person can settle about how a file is read. */
const readingChoices = z.object({
  dateOrder: z
    .string()
    .toLowerCase()
    .pipe(z.enum(DATE_ORDERS, 'dateOrder must be mdy (month first) or dmy (day first)'))
    .optional()
    .describe('How to read a date such as 01/11/2026: mdy (month first) or dmy (day first)'),
  columns: asJson(columnChoices, 'columns must be JSON such as {"1":"orderNumber","4":null}')
    .optional()
    .describe('JSON: by column number from 1, the field to read it as, or null to leave it out'),
  encoding: z
    .string()
    .toLowerCase()
    .pipe(z.enum(ENCODING_NAMES, `encoding must be one of: ${ENCODING_NAMES.join(', ')}`))
    .optional()
    .describe('The encoding of a text file, such as windows-1250'),
  sheet: z
    .string('sheet must be the name of one sheet')
    .optional()
    .describe('The sheet of a workbook to read'),
  skipRows: asJson(z.array(z.int()), 'skipRows must be JSON such as [3,7]')
    .optional()
    .describe('JSON: the numbers of rows to leave out'),
});
export type ReadingChoices = z.output<typeof readingChoices>;

/** The fields beside `file`, in the form or in the query. */
export const importFields = z.object({
  dryRun: flag('dryRun').describe('Check and preview the file, and save nothing'),
  ...readingChoices.shape,
  progress: flag('progress').describe('Answer with one JSON event a line, of which the last is the outcome'),
});

/** How the file was read. */
const reading = z.object({
  encoding: z.object({ name: z.string(), isGuessed: z.boolean() }).optional(),
  sheet: z.object({ name: z.string(), among: z.array(z.string()) }).optional(),
  columns: z.array(
    z.object({
      number: z.int(),
      heading: z.string(),
      /** Null if the column is not imported. */
      field: z.string().nullable(),
      /** Its first filled cell. */
      example: z.string(),
      /** Why it is not read as its heading might suggest. */
      remark: z.string().optional(),
    }),
  ),
});
export type Reading = z.infer<typeof reading>;

/** Rows are numbered as a spreadsheet shows them. `column` is the file's own heading. */
const remark = z.object({ row: z.int().optional(), column: z.string().optional(), message: z.string() });
export type Remark = z.infer<typeof remark>;

/** Counts are of records, and are complete. Lists hold only their first entries. */
export const importReport = z.object({
  kind: sheetKind,
  dryRun: z.boolean(),
  rows: z.int(),
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  changes: z.array(
    z.object({ row: z.int(), action: z.enum(['create', 'update']), record: z.string(), details: z.string() }),
  ),
  /** What was skipped, assumed, or kept as the shop has it. */
  notes: z.array(remark),
  noteCount: z.int(),
  ignoredColumns: z.array(z.string()),
  reading,
});
export type ImportReport = z.infer<typeof importReport>;

/** One date of the file, spelled out both ways. */
const dateQuestion = z.object({ row: z.int(), written: z.string(), mdy: z.string(), dmy: z.string() });
export type DateQuestion = z.infer<typeof dateQuestion>;

export const importRefusal = errorReply.extend({
  problems: z.array(remark).optional(),
  problemCount: z.int().optional(),
  ignoredColumns: z.array(z.string()).optional(),
  reading: reading.optional(),
  dateQuestion: dateQuestion.optional(),
});
export type ImportRefusal = z.infer<typeof importRefusal>;

const importProgress = z.object({ stage: z.enum(['checking', 'saving']), done: z.int(), total: z.int() });
export type ImportProgress = z.infer<typeof importProgress>;

/** A line of the reply when `progress` is asked for. */
export const importEvent = z.union([
  z.object({ progress: importProgress }),
  z.object({ report: importReport }),
  z.object({ refusal: importRefusal }),
]);
export type ImportEvent = z.infer<typeof importEvent>;
export type ImportOutcome = Exclude<ImportEvent, { progress: ImportProgress }>;

export function problemsInWords(count: number): string {
  return `${counted(count, 'problem')}${count >= IMPORT_LIMITS.problems ? ' or more' : ''}`;
}
