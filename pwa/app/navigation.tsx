import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import {
  BeakerRegular,
  BoxMultipleRegular,
  CartRegular,
  ClipboardTaskListLtrRegular,
  FlashRegular,
  HomeRegular,
  ShieldCheckmarkRegular,
  ArchiveRegular,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { NavLink } from 'react-router-dom';
import { APP_SCREEN } from '#shared-types/public/addresses.ts';

export interface NavItem {
  label: string;
  to: string;
  icon?: ReactElement;
  /** Current only at exactly this address. */
  end?: boolean;
}

export const MAIN_NAVIGATION: NavItem[] = [
  { label: 'Dashboard', to: '/', icon: <HomeRegular /> },
  { label: 'Peptides', to: '/peptides', icon: <BeakerRegular /> },
  { label: 'Batches', to: '/batches', icon: <BoxMultipleRegular /> },
  { label: 'Inventory', to: '/inventory', icon: <ArchiveRegular /> },
  { label: 'Quick Entry', to: '/order-entry', icon: <FlashRegular /> },
  { label: 'Orders', to: '/coa-tracking', icon: <ClipboardTaskListLtrRegular /> },
  { label: 'WooCommerce', to: '/woo-orders', icon: <CartRegular /> },
  { label: 'Verification', to: '/verification', icon: <ShieldCheckmarkRegular /> },
];

const useStyles = makeStyles({
  list: { display: 'flex', flexWrap: 'wrap' },
  stacked: {
    flexDirection: 'column',
    '& a': { minHeight: '52px', gap: '12px', borderRadius: tokens.borderRadiusMedium },
    '& a[aria-current]': { boxShadow: 'none', background: tokens.colorBrandBackground2 },
  },
  link: {
    display: 'flex',
    alignItems: 'center',
    gap: '6px',
    minHeight: '48px',
    padding: '0 12px',
    color: tokens.colorNeutralForeground2,
    textDecoration: 'none',
    whiteSpace: 'nowrap',
    '& svg': { fontSize: '20px' },
    ':hover': { color: tokens.colorBrandForeground1 },
    '&[aria-current]': {
      color: tokens.colorBrandForeground1,
      fontWeight: tokens.fontWeightSemibold,
      boxShadow: `inset 0 -3px 0 ${tokens.colorBrandStroke1}`,
    },
  },
});

interface NavigationProps {
  label: string;
  items: NavItem[];
  isStacked?: boolean;
  onChoose?(): void;
}

export function Navigation({ label, items, isStacked, onChoose }: NavigationProps): ReactElement {
  const styles = useStyles();
  return (
    <nav aria-label={label} className={mergeClasses(styles.list, isStacked && styles.stacked)}>
      {items.map((item) => (
        <NavLink
          key={item.to}
          to={item.to}
          end={item.end}
          reloadDocument={!APP_SCREEN.test(item.to)}
          className={styles.link}
          onClick={onChoose}
        >
          {item.icon}
          {item.label}
        </NavLink>
      ))}
    </nav>
  );
}
