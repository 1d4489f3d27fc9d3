import type { ReactElement } from 'react';
import { deviceList } from '#shared-types/access/access.ts';
import { useServerReply } from '../../data/use-server-reply.ts';
import { DevicesPanel } from './devices-panel.tsx';
import { PasswordPanel } from './password-panel.tsx';
import { StaffPanel } from './staff-panel.tsx';
import { UnsentWorkPanel } from './unsent-work-panel.tsx';

export function DeviceSettings(): ReactElement {
  const devices = useServerReply('/api/devices', deviceList);
  return (
    <>
      <StaffPanel onChanged={devices.reload} />
      <DevicesPanel devices={devices} />
      <PasswordPanel onChanged={devices.reload} />
      <UnsentWorkPanel />
    </>
  );
}
