import {
  makeStyles,
  mergeClasses,
  Skeleton,
  SkeletonItem,
  tokens,
  typographyStyles,
} from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { formatCount } from '#shared-types/values/words.ts';
import { Surface } from './page.tsx';
import { PHONE, PORTRAIT } from './screen-size.ts';

/** Cards side by side share their three rows, so that a label which wraps moves every number alike. */
const SHARED_ROWS = { display: 'grid', gridRow: 'span 3', gridTemplateRows: 'subgrid' };

const useStyles = makeStyles({
  cards: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fit, minmax(170px, 1fr))',
    columnGap: '16px',
    marginBottom: '-12px',
    [PHONE]: { gridTemplateColumns: '1fr 1fr', columnGap: '12px' },
  },
  surface: { ...SHARED_ROWS, marginBottom: '12px' },
  card: {
    ...SHARED_ROWS,
    padding: '16px 20px',
    color: 'inherit',
    textDecoration: 'none',
    borderRadius: 'inherit',
    [PORTRAIT]: { padding: '12px 14px' },
  },
  link: { ':hover': { background: tokens.colorNeutralBackground1Hover } },
  label: {
    display: 'flex',
    justifyContent: 'space-between',
    gap: '8px',
    marginBottom: '4px',
    color: tokens.colorNeutralForeground3,
    '& svg': { fontSize: '20px', flexShrink: 0 },
  },
  value: {
    ...typographyStyles.title2,
    fontVariantNumeric: 'tabular-nums',
    whiteSpace: 'nowrap',
    containerType: 'inline-size',
    [PORTRAIT]: { fontSize: '20px', lineHeight: '28px' },
  },
  note: { marginTop: '4px', fontSize: '13px', color: tokens.colorNeutralForeground3 },
});

export function StatCards({ children }: { children: ReactNode }): ReactElement {
  return <div className={useStyles().cards}>{children}</div>;
}

interface StatCardProps {
  label: string;
  /** Undefined while it loads. */
  value: string | number | undefined;
  icon?: ReactElement;
  note?: string;
  /** The list that it counts. */
  to?: string;
  onOpen?(): void;
}

export function StatCard({ label, value, icon, note, to, onOpen }: StatCardProps): ReactElement {
  const styles = useStyles();
  const content = (
    <>
      <span className={styles.label}>
        {label}
        {icon}
      </span>
      {value === undefined ? (
        <Skeleton aria-label="Loading">
          <SkeletonItem size={36} />
        </Skeleton>
      ) : (
        <span className={styles.value}>
          <Figure text={typeof value === 'number' ? formatCount(value) : value} />
        </span>
      )}
      {note && <span className={styles.note}>{note}</span>}
    </>
  );
  return (
    <Surface className={styles.surface}>
      {to ? (
        <Link to={to} onClick={onOpen} className={mergeClasses(styles.card, styles.link)}>
          {content}
        </Link>
      ) : (
        <div role="group" aria-label={label} className={styles.card}>
          {content}
        </div>
      )}
    </Surface>
  );
}

/** A figure too long for its card is set smaller, never broken. No digit is wider than 0.7 em. */
function Figure({ text }: { text: string }): ReactElement {
  return <span style={{ fontSize: `min(1em, 100cqi / ${text.length} / 0.7)` }}>{text}</span>;
}
