import type { Batch } from '#shared-types/batches/batch.ts';
import { labOutcome, type LabTestName } from '#shared-types/batches/lab-tests.ts';
import { isPastExpiry, type Verdict } from '#shared-types/batches/verdict.ts';
import { displayPath, filePath } from '#shared-types/files/file-rules.ts';
import { reportOfTest } from '#shared-types/lab-reports/batch-view.ts';
import { isStanding, saysAnything, testsIn, type LabReport } from '#shared-types/lab-reports/lab-report.ts';
import { describeLimit } from '#shared-types/lab-reports/limits.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import type { Recall } from '#shared-types/recalls/recall.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';

export interface JudgedBatch {
  batch: Batch;
  peptide: Peptide;
  /** Newest first, withdrawn ones too. */
  reports: LabReport[];
  showsLabName: boolean;
  recall: Recall | undefined;
  verdict: Verdict;
  /** Like the recall, those of the batch that gives the verdict. */
  failedTests: LabTestName[];
  /** The code that the customer holds, when more than one batch answers to it. */
  sharedCode: string | undefined;
  today: CalendarDate;
  /** A batch can arrive before its files do. No page links to one that is still on a tablet. */
  storedFiles: ReadonlySet<string>;
}

/** The allow-list. Every field is named here, so a new column can never reach a customer by itself. */
export function presentPublicBatch({
  batch,
  peptide,
  reports,
  showsLabName,
  recall,
  verdict,
  failedTests,
  sharedCode,
  today,
  storedFiles,
}: JudgedBatch): PublicBatch {
  const linkTo = (hash: string | null, pathOf: (hash: string) => string): string | null =>
    hash !== null && storedFiles.has(hash) ? pathOf(hash) : null;
  return {
    id: batch.id,
    // A link made from the batch's newer code would lead past the warning.
    batchCode: sharedCode ?? batch.batchCode,
    verdict,
    failedTests,
    status: batch.status,
    codeIsShared: sharedCode !== undefined,
    isPastExpiry: isPastExpiry(batch, today),
    recall: recall ? { publicNotice: recall.publicNotice, date: recall.recalledOn } : null,
    peptide: {
      name: peptide.name,
      prefix: peptide.prefix,
      dose: peptide.dose,
      doseUnit: peptide.doseUnit,
      imageUrl: linkTo(peptide.imageFile, displayPath),
    },
    manufactureDate: batch.manufactureDate,
    expiryDate: batch.expiryDate,
    ...presentLabWork(batch),
    coaUrl: linkTo(batch.coaFile, filePath),
    qrCodeUrl: linkTo(batch.qrFile, displayPath),
    reports: reports
      .filter((report) => isStanding(report) && saysAnything(report))
      .map((report) => ({
        reportNumber: report.labReportNumber || null,
        reportDate: report.labResultsDate,
        lot: report.printedLot || null,
        labName: (showsLabName && report.labName) || null,
        labResultsUrl: report.labResultsUrl || null,
        fileUrl: linkTo(report.coaFile, filePath),
        previewUrl: linkTo(report.coaFile, displayPath),
        results: testsIn(report).map((test) => ({
          test,
          result: report[test].result,
          pass: report[test].pass,
          limit: report.limits[test] ? describeLimit(test, report.limits[test]) : null,
          isSuperseded: reportOfTest(reports, test) !== report,
        })),
      })),
  };
}

type Results = Pick<PublicBatch, `${LabTestName}${'Result' | 'Pass'}`>;
type LabWork = Results &
  Pick<PublicBatch, `lab${'Dispatch' | 'Receive' | 'Results'}Date` | `lab${'Results' | 'Website'}Url`>;

/** Lab results, dates and links, which are public. */
export function presentLabWork(batch: Batch): LabWork {
  return {
    labDispatchDate: batch.labDispatchDate,
    labReceiveDate: batch.labReceiveDate,
    labResultsDate: batch.labResultsDate,
    labResultsUrl: batch.labResultsUrl || null,
    labWebsiteUrl: batch.labWebsiteUrl || null,
    ...presentResults(batch),
  };
}

export function presentResults(tests: Pick<Batch, LabTestName>): Results {
  const hasPassed = (test: LabTestName): boolean => labOutcome(tests[test]) === 'passed';
  return {
    purityResult: tests.purity.result || null,
    purityPass: hasPassed('purity'),
    netContentResult: tests.netContent.result || null,
    netContentPass: hasPassed('netContent'),
    endotoxinResult: tests.endotoxin.result || null,
    endotoxinPass: hasPassed('endotoxin'),
    heavyMetalResult: tests.heavyMetal.result || null,
    heavyMetalPass: hasPassed('heavyMetal'),
  };
}
