import { makeStyles } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';

const useStyles = makeStyles({
  link: { display: 'inline-block', minWidth: '44px', margin: '-12px 0', padding: '12px 0' },
});

/** A link in a table cell: large enough for a finger, without making its row any higher. */
export function RowLink({ to, children }: { to: string; children: ReactNode }): ReactElement {
  return (
    <Link to={to} className={useStyles().link}>
      {children}
    </Link>
  );
}
