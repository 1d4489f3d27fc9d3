import type { ReactElement } from 'react';
import {
  LAB_TEST_LABELS,
  LAB_TESTS,
  labOutcome,
  type LabOutcome,
  type LabTestName,
} from '#shared-types/batches/lab-tests.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import type { PublicReport } from '#shared-types/public/public-report.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';

export const MARKS: Record<LabOutcome, ReactElement> = {
  passed: <span className="tag good">PASS</span>,
  failed: <span className="tag bad">FAIL</span>,
  untested: <span className="tag neutral">Not tested</span>,
};

export function outcomeOf(batch: PublicBatch, test: LabTestName): LabOutcome {
  return labOutcome({ result: batch[`${test}Result`] ?? '', pass: batch[`${test}Pass`] });
}

/** The report whose result for a test stands, with that result's limit. */
function evidenceFor(
  { reports }: PublicBatch,
  test: LabTestName,
): { report: PublicReport; limit: string | null } | undefined {
  for (const report of reports)
    for (const { limit, ...result } of report.results)
      if (result.test === test && !result.isSuperseded) return { report, limit };
  return undefined;
}

export function TestResults({ batch }: { batch: PublicBatch }): ReactElement {
  return (
    <section className="card">
      <h2>Test Results</h2>
      <dl className="facts">
        {LAB_TESTS.map((test) => {
          const { report, limit } = evidenceFor(batch, test) ?? {};
          const result = batch[`${test}Result`];
          const basis = [
            limit && `Limit: ${limit}`,
            report?.reportDate && `Tested\u00a0${formatDate(report.reportDate)}`,
          ].filter(Boolean);
          return (
            <div key={test}>
              <dt>{LAB_TEST_LABELS[test]}</dt>
              <dd>
                {result && <span>{result}</span>}
                {MARKS[outcomeOf(batch, test)]}
              </dd>
              {basis.length > 0 && <dd className="basis">{basis.join(' · ')}</dd>}
            </div>
          );
        })}
      </dl>
    </section>
  );
}
