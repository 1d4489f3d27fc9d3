import { makeStyles } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';

const useStyles = makeStyles({
  page: {
    display: 'flex',
    flexDirection: 'column',
    justifyContent: 'center',
    gap: '16px',
    maxWidth: '452px',
    minHeight: '90dvh',
    margin: '0 auto',
    padding: '16px',
  },
});

/** A page that stands in front of the app. */
export function GatePage({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <main className={useStyles().page}>
      <title>{`${title} · Batch Tracker`}</title>
      {children}
    </main>
  );
}
