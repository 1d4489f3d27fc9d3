import { makeStyles, mergeClasses, tokens, typographyStyles } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { formatCount } from '#shared-types/values/words.ts';
import { Notice } from '../../ui/notice.tsx';
import { Quiet } from '../../ui/text.tsx';

export const useListStyles = makeStyles({
  title: { ...typographyStyles.subtitle2, margin: '0 0 8px' },
  scrolling: { maxHeight: '320px', overflowY: 'auto' },
  frame: {
    margin: 0,
    padding: 0,
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusLarge,
  },
  entry: {
    display: 'grid',
    gridTemplateColumns: 'minmax(56px, max-content) minmax(0, 1fr)',
    gap: '12px',
    padding: '10px 12px',
    overflowWrap: 'anywhere',
    fontVariantNumeric: 'tabular-nums',
    '&:not(:first-child)': { borderTop: `1px solid ${tokens.colorNeutralStroke2}` },
  },
});

interface RowListProps {
  title: string;
  entries: { row?: number; column?: string; message: ReactNode }[];
  /** The server lists only the first of many. */
  total: number;
}

/** What there is to say about a file, row by row. */
export function RowList({ title, entries, total }: RowListProps): ReactNode {
  const styles = useListStyles();
  if (entries.length === 0) return null;
  return (
    <div>
      <h3 className={styles.title}>
        {title}{' '}
        {total > entries.length && (
          <Quiet>{`(${formatCount(entries.length)} of ${formatCount(total)} shown)`}</Quiet>
        )}
      </h3>
      <ul aria-label={title} tabIndex={0} className={mergeClasses(styles.frame, styles.scrolling)}>
        {entries.map(({ row, column, message }, index) => (
          <li key={index} className={styles.entry}>
            <Quiet>{row === undefined ? 'File' : `Row ${row}`}</Quiet>
            <span>
              {column && <strong>{column}: </strong>}
              {message}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

const NAMED_COLUMNS = 8;

export function IgnoredColumns({ headings = [] }: { headings: string[] | undefined }): ReactElement | false {
  const more = headings.length - NAMED_COLUMNS;
  return (
    headings.length > 0 && (
      <Notice intent="warning">
        These columns are not imported: {headings.slice(0, NAMED_COLUMNS).join(', ')}
        {more > 0 && `, and ${more} more`}.
      </Notice>
    )
  );
}
