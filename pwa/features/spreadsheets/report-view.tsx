import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { ImportReport } from '#shared-types/spreadsheets/import-protocol.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { Notice } from '../../ui/notice.tsx';
import { Row } from '../../ui/page.tsx';
import { IgnoredColumns, RowList } from './row-list.tsx';

const NOUNS: Record<SheetKind, [one: string, many?: string]> = {
  peptides: ['Peptide'],
  batches: ['Batch', 'Batches'],
  inventory: ['Item'],
  orders: ['Order'],
};

interface ReportViewProps {
  report: ImportReport;
  onSave(): void;
  onCancel(): void;
}

/** A preview, or what an import did. */
export function ReportView({ report, onSave, onCancel }: ReportViewProps): ReactElement {
  const { dryRun, created, updated } = report;
  const canSave = dryRun && created + updated > 0;
  const counts = `${formatCount(created)} new, ${formatCount(updated)} updated, ${formatCount(report.unchanged)} left alone, from ${counted(report.rows, 'row')}.`;
  const changes = (action: 'create' | 'update') =>
    report.changes
      .filter((change) => change.action === action)
      .map(({ row, record, details }) => ({ row, column: record, message: details }));

  return (
    <>
      <Notice
        intent={dryRun ? 'info' : 'success'}
        title={canSave ? 'Preview' : dryRun ? 'Nothing to import' : 'Import complete'}
      >
        {counts} {canSave && 'Nothing is saved yet.'}
      </Notice>
      <IgnoredColumns headings={report.ignoredColumns} />
      <RowList title="Notes" entries={report.notes} total={report.noteCount} />
      {canSave && (
        <>
          <RowList title="To be updated" entries={changes('update')} total={updated} />
          <RowList title="To be added" entries={changes('create')} total={created} />
          <Row>
            <Button appearance="primary" onClick={onSave}>
              Import {counted(created + updated, ...NOUNS[report.kind])}
            </Button>
            <Button onClick={onCancel}>Cancel</Button>
          </Row>
        </>
      )}
    </>
  );
}
