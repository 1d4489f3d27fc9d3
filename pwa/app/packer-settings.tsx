import type { ReactElement } from 'react';
import { UnsentWorkPanel } from '../features/devices/unsent-work-panel.tsx';
import { ThisDevice } from '../features/settings/this-device.tsx';
import { Stack } from '../ui/page.tsx';
import { SettingsPage } from './settings-page.tsx';

export function PackerSettings(): ReactElement {
  return (
    <SettingsPage>
      <Stack>
        <ThisDevice />
        <UnsentWorkPanel />
      </Stack>
    </SettingsPage>
  );
}
