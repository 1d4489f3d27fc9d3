import { makeStyles, tokens, typographyStyles } from '@fluentui/react-components';
import { NavigationRegular, PersonCircleRegular, SettingsRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { ShopLogo } from '../domain-ui/shop-logo.tsx';
import { SyncIndicator } from '../features/attention/sync-indicator.tsx';
import { IconButton, LinkButton } from '../ui/actions.tsx';
import { Drawer } from '../ui/drawer.tsx';
import { PHONE, PORTRAIT, useIsAtMost } from '../ui/screen-size.ts';
import { MAIN_NAVIGATION, Navigation, type NavItem } from './navigation.tsx';

const SETTINGS: NavItem = { label: 'Settings', to: '/settings', icon: <SettingsRegular /> };

const useStyles = makeStyles({
  header: {
    position: 'sticky',
    top: 0,
    zIndex: 10,
    background: tokens.colorNeutralBackground1,
    borderBottom: `1px solid ${tokens.colorNeutralStroke2}`,
    '@media (max-height: 500px)': { position: 'static' },
  },
  bar: {
    display: 'flex',
    alignItems: 'center',
    gap: '8px',
    maxWidth: '1400px',
    minHeight: '56px',
    margin: '0 auto',
    padding: '0 24px',
    [PORTRAIT]: { padding: '0 12px' },
    [PHONE]: { gap: '4px', padding: '0 4px' },
  },
  title: {
    ...typographyStyles.subtitle1,
    flexGrow: 1,
    marginLeft: '4px',
    whiteSpace: 'nowrap',
    [PHONE]: { fontSize: '16px' },
  },
  user: {
    display: 'flex',
    alignItems: 'center',
    gap: '6px',
    whiteSpace: 'nowrap',
    color: tokens.colorNeutralForeground2,
  },
  navigation: { maxWidth: '1400px', margin: '0 auto', padding: '0 12px' },
});

export function Header({ opensOffline }: { opensOffline: boolean }): ReactElement {
  const styles = useStyles();
  const [isFolded, isPhone] = [useIsAtMost('portrait'), useIsAtMost('phone')];
  const [isMenuOpen, setMenuOpen] = useState(false);
  const closeMenu = (): void => setMenuOpen(false);
  return (
    <header className={styles.header}>
      <div className={styles.bar}>
        {isFolded && (
          <IconButton
            label="Menu"
            aria-expanded={isMenuOpen}
            icon={<NavigationRegular />}
            onClick={() => setMenuOpen(true)}
          />
        )}
        <ShopLogo size={isPhone ? 26 : 32} />
        <span className={styles.title}>Batch Tracker</span>
        <SyncIndicator opensOffline={opensOffline} />
        {!isPhone && (
          <>
            <LinkButton
              to={SETTINGS.to}
              appearance="subtle"
              aria-label={SETTINGS.label}
              icon={SETTINGS.icon}
            />
            <span className={styles.user}>
              <PersonCircleRegular fontSize={24} />
              Admin User
            </span>
          </>
        )}
      </div>
      {!isFolded && (
        <div className={styles.navigation}>
          <Navigation label="Main" items={MAIN_NAVIGATION} />
        </div>
      )}
      {isFolded && isMenuOpen && (
        <Drawer title={isPhone ? 'Admin User' : 'Menu'} position="start" onClose={closeMenu}>
          <Navigation label="Main" isStacked items={[...MAIN_NAVIGATION, SETTINGS]} onChoose={closeMenu} />
        </Drawer>
      )}
    </header>
  );
}
