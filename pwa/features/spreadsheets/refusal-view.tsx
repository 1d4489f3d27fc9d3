import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import {
  DATE_ORDERS,
  problemsInWords,
  type ImportRefusal,
  type ReadingChoices,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { counted } from '#shared-types/values/words.ts';
import { Notice } from '../../ui/notice.tsx';
import { Row } from '../../ui/page.tsx';
import { IgnoredColumns, RowList } from './row-list.tsx';

interface RefusalViewProps {
  refusal: ImportRefusal;
  choices: ReadingChoices;
  onChoose(choices: ReadingChoices): void;
}

export function RefusalView({ refusal, choices, onChoose }: RefusalViewProps): ReactElement {
  const { dateQuestion, problems, problemCount = 0 } = refusal;
  if (dateQuestion) {
    return (
      <>
        <Notice intent="warning" title="Which is the month?">
          Row {dateQuestion.row} has the date {dateQuestion.written}. Your answer goes for every date in the
          file.
        </Notice>
        <Row>
          {DATE_ORDERS.map((order) => (
            <Button key={order} onClick={() => onChoose({ ...choices, dateOrder: order })}>
              {dateQuestion[order]} ({order === 'mdy' ? 'month' : 'day'} first)
            </Button>
          ))}
        </Row>
      </>
    );
  }
  if (!problems) return <Notice intent="error">{refusal.message}</Notice>;

  const { skipRows = [] } = choices;
  const rows = [...new Set(problems.flatMap(({ row }) => row ?? []))];
  // Leaving rows out helps only if that would clear every problem.
  const canLeaveOut =
    problems.length === problemCount &&
    problems.every(({ row }) => row !== undefined && !skipRows.includes(row));
  return (
    <>
      <Notice intent="error" title={problemsInWords(problemCount)}>
        Nothing was saved. Change how the file is read, or correct it and choose it again.
      </Notice>
      <IgnoredColumns headings={refusal.ignoredColumns} />
      <RowList title="Problems" entries={problems} total={problemCount} />
      {canLeaveOut && (
        <Row>
          <Button onClick={() => onChoose({ ...choices, skipRows: [...skipRows, ...rows] })}>
            Preview Without {counted(rows.length, 'Row')}
          </Button>
        </Row>
      )}
    </>
  );
}
