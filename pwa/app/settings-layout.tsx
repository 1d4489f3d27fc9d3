import type { ReactElement } from 'react';
import { Outlet } from 'react-router-dom';
import { Page, Stack } from '../ui/page.tsx';
import { Navigation, type NavItem } from './navigation.tsx';

const SECTIONS: NavItem[] = [
  { label: 'General', to: '/settings', end: true },
  { label: 'Store', to: '/settings/store' },
  { label: 'Import and export', to: '/settings/spreadsheets' },
  { label: 'Backups', to: '/settings/backups' },
  { label: 'Devices and access', to: '/settings/devices' },
];

export function SettingsLayout(): ReactElement {
  return (
    <div style={{ width: '100%', maxWidth: 900, margin: '0 auto' }}>
      <Page title="Settings">
        <Navigation label="Settings" items={SECTIONS} />
        <Stack>
          <Outlet />
        </Stack>
      </Page>
    </div>
  );
}
