import { makeStyles, tokens, typographyStyles } from '@fluentui/react-components';
import {
  BoxDismissRegular,
  BoxRegular,
  CartRegular,
  CheckmarkCircleRegular,
  ChevronRightRegular,
  ClockRegular,
  MicroscopeRegular,
  type FluentIcon,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { PHONE } from '../../ui/screen-size.ts';
import { Quiet } from '../../ui/text.tsx';
import type { WorkLine } from './work-lines.ts';

const ICONS: Record<WorkLine['kind'], FluentIcon> = {
  pack: BoxRegular,
  'results-overdue': MicroscopeRegular,
  'ready-to-approve': CheckmarkCircleRegular,
  'expiring-stock': ClockRegular,
  reorder: CartRegular,
  'no-stock': BoxDismissRegular,
};

const useStyles = makeStyles({
  link: {
    display: 'grid',
    gridTemplateColumns: '24px minmax(0, 1fr) 20px',
    alignItems: 'center',
    gap: '6px 16px',
    padding: '10px 0',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    color: 'inherit',
    textDecoration: 'none',
    overflowWrap: 'anywhere',
    '& > svg': { color: tokens.colorNeutralForeground3 },
    ':hover': { background: tokens.colorNeutralBackground1Hover },
    [PHONE]: { columnGap: '12px' },
  },
  title: { ...typographyStyles.subtitle2, color: tokens.colorBrandForegroundLink },
  rows: { gridColumn: '2 / -1', display: 'grid', gap: '6px' },
  row: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 200px) 120px minmax(0, 1fr)',
    columnGap: '16px',
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr) auto', '& > :last-child': { gridColumn: '1 / -1' } },
  },
  product: { fontWeight: tokens.fontWeightSemibold },
});

export function WorkLink({ line: { kind, title, detail, to, rows } }: { line: WorkLine }): ReactElement {
  const styles = useStyles();
  const Icon = ICONS[kind];
  return (
    <Link to={to} className={styles.link}>
      <Icon fontSize={24} />
      <div>
        <div className={styles.title}>{title}</div>
        <Quiet>{detail}</Quiet>
      </div>
      <ChevronRightRegular fontSize={20} />
      {rows && (
        <div className={styles.rows}>
          {rows.map(({ product, left, facts }, index) => (
            <div key={index} className={styles.row}>
              <div className={styles.product}>{product}</div>
              <div>{left}</div>
              <Quiet>{facts}</Quiet>
            </div>
          ))}
        </div>
      )}
    </Link>
  );
}
