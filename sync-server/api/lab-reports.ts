import { z } from 'zod';
import { LAB_TESTS } from '#shared-types/batches/lab-tests.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { notFound } from '#shared-types/commands/transaction.ts';
import { FILE_RULES, filePath } from '#shared-types/files/file-rules.ts';
import { reportsOf } from '#shared-types/lab-reports/batch-view.ts';
import { addReport, withdrawReport } from '#shared-types/lab-reports/commands.ts';
import { BLANK_REPORT, reportFields, type LabReport } from '#shared-types/lab-reports/lab-report.ts';
import { describeLimit } from '#shared-types/lab-reports/limits.ts';
import { readLimits } from '#shared-types/lab-reports/read-limits.ts';
import { publicBatch } from '#shared-types/public/public-batch.ts';
import { calendarDate } from '#shared-types/values/fields.ts';
import { pick } from '#shared-types/values/objects.ts';
import { newId } from '#shared-types/values/random.ts';
import { execute, executeWithFiles } from '../data/execute.ts';
import { databaseSource } from '../data/rows.ts';
import { formBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { presentResults } from '../verification/present-batch.ts';
import { labTestsOf, resultFields, resultRules } from './batch-body.ts';
import { pageOf, pagingQuery, recordAt } from './lists.ts';
import { messageReply } from './presenters.ts';
import { dateField, requestBody, textField } from './request-fields.ts';

const optionalText = z.string().nullable();

export const labReportReply = z.object({
  id: z.string(),
  batchId: z.string(),
  labName: optionalText,
  reportNumber: optionalText,
  reportDate: optionalText,
  lot: optionalText.describe('The lot that the report prints'),
  labResultsUrl: optionalText,
  fileUrl: optionalText.describe('Always serves a PDF, even if the report is a picture'),
  ...pick(publicBatch.shape, ...(Object.keys(resultFields) as (keyof typeof resultFields)[])),
  limits: z
    .partialRecord(z.enum(LAB_TESTS), z.string())
    .describe('What each result was held to, such as "at least 95%"'),
  withdrawnAt: z.iso.datetime().nullable(),
  createdAt: z.iso.datetime(),
});
type LabReportReply = z.infer<typeof labReportReply>;

const rules = {
  labName: reportFields.shape.labName,
  reportNumber: reportFields.shape.labReportNumber,
  reportDate: calendarDate('Report date').nullable(),
  lot: reportFields.shape.printedLot,
  labResultsUrl: reportFields.shape.labResultsUrl,
  ...resultRules,
};

// The command would name these three by its own fields, which a caller does not know.
const reportBody = requestBody({
  labName: textField,
  reportNumber: textField.pipe(rules.reportNumber.optional()),
  reportDate: dateField.pipe(rules.reportDate.optional()),
  lot: textField.pipe(rules.lot.optional()),
  labResultsUrl: textField,
  ...resultFields,
});

export function labReportRoutes(services: Services): Route[] {
  return [
    route('GET /api/batches/:id/reports', {
      access: 'owner',
      id: 'listLabReports',
      summary: "List a batch's lab reports, newest first, withdrawn ones too",
      query: pagingQuery,
      reply: z.array(labReportReply),
      handle: async (ctx, { query }) =>
        pageOf(query, await reportsAt(databaseSource(services.db), ctx.params.id)).map(present),
    }),

    route('POST /api/batches/:id/reports', {
      access: 'owner',
      id: 'addLabReport',
      summary: 'Add a lab report to a batch',
      description:
        'A figure with no pass flag gets its mark from the limit. A pass outside the limit is refused.',
      body: formBody(reportBody, { rules, files: { file: FILE_RULES.labReport } }),
      status: 201,
      reply: labReportReply,
      handle: (ctx, { body: { fields, files } }) =>
        executeWithFiles(services, ctx.state.author, Object.values(files), async (writer) => {
          const id = newId();
          const batch = await recordAt(writer.rows, 'batches', ctx.params.id);
          await writer.run(addReport, {
            id,
            batchId: batch.id,
            labName: fields.labName,
            labReportNumber: fields.reportNumber,
            labResultsDate: fields.reportDate,
            labResultsUrl: fields.labResultsUrl,
            printedLot: fields.lot,
            coaFile: files.file?.id,
            ...labTestsOf(fields, BLANK_REPORT, await readLimits(writer.rows, batch.peptideId)),
          });
          return present(await recordAt(writer.rows, 'labReports', id));
        }),
    }),

    route('DELETE /api/batches/:id/reports/:reportId', {
      access: 'owner',
      id: 'withdrawLabReport',
      summary: 'Withdraw a mistaken lab report, which only staff then see',
      reply: messageReply,
      handle: (ctx) =>
        execute(services, ctx.state.author, async (writer) => {
          const report = (await reportsAt(writer.rows, ctx.params.id)).find(
            ({ id }) => id === ctx.params.reportId,
          );
          if (!report) throw new Refusal('not_found', notFound('labReports'));
          await writer.run(withdrawReport, { id: report.id });
          return { message: 'Lab report withdrawn' };
        }),
    }),
  ];
}

async function reportsAt(source: RowSource, batchId: string | undefined): Promise<LabReport[]> {
  return reportsOf(source, await recordAt(source, 'batches', batchId));
}

function present(report: LabReport): LabReportReply {
  const limits = LAB_TESTS.flatMap((test) => {
    const limit = report.limits[test];
    return limit ? [[test, describeLimit(test, limit)] as const] : [];
  });
  return {
    id: report.id,
    batchId: report.batchId,
    labName: report.labName || null,
    reportNumber: report.labReportNumber || null,
    reportDate: report.labResultsDate,
    lot: report.printedLot || null,
    labResultsUrl: report.labResultsUrl || null,
    fileUrl: report.coaFile && filePath(report.coaFile),
    ...presentResults(report),
    limits: Object.fromEntries(limits),
    withdrawnAt: report.withdrawnAt,
    createdAt: report.createdAt,
  };
}
