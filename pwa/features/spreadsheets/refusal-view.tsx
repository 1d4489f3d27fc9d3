import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import {
  DATE_ORDERS,
  problemsInWords,
  type DateOrder,
  type ImportRefusal,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { Notice } from '../../ui/notice.tsx';
import { Row } from '../../ui/page.tsx';
import { IgnoredColumns, RowList } from './row-list.tsx';

interface RefusalViewProps {
  refusal: ImportRefusal;
  onAnswer(dateOrder: DateOrder): void;
}

export function RefusalView({ refusal, onAnswer }: RefusalViewProps): ReactElement {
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
            <Button key={order} onClick={() => onAnswer(order)}>
              {dateQuestion[order]} ({order === 'mdy' ? 'month' : 'day'} first)
            </Button>
          ))}
        </Row>
      </>
    );
  }
  if (!problems) return <Notice intent="error">{refusal.message}</Notice>;
  return (
    <>
      <Notice intent="error" title={problemsInWords(problemCount)}>
        Nothing was saved. Correct the file and choose it again.
      </Notice>
      <IgnoredColumns headings={refusal.ignoredColumns} />
      <RowList title="Problems" entries={problems} total={problemCount} />
    </>
  );
}
