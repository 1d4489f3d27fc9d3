import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import type { BatchEntry } from '../data/use-catalogue.ts';
import { Code, Quiet } from '../ui/text.tsx';

const useStyles = makeStyles({
  list: { margin: 0, padding: 0, listStyle: 'none' },
  row: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: '16px',
    padding: '8px 0',
    overflowWrap: 'anywhere',
    '&:not(:first-child)': { borderTop: `1px solid ${tokens.colorNeutralStroke2}` },
  },
  end: { flexShrink: 0 },
  name: { display: 'flex', flexWrap: 'wrap', columnGap: '12px' },
});

interface VialRow {
  key: string;
  product: string;
  code: string;
  note: ReactNode;
  /** A field, a badge or a button. */
  end: ReactNode;
}

/** The vials that a dialog acts on, each named by its product and code. */
export function VialList({ label, rows }: { label: string; rows: VialRow[] }): ReactElement {
  const styles = useStyles();
  return (
    <ul aria-label={label} className={styles.list}>
      {rows.map(({ key, product, code, note, end }) => (
        <li key={key} className={styles.row}>
          <div>
            <div className={styles.name}>
              <span>{product}</span> <Code>{code}</Code>
            </div>
            <Quiet>{note}</Quiet>
          </div>
          <div className={styles.end}>{end}</div>
        </li>
      ))}
    </ul>
  );
}

interface BatchListProps {
  label: string;
  entries: BatchEntry[];
  noteOf?(entry: BatchEntry): ReactNode;
  endOf?(entry: BatchEntry): ReactNode;
}

export function BatchList({ label, entries, noteOf, endOf }: BatchListProps): ReactElement {
  const rows = entries.map((entry) => ({
    key: entry.batch.id,
    product: entry.product,
    code: entry.batch.batchCode,
    note: noteOf?.(entry),
    end: endOf?.(entry),
  }));
  return <VialList label={label} rows={rows} />;
}
