import type { ReactElement } from 'react';
import { LAB_TEST_LABELS } from '#shared-types/batches/lab-tests.ts';
import type { PublicReport } from '#shared-types/public/public-report.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { isolated } from '#shared-types/values/text-direction.ts';
import { NEW_TAB } from './layout.tsx';
import { MARKS } from './test-results.tsx';

export function LabReports({ reports }: { reports: PublicReport[] }): ReactElement {
  return (
    <section className="card">
      <h2>Lab Reports</h2>
      {reports.map((report, index) => (
        <Report key={index} report={report} />
      ))}
    </section>
  );
}

function Report({ report }: { report: PublicReport }): ReactElement {
  const { reportNumber, reportDate, labName, lot, fileUrl, previewUrl, labResultsUrl, results } = report;
  const title = reportNumber ? `Report ${isolated(reportNumber)}` : 'Report';
  return (
    <article className="report">
      {fileUrl && previewUrl && (
        <a href={fileUrl} {...NEW_TAB}>
          <img src={previewUrl} alt={`${title}, first page`} loading="lazy" />
        </a>
      )}
      <div>
        <h3>{title}</h3>
        <p className="quiet small">
          {[reportDate ? formatDate(reportDate) : 'No date', labName].filter(Boolean).join(' · ')}
        </p>
        {lot && (
          <p className="small">
            {'Lot on the report: '}
            <b>{isolated(lot)}</b>
          </p>
        )}
        {results.map(({ test, result, pass, isSuperseded }) => (
          <p key={test} className="small">
            {`${LAB_TEST_LABELS[test]} `}
            <b>{isolated(result)}</b>{' '}
            {isSuperseded ? (
              <span className="tag neutral">{pass ? 'Passed, superseded' : 'Failed, superseded'}</span>
            ) : (
              MARKS[pass ? 'passed' : 'failed']
            )}
          </p>
        ))}
        {!fileUrl && <p className="quiet small">No document is on file for this report.</p>}
        <p className="links">
          {fileUrl && (
            <a href={fileUrl} {...NEW_TAB}>
              Open the report
            </a>
          )}
          {labResultsUrl && (
            <a
              href={labResultsUrl}
              {...NEW_TAB}
            >{`Check it at ${new URL(labResultsUrl).hostname.replace(/^www\./, '')}`}</a>
          )}
        </p>
      </div>
    </article>
  );
}
