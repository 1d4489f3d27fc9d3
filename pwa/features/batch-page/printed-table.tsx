import { makeStyles, tokens, typographyStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';

const useStyles = makeStyles({
  title: { ...typographyStyles.subtitle1, fontSize: '18px', margin: 0 },
  note: { margin: '4px 0' },
  table: {
    width: '100%',
    marginBottom: '16px',
    tableLayout: 'fixed',
    borderCollapse: 'collapse',
    fontSize: '11px',
    lineHeight: '15px',
    fontVariantNumeric: 'tabular-nums',
    '& :is(th, td)': {
      padding: '3px 10px 3px 0',
      verticalAlign: 'top',
      whiteSpace: 'pre-line',
      overflowWrap: 'anywhere',
      borderBottom: `1px solid ${tokens.colorNeutralStroke2}`,
    },
  },
});

export interface PrintedColumn<Item> {
  header: string;
  /** In percent. Columns without one share what is left. */
  width?: number;
  align?: 'end';
  cell(item: Item): string;
}

interface PrintedTableProps<Item> {
  title: string;
  /** How many there are, or why there are none. */
  note: string;
  columns: PrintedColumn<Item>[];
  items: readonly Item[] | undefined;
}

/** Every row, as plain text, where the screen's tables draw only those in view. */
export function PrintedTable<Item>({
  title,
  note,
  columns,
  items = [],
}: PrintedTableProps<Item>): ReactElement {
  const styles = useStyles();
  return (
    <section>
      <h2 className={styles.title}>{title}</h2>
      <p className={styles.note}>{note}</p>
      {items.length > 0 && (
        <table className={styles.table}>
          <thead>
            <tr>
              {columns.map(({ header, width, align }) => (
                <th
                  key={header}
                  scope="col"
                  style={{ width: width && `${width}%`, textAlign: align ?? 'start' }}
                >
                  {header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {items.map((item, index) => (
              <tr key={index}>
                {columns.map(({ header, align, cell }) => (
                  <td key={header} style={{ textAlign: align }}>
                    {cell(item)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
