import { Button, makeStyles, MenuItem, tokens } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Batch } from '#shared-types/batches/batch.ts';
import { LAB_TEST_LABELS, labOutcome } from '#shared-types/batches/lab-tests.ts';
import { reportOfTest, reportsAmong } from '#shared-types/lab-reports/batch-view.ts';
import { isStanding, nameReport, testsIn, type LabReport } from '#shared-types/lab-reports/lab-report.ts';
import { describeLimit } from '#shared-types/lab-reports/limits.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { capitalised } from '#shared-types/values/words.ts';
import { useTable } from '../../data/use-table.ts';
import { LinkButton, MoreMenu } from '../../ui/actions.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';
import { CoaLink, OUTCOMES, OutsideLink } from './batch-facts.tsx';

export type ReportAction = 'edit' | 'withdraw' | 'restore';

const useStyles = makeStyles({
  list: { margin: 0, padding: 0, listStyle: 'none' },
  report: {
    display: 'grid',
    gap: '8px',
    padding: '12px 0',
    overflowWrap: 'anywhere',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    ':last-child': { paddingBottom: 0 },
  },
  title: { flex: '1 1 240px' },
});

interface LabReportsPanelProps {
  batch: Batch;
  onAct(action: ReportAction, report: LabReport): void;
}

export function LabReportsPanel({ batch, onAct }: LabReportsPanelProps): ReactElement {
  const styles = useStyles();
  const table = useTable('labReports');
  const reports = table
    ? reportsAmong(
        batch,
        table.rows.filter(({ batchId }) => batchId === batch.id),
      )
    : undefined;
  return (
    <Panel
      title="Lab reports"
      actions={
        <LinkButton to={`/batches/certificates?batch=${batch.id}`} icon={<AddRegular />}>
          Add a report
        </LinkButton>
      }
    >
      {reports?.length === 0 && <Quiet>No report has been added.</Quiet>}
      {reports && reports.length > 0 && (
        <ol className={styles.list}>
          {reports.map((report) => (
            <Report
              key={report.id}
              report={report}
              reports={reports}
              onAct={(action) => onAct(action, report)}
            />
          ))}
        </ol>
      )}
    </Panel>
  );
}

function Report({
  report,
  reports,
  onAct,
}: {
  report: LabReport;
  reports: LabReport[];
  onAct(action: ReportAction): void;
}): ReactElement {
  const styles = useStyles();
  const { labName, labReportNumber, labResultsDate, printedLot, coaFile, limits } = report;
  const title = labReportNumber ? `Report ${labReportNumber}` : 'Report';
  const details = [
    labResultsDate ? formatDate(labResultsDate) : 'No date',
    labName,
    printedLot && `Lot ${printedLot}`,
  ];
  return (
    <li aria-label={capitalised(nameReport(report))} className={styles.report}>
      <Row>
        <div className={styles.title}>
          <strong>{title}</strong> {!isStanding(report) && <Tag tone="caution">Withdrawn</Tag>}
          <div>
            <Quiet>{details.filter(Boolean).join(' · ')}</Quiet>
          </div>
        </div>
        {coaFile && <CoaLink hash={coaFile}>View report</CoaLink>}
        <OutsideLink href={report.labResultsUrl}>Check with the lab</OutsideLink>
        {isStanding(report) ? (
          <MoreMenu label={`Change ${nameReport(report)}`}>
            <MenuItem onClick={() => onAct('edit')}>Edit report</MenuItem>
            <MenuItem onClick={() => onAct('withdraw')}>Withdraw report</MenuItem>
          </MoreMenu>
        ) : (
          <Button onClick={() => onAct('restore')}>Restore</Button>
        )}
      </Row>
      {testsIn(report).map((test) => (
        <Row key={test}>
          {OUTCOMES[labOutcome(report[test])]}
          <span>
            {LAB_TEST_LABELS[test]} <strong>{report[test].result}</strong>
          </span>
          <Quiet>
            {limits[test] ? `Limit: ${describeLimit(test, limits[test])}` : 'No limit'}
            {isStanding(report) && reportOfTest(reports, test) !== report && ' · Superseded'}
          </Quiet>
        </Row>
      ))}
    </li>
  );
}
