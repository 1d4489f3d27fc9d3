import { Link } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { NEEDED_COLUMNS, ownColumnsOf, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import { toCsv } from '#shared-types/spreadsheets/csv-text.ts';
import { download } from '../../ui/download.ts';
import { Quiet } from '../../ui/text.tsx';

const ROW_MEANINGS: Record<SheetKind, string> = {
  peptides: 'One row for each peptide and dose.',
  batches: 'One row for each batch. It keeps its code, so labels already sold go on verifying.',
  inventory: 'One row for each stock item.',
  orders: 'One row for each batch of an order. Imported orders move no stock.',
};

export function ColumnGuide({ kind }: { kind: SheetKind }): ReactElement {
  const needed: string[] = NEEDED_COLUMNS[kind];
  const columns = ownColumnsOf(kind);
  const labels = (isNeeded: boolean): string =>
    columns
      .filter(([name]) => needed.includes(name) === isNeeded)
      .map(([, { label }]) => label)
      .join(', ');

  function downloadTemplate(): void {
    download(
      `${kind}-template.csv`,
      new Blob([toCsv([columns.map(([, { label }]) => label)])], { type: 'text/csv' }),
    );
  }

  return (
    <div>
      {ROW_MEANINGS[kind]}
      <details>
        <summary style={{ padding: '12px 0', cursor: 'pointer' }}>Columns and template</summary>
        In any order: <strong>{labels(true)}</strong>. <Quiet>Optional: {labels(false)}.</Quiet>
        <div>
          <Link inline as="button" style={{ minHeight: 44 }} onClick={downloadTemplate}>
            Download a blank template
          </Link>
        </div>
      </details>
    </div>
  );
}
