import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';

const useStyles = makeStyles({
  code: {
    fontFamily: tokens.fontFamilyMonospace,
    fontWeight: tokens.fontWeightSemibold,
    overflowWrap: 'anywhere',
    unicodeBidi: 'isolate',
  },
  quiet: { color: tokens.colorNeutralForeground3 },
  facts: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fit, minmax(100px, 1fr))',
    gap: '12px 20px',
    margin: 0,
  },
  value: { margin: '2px 0 0', fontWeight: tokens.fontWeightSemibold, overflowWrap: 'anywhere' },
});

/** A batch code, in a face that tells its characters apart. */
export function Code({ children }: { children: string }): ReactElement {
  return <span className={useStyles().code}>{children}</span>;
}

export function Quiet({ children }: { children: ReactNode }): ReactElement {
  return <span className={useStyles().quiet}>{children}</span>;
}

/** Labelled values, in as many columns as fit. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactElement {
  const styles = useStyles();
  return (
    <dl className={styles.facts}>
      {Object.entries(facts).map(([label, value]) => (
        <div key={label}>
          <dt className={styles.quiet}>{label}</dt>
          <dd className={styles.value}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
