import { makeStyles, mergeClasses, tokens, typographyStyles } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { PHONE } from './screen-size.ts';

const useStyles = makeStyles({
  page: { display: 'flex', flexDirection: 'column', gap: '20px', [PHONE]: { gap: '16px' } },
  heading: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: '12px 24px',
    '& > *': { maxWidth: '100%' },
  },
  title: {
    ...typographyStyles.title2,
    margin: 0,
    overflowWrap: 'anywhere',
    [PHONE]: typographyStyles.title3,
  },
  subtitle: { margin: '2px 0 0', color: tokens.colorNeutralForeground3 },
  row: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px', '& > *': { maxWidth: '100%' } },
  stack: { display: 'flex', flexDirection: 'column', gap: '16px', minWidth: 0 },
  surface: {
    background: tokens.colorNeutralBackground1,
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusXLarge,
    minWidth: 0,
  },
  panel: { padding: '20px 24px 24px', [PHONE]: { padding: '16px' } },
  panelTitle: { ...typographyStyles.subtitle1, fontSize: '18px', margin: 0 },
});

interface PageProps {
  title: string;
  subtitle?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, subtitle, actions, children }: PageProps): ReactElement {
  const styles = useStyles();
  return (
    <div className={styles.page}>
      <title>{`${title} · Batch Tracker`}</title>
      <div className={styles.heading}>
        <div>
          <h1 className={styles.title}>{title}</h1>
          {subtitle && <p className={styles.subtitle}>{subtitle}</p>}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </div>
  );
}

interface BoxProps {
  className?: string;
  children: ReactNode;
}

/** A white card with no padding of its own. */
export function Surface({ className, children }: BoxProps): ReactElement {
  return <div className={mergeClasses(useStyles().surface, className)}>{children}</div>;
}

/** A white card with a heading. */
export function Panel({
  title,
  actions,
  className,
  children,
}: BoxProps & { title: string; actions?: ReactNode }): ReactElement {
  const styles = useStyles();
  return (
    <section
      aria-label={title}
      className={mergeClasses(styles.surface, styles.panel, styles.stack, className)}
    >
      <div className={styles.heading}>
        <h2 className={styles.panelTitle}>{title}</h2>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </section>
  );
}

/** Side by side, wrapping. */
export function Row({ className, children }: BoxProps): ReactElement {
  return <div className={mergeClasses(useStyles().row, className)}>{children}</div>;
}

export function Stack({ className, children }: BoxProps): ReactElement {
  return <div className={mergeClasses(useStyles().stack, className)}>{children}</div>;
}
