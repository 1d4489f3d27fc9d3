import type { ReactElement } from 'react';
import { Outlet } from 'react-router-dom';
import { Stack } from '../ui/page.tsx';
import { Navigation, type NavItem } from './navigation.tsx';
import { SettingsPage } from './settings-page.tsx';

const SECTIONS: NavItem[] = [
  { label: 'General', to: '/settings', end: true },
  { label: 'Store', to: '/settings/store' },
  { label: 'Import and export', to: '/settings/spreadsheets' },
  { label: 'Backups', to: '/settings/backups' },
  { label: 'Devices and access', to: '/settings/devices' },
];

export function SettingsLayout(): ReactElement {
  return (
    <SettingsPage>
      <Navigation label="Settings" items={SECTIONS} />
      <Stack>
        <Outlet />
      </Stack>
    </SettingsPage>
  );
}
