import { makeStyles, tokens, typographyStyles } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';

const useStyles = makeStyles({
  empty: {
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    gap: '8px',
    padding: '48px 24px',
    textAlign: 'center',
  },
  icon: { fontSize: '44px', lineHeight: 0, color: tokens.colorNeutralForeground4 },
  title: { ...typographyStyles.subtitle1, margin: 0 },
  hint: { margin: '0 0 8px', maxWidth: '460px', color: tokens.colorNeutralForeground3 },
});

interface EmptyStateProps {
  icon: ReactElement;
  title: string;
  hint?: ReactNode;
  /** 1 when it is all that the page shows. */
  level?: 1 | 2;
  children?: ReactNode;
}

export function EmptyState({ icon, title, hint, level = 2, children }: EmptyStateProps): ReactElement {
  const styles = useStyles();
  const Heading = `h${level}` as const;
  return (
    <div className={styles.empty}>
      <span className={styles.icon}>{icon}</span>
      <Heading className={styles.title}>{title}</Heading>
      {hint && <p className={styles.hint}>{hint}</p>}
      {children}
    </div>
  );
}
