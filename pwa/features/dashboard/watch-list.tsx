import { makeStyles, tokens } from '@fluentui/react-components';
import { CheckmarkCircleRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { formatCount } from '#shared-types/values/words.ts';
import { Panel, Row } from '../../ui/page.tsx';
import { Code, Quiet } from '../../ui/text.tsx';

const MAX_ROWS = 5;

const useStyles = makeStyles({
  panel: { gap: '8px', paddingBottom: '12px' },
  all: { padding: '12px 8px', margin: '-12px -8px' },
  list: { margin: 0, padding: 0, listStyle: 'none' },
  row: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: '12px',
    minHeight: '56px',
    padding: '6px 0',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    color: 'inherit',
    textDecoration: 'none',
    ':hover': { background: tokens.colorNeutralBackground1Hover },
  },
  product: { fontWeight: tokens.fontWeightSemibold, overflowWrap: 'anywhere' },
  facts: { fontSize: '13px', color: tokens.colorNeutralForeground3 },
  calm: { flexWrap: 'nowrap', paddingBottom: '12px', '& svg': { fontSize: '20px', flexShrink: 0 } },
});

interface WatchRow {
  to: string;
  product: string;
  code: string;
  facts: string;
  tag: ReactNode;
}

interface WatchListProps<Item> {
  title: string;
  /** The most pressing first. */
  items: readonly Item[];
  rowOf(item: Item): WatchRow;
  /** Where all of them are listed. */
  allAt: string;
  whenEmpty: string;
}

/** The first few of a list that the owner should look at. */
export function WatchList<Item>({
  title,
  items,
  rowOf,
  allAt,
  whenEmpty,
}: WatchListProps<Item>): ReactElement {
  const styles = useStyles();
  const viewAll = items.length > 0 && (
    <Link to={allAt} className={styles.all}>
      View all ({formatCount(items.length)})
    </Link>
  );
  return (
    <Panel title={title} actions={viewAll} className={styles.panel}>
      {items.length === 0 ? (
        <Row className={styles.calm}>
          <CheckmarkCircleRegular />
          <Quiet>{whenEmpty}</Quiet>
        </Row>
      ) : (
        <ul className={styles.list}>
          {items
            .slice(0, MAX_ROWS)
            .map(rowOf)
            .map(({ to, product, code, facts, tag }) => (
              <li key={to}>
                <Link to={to} className={styles.row}>
                  <div>
                    <div className={styles.product}>{product}</div>
                    <div className={styles.facts}>
                      {code && (
                        <>
                          <Code>{code}</Code> ·{' '}
                        </>
                      )}
                      {facts}
                    </div>
                  </div>
                  {tag}
                </Link>
              </li>
            ))}
        </ul>
      )}
    </Panel>
  );
}
