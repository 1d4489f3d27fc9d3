import { makeStyles, tokens, typographyStyles } from '@fluentui/react-components';
import { NavigationRegular, PersonCircleRegular, SettingsRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { useIsOwner, usePersonName } from '../data/use-person.ts';
import { ShopLogo } from '../domain-ui/shop-logo.tsx';
import { SyncIndicator } from '../features/attention/sync-indicator.tsx';
import { IconButton, LinkButton } from '../ui/actions.tsx';
import { Drawer } from '../ui/drawer.tsx';
import { PHONE, PORTRAIT, useIsAtMost } from '../ui/screen-size.ts';
import { MAIN_NAVIGATION, Navigation, type NavItem } from './navigation.tsx';
import { isOpenToPackers } from './role-gate.tsx';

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
    minWidth: 0,
    maxWidth: '220px',
    color: tokens.colorNeutralForeground2,
    '& svg': { flexShrink: 0 },
  },
  name: { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
  navigation: { maxWidth: '1400px', margin: '0 auto', padding: '0 12px' },
});

export function Header({ opensOffline }: { opensOffline: boolean }): ReactElement {
  const styles = useStyles();
  const [isFolded, isPhone] = [useIsAtMost('portrait'), useIsAtMost('phone')];
  const [name, isOwner] = [usePersonName(), useIsOwner()];
  const screens = MAIN_NAVIGATION.filter(({ to }) => isOwner || isOpenToPackers(to));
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
              <span className={styles.name} title={name}>
                {name}
              </span>
            </span>
          </>
        )}
      </div>
      {!isFolded && (
        <div className={styles.navigation}>
          <Navigation label="Main" items={screens} />
        </div>
      )}
      {isFolded && isMenuOpen && (
        <Drawer title={isPhone ? name : 'Menu'} position="start" onClose={closeMenu}>
          <Navigation label="Main" isStacked items={[...screens, SETTINGS]} onChoose={closeMenu} />
        </Drawer>
      )}
    </header>
  );
}
