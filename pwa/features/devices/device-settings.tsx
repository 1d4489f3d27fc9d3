import type { ReactElement } from 'react';
import { Panel } from '../../ui/page.tsx';

export function DeviceSettings(): ReactElement {
  return <Panel title="Settings">This screen is not built yet.</Panel>;
}
