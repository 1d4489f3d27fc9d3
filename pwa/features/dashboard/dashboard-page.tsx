import type { ReactElement } from 'react';
import { Page } from '../../ui/page.tsx';

export function DashboardPage(): ReactElement {
  return <Page title="Dashboard">This screen is not built yet.</Page>;
}
