import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { Moment } from '../../domain-ui/moment.tsx';
import { Row } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';

const useStyles = makeStyles({
  card: {
    display: 'flex',
    flexDirection: 'column',
    gap: '8px',
    padding: '16px 0',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    overflowWrap: 'anywhere',
  },
  heading: { display: 'flex', justifyContent: 'space-between', gap: '12px' },
});

interface AttentionCardProps {
  title: string;
  at: string;
  actions: ReactNode;
  children: ReactNode;
}

export function AttentionCard({ title, at, actions, children }: AttentionCardProps): ReactElement {
  const styles = useStyles();
  return (
    <li className={styles.card}>
      <div className={styles.heading}>
        <strong>{title}</strong>
        <Quiet>
          <Moment at={at} />
        </Quiet>
      </div>
      {children}
      <Row>{actions}</Row>
    </li>
  );
}
