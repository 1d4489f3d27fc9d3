import type { ReactElement } from 'react';
import { Page } from '../../ui/page.tsx';

export function OrdersPage(): ReactElement {
  return <Page title="Orders & COA Management">This screen is not built yet.</Page>;
}
