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

const flag = (name: string): z.ZodType<boolean, string | undefined> =>
  z.stringbool({ error: `${name} must be true or false` }).default(false);

/** The fields beside `file`, in the form or in the query. */
export const importFields = z.object({
  dryRun: flag('dryRun').describe('Check and preview the file, and save nothing'),
  dateOrder: z
    .string()
    .toLowerCase()
    .pipe(z.enum(DATE_ORDERS, 'dateOrder must be mdy (month first) or dmy (day first)'))
    .optional()
    .describe('How to read a date such as 01/11/2026: mdy (month first) or dmy (day first)'),
  progress: flag('progress').describe('Answer with one JSON event a line, of which the last is the outcome'),
});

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
});
export type ImportReport = z.infer<typeof importReport>;

/** One date of the file, spelled out both ways. */
const dateQuestion = z.object({ row: z.int(), written: z.string(), mdy: z.string(), dmy: z.string() });
export type DateQuestion = z.infer<typeof dateQuestion>;

export const importRefusal = errorReply.extend({
  problems: z.array(remark).optional(),
  problemCount: z.int().optional(),
  ignoredColumns: z.array(z.string()).optional(),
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
