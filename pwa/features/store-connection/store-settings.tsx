import type { ReactElement } from 'react';
import { Panel } from '../../ui/page.tsx';

export function StoreSettings(): ReactElement {
  return <Panel title="Settings">This screen is not built yet.</Panel>;
}
